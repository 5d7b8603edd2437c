// What the API answers, as far as the explorer reads it. service/api/components.json has it all.

type Side = "first" | "second";
type Winner = Side | "draw" | "unknown";

interface Spot {
  x: number;
  y: number;
  name: string;
}

interface Plan {
  grid: "hexagons" | "points" | "columns" | "squares" | "graph";
  cell: "square" | "hexagon" | "disc";
  spots: Spot[];
  links: number[][];
  regions: { side: Side | "both"; places: number[] }[];
  captions: Spot[];
  fixtures: Spot[][];
}

interface Marks {
  stones: string;
  marked: number[];
  labels: string[];
  ties: number[][];
}

interface Legal {
  move: string;
  places: number[][];
}

interface Offer {
  games: { game: string; label: string }[];
  search_seconds: number;
}

interface Cost {
  nodes: number;
  seconds: number;
  imported?: boolean;
}

interface Diagram extends Marks {
  game: string;
  label: string;
  traits: {
    sides: string[];
    aims: string[];
    scores: boolean;
    draws: boolean;
    swap_rule: boolean;
    moves_pieces: boolean;
    explains: boolean;
  };
  plan: Plan;
  moves: string;
  start: string;
  history: { move: string; side: Side; length: number }[];
  to_move: Side;
  finished: boolean;
  out_of_reach: boolean;
  last: number[];
  winner?: Winner;
  winning_line?: number[];
  plies_left?: Record<number, number>;
  legal?: Legal[];
}

interface Forecast {
  first: number;
  draw: number;
  second: number;
  move?: string;
}

interface Result {
  winner: Winner;
  score?: number;
  known_by?: string;
  lo?: number;
  hi?: number;
  forecast?: Forecast;
}

interface MoveResult extends Result {
  move: string;
}

interface Verdict extends Result, Cost {
  moves: string;
  to_move: Side;
  best?: string;
  main_line?: string[];
  partial_line?: boolean;
  results?: MoveResult[];
  move_bounds?: { move: string; lo: number; hi: number }[];
  complete: boolean;
}

interface SolverMove extends Cost {
  move: string;
  winner: Winner;
  proven: boolean;
  erred?: boolean;
}

interface FoundPuzzle extends Cost {
  game: string;
  moves?: string;
  to_move: Side;
  plies?: number;
  complete: boolean;
}

interface JosekiNode {
  moves: string;
  move?: string;
  to_move: Side;
  winner: Winner;
  winning: string[];
  only_move?: boolean;
  guess?: boolean;
  forecast?: Forecast;
  partial?: boolean;
  unfinished?: boolean;
  same_as?: string;
  image?: boolean;
  children?: JosekiNode[];
}

interface Joseki extends Cost {
  side: Side;
  root: JosekiNode;
  guessed?: boolean;
  boards: [string, string][];
  complete: boolean;
}

interface Annotation extends Cost {
  moves: {
    move: string;
    side: Side;
    winner_before: Winner;
    winner_after: Winner;
    mark: string;
    better: string[];
    better_line?: string[];
    refutation?: string[];
    partial?: boolean;
    unfinished?: boolean;
    comment?: string;
  }[];
  first_player?: string;
  second_player?: string;
  result?: string;
  comment?: string;
  winner: Winner;
  lost_by?: number;
  swap_rule?: boolean;
  unjudged: number;
  complete: boolean;
}

interface GameRecord {
  line: number;
  game: string;
  moves: string;
  first_player?: string;
  second_player?: string;
  error?: string;
}

interface Reason extends Marks {
  caption: string;
  key: string;
  sentences: string[];
}

interface Explanation extends Cost {
  panels: Reason[];
  complete: boolean;
}

interface Run {
  task: string;
  state: string;
  stage: string;
  seconds: number;
  asked?: number;
  answered: number;
  unknown?: number;
  more_to_ask?: boolean;
  nodes: number;
  nodes_per_second: number;
  facts: number;
  least_seconds_left?: number;
  most_seconds_left?: number;
  workers: { rank: number; host: string; state: string; threads: number; load: number }[];
}

interface Status {
  game?: string;
  last_run?: Run;
}

interface OutlinePart {
  parent: number | null;
  moves: string;
  state: "open" | "split" | "proven" | "failed";
  bet: boolean;
  searching: boolean;
  share: number;
  spent: number;
}

interface Outline {
  game: string;
  state: string;
  bet: Winner | null;
  leaves: number;
  leaves_proven: number;
  failed_bets: number;
  nodes_left: { low: number; likely: number; high: number } | null;
  open: { moves: string; share: number }[];
  open_bets: { moves: string; share: number }[];
  parts: OutlinePart[];
}
