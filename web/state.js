// The one model of the page. Events change it and call `changed`. main.js then draws the whole page
// from it, and from the answers to the requests that it needs (requests.js).

/**
 * Reads what `changed` has saved. A browser may forbid storage, and the page then starts afresh.
 * @template T
 * @param {"localStorage" | "sessionStorage"} place
 * @param {T} defaults
 * @returns {T}
 */
function restored(place, defaults) {
  try {
    return { ...defaults, ...JSON.parse(window[place].getItem(KEY) ?? "{}") };
  } catch {
    return defaults;
  }
}

const KEY = "firstmove.1";

export const newSeed = () => Math.floor(Math.random() * 1e9);

/** @returns {Here} */
export const arrived = () => ({ picked: [], reason: 0 });

/** @type {State} */
export const state = {
  tab: "Moves",
  waiting: [],
  here: arrived(),
  settings: restored("localStorage", {
    values: true,
    hints: false,
    scores: true,
    zoom: matchMedia("(max-width: 46rem)").matches,
    plies: 4,
    defences: "best",
  }),
  match: restored("sessionStorage", {
    solver: "",
    mistakes: 0,
    swap: false,
    seed: newSeed(),
    guesses: [],
  }),
};

let due = false;
let redraw = () => {};

/** @param {() => void} draw */
export function onChange(draw) {
  redraw = draw;
  changed();
}

/** Draws the page again, once for all the changes that are made together. */
export function changed() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    redraw();
    try {
      localStorage.setItem(KEY, JSON.stringify(state.settings));
      sessionStorage.setItem(KEY, JSON.stringify(state.match));
    } catch {
      // The settings then last until the page is loaded again.
    }
  });
}

/**
 * @template {object} T
 * @param {T} part The state, or an object in it.
 * @param {Partial<T>} changes
 */
export function update(part, changes) {
  Object.assign(part, changes);
  changed();
}

/**
 * Whether a position comes on the way to a diagram's, or is that position.
 * @param {Place} place
 * @param {Diagram} diagram
 */
export function leadsTo({ game, moves }, diagram) {
  const whole =
    moves === diagram.start || diagram.history.some(({ length }) => length === moves.length);
  return game === diagram.game && diagram.moves.startsWith(moves) && whole;
}

/** In these tabs one goes through lines of play, and the solver's replies would be in the way. */
const TABS_FOR_STUDY = ["Joseki", "Record", "Run"];

export const hasOpponent = () => Boolean(state.match.puzzle ?? state.match.solver);

/** @returns {Side | ""} The side for which the solver moves by itself, if any. */
export function solverSide() {
  const { puzzle, solver } = state.match;
  if (TABS_FOR_STUDY.includes(state.tab)) return "";
  if (puzzle) return puzzle.side === "first" ? "second" : "first";
  return solver;
}

/** @param {Diagram} diagram */
export const isSolversTurn = (diagram) => !diagram.finished && diagram.to_move === solverSide();

/** The setting that shows values. Against the solver it is another, which starts off. */
export const valuesSetting = () => (solverSide() ? "hints" : "values");

export const showsValues = () => state.settings[valuesSetting()];

/** @param {Diagram} diagram */
export const showsScores = (diagram) => state.settings.scores && diagram.traits.scores;
