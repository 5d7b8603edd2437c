// The page's state (state.js), and the types that its views share.

/** A position, as the address names it. */
interface Place {
  game: string;
  moves: string;
}

/** A position whose diagram has yet to come. */
interface Wanted extends Place {
  /** What becomes of the browser's history. */
  entry: "push" | "replace";
  /** Whether the user's own move, undo or redo leads there. Moves may then wait for it. */
  byUser?: boolean;
  /** If the solver's move leads there: whether that move is not proven. */
  guess?: boolean;
  puzzle?: Puzzle;
}

interface Puzzle extends Place {
  side: Side;
  plies?: number;
}

/** What is forgotten when the board moves on. */
interface Here {
  /** The places of a move that is half made. */
  picked: number[];
  pickedOnMap?: number[];
  /** Which picture of the explanation is shown. */
  reason: number;
  /** Whether the best move is asked for, and whether a guess will do for the solver's move. */
  best?: boolean;
  hurried?: boolean;
  /** The puzzle that is being looked for. */
  seeking?: { game: string; seed: number };
}

/** Kept by the browser for all its tabs. */
interface Settings {
  values: boolean;
  /** The same as `values`, against the solver. */
  hints: boolean;
  scores: boolean;
  zoom: boolean;
  plies: number;
  defences: string;
}

/** Kept by the browser for this tab alone, so that a link that is opened later starts no game. */
interface Match {
  solver: Side | "";
  /** The solver's chance of a mistake, in percent. */
  mistakes: number;
  /** Whether the solver may swap. */
  swap: boolean;
  seed: number;
  /** The positions of the present line to which a guess has led. */
  guesses: Place[];
  puzzle?: Puzzle;
}

interface Upload {
  id: number;
  bytes: Blob | string;
  /** The game that was on the board, for a list of moves. */
  game: string;
}

interface LoadedRecord {
  /** None, for a game that was played on the board. */
  upload?: Upload;
  records: GameRecord[];
  index: number;
}

interface State {
  offer?: Offer;
  /** The position on the board. */
  diagram?: Diagram;
  /** The longest line that has been shown and begins with that position, for redo. */
  ahead?: Diagram;
  wanted?: Wanted;
  /** Clicks and keys that wait for the wanted position. */
  waiting: ((diagram: Diagram) => void)[];
  here: Here;
  tab: string;
  /** The place that the keyboard is on. */
  cursor?: number;
  /** Why something that the user asked for was not done. It stays until the next input. */
  notice?: string;
  settings: Settings;
  match: Match;
  /** A record that the server has yet to read. */
  upload?: Upload;
  record?: LoadedRecord;
  /** The joseki's root, the stones of its positions, and how many of its diagrams are drawn. */
  joseki?: Place & { boards: Map<string, string>; shown: number };
  printing?: boolean;
}

type Asked<T> = import("./requests.js").Request<T>;

/** How to ask for an answer that takes a search. */
interface Search<T> {
  done: (answer: T) => boolean | undefined;
  /** After so many slices it stops, unless the user has resumed it. */
  patience?: number;
  /** Shows what is stored before it joins the server's queue. */
  lookFirst?: boolean;
  /** More parameters, for one slice. */
  more?: (slice: number) => Query;
  merge?: (answer: T, last: T | undefined) => T;
  upload?: Upload;
}

type Query = Record<string, string | number | boolean>;
type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | ((event: Event) => void)>;
type Panel = (diagram: Diagram) => Child[];

/** A result as it is drawn on a place. */
interface Sign {
  kind: "win" | "draw" | "loss" | "unknown" | "guess";
  sign: string;
  words: string;
}

/** How far a search has come. */
interface Share {
  done: number;
  total: number;
  things: string;
}
