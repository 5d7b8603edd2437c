// What the API answers, as far as the explorer reads it. service/components.json has it all.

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

interface Diagram extends Marks {
  game: string;
  title: string;
  traits: {
    sides: string[];
    aims: string[];
    scores: boolean;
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
  legal?: Legal[];
}

interface Result {
  winner: Winner;
  score?: number;
  known_by?: string;
}

interface MoveResult extends Result {
  move: string;
}

interface Verdict extends Result {
  moves: string;
  to_move: Side;
  best?: string;
  main_line?: string[];
  partial_line?: boolean;
  results?: MoveResult[];
  complete: boolean;
}

interface JosekiNode {
  moves: string;
  move?: string;
  to_move: Side;
  winner: Winner;
  winning: string[];
  only_move?: boolean;
  unfinished?: boolean;
  same_as?: string;
  children?: JosekiNode[];
}

interface Annotation {
  moves: {
    move: string;
    side: Side;
    winner_after: Winner;
    mark: string;
    better: string[];
    comment?: string;
  }[];
  first_player?: string;
  second_player?: string;
  result?: string;
  comment?: string;
  unjudged: number;
  complete: boolean;
}

interface GameRecord {
  line: number;
  game: string;
  moves: string;
  first_player: string;
  second_player: string;
  error?: string;
}

interface Reason extends Marks {
  caption: string;
  key: string;
  sentences: string[];
}

interface Run {
  task: string;
  state: string;
  stage: string;
  seconds: number;
  asked?: number;
  answered: number;
  nodes: number;
  nodes_per_second: number;
  facts: number;
  least_seconds_left?: number;
  most_seconds_left?: number;
  workers: { rank: number; host: string; state: string; threads: number; load: number }[];
}

/** What a panel sees of the page, and can do to it. */
interface Explorer {
  diagram: Diagram;
  /** Aborted when the panel is drawn again. */
  signal: AbortSignal;
  exact: boolean;
  verdict: Promise<Verdict>;
  go(moves: string, game?: string): void;
  overlay(marks: Marks): void;
  refresh(): void;
}
