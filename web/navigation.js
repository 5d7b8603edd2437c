// Takes the board from one position to another, and keeps the address in step. The server reads the
// moves, so the board shows the old position until the diagram of the new one has come.
import { joined } from "./api.js";
import { click } from "./clicks.js";
import { fetched } from "./requests.js";
import { arrived, isSolversTurn, leadsTo, solverSide, state, update } from "./state.js";

/**
 * Jumps to a position. Clicks and keys that were waiting were meant for another.
 * @param {Place} place
 * @param {Wanted["entry"]} entry
 */
export function go({ game, moves }, entry = "push") {
  update(state, { wanted: { game, moves, entry }, waiting: [], notice: undefined });
}

/**
 * @param {Diagram} diagram
 * @param {string} move
 * @param {Partial<Wanted>} how
 */
export function play({ game, moves }, move, how = {}) {
  const wanted = { game, moves: joined(moves, move), byUser: true, ...how };
  update(state, { wanted: { entry: "push", ...wanted } });
}

/**
 * Inputs take effect in order, each on the position that the last one left.
 * @param {(diagram: Diagram) => void} input
 */
export function inTurn(input) {
  update(state, { waiting: [...state.waiting, input], notice: undefined });
}

/**
 * Makes a move for the user, or says why not. No move is made on a board that the user has not
 * seen, unless the user's own moves and steps along the line lead there.
 * @param {(diagram: Diagram) => void} move
 */
export function asUser(move) {
  const refuse = () =>
    update(state, { notice: "It is the solver's turn, so your move was not played." });
  if (state.diagram && isSolversTurn(state.diagram)) refuse();
  else if (state.wanted && !state.wanted.byUser)
    update(state, { notice: "The position is still loading, so your move was not played." });
  else inTurn((diagram) => (isSolversTurn(diagram) ? refuse() : move(diagram)));
}

/** @param {number} place */
export function pick(place) {
  asUser((diagram) => {
    const made = click(diagram, state.here.picked, place);
    if (typeof made === "string") play(diagram, made);
    else update(state.here, { picked: made });
  });
}

/**
 * Goes along the line. It passes over the solver's turns, which would be played again at once.
 * @param {number} steps
 */
export function walk(steps) {
  inTurn((diagram) => {
    const { history: line, moves, game, start } = state.ahead ?? diagram;
    /** @param {string} text */
    const stepsIn = (text) => line.filter(({ length }) => length <= text.length).length;
    const earliest = stepsIn(state.match.puzzle?.moves ?? "");
    let at = stepsIn(diagram.moves) + steps;
    while (at > earliest && line[at]?.side === solverSide()) at += Math.sign(steps);
    at = Math.max(earliest, Math.min(at, line.length));
    const wanted = at === 0 ? start : moves.slice(0, line[at - 1].length);
    if (wanted !== diagram.moves)
      update(state, { wanted: { game, moves: wanted, entry: "replace", byUser: true } });
  });
}

/**
 * @param {Diagram} diagram
 * @param {Wanted["entry"]} entry
 */
function writeAddress({ game, moves, label }, entry) {
  const query = new URLSearchParams({ game, moves });
  if (state.tab !== "Moves") query.set("tab", state.tab);
  const url = `?${query}`.replaceAll("%3A", ":");
  if (entry === "push" && url !== location.search) history.pushState(null, "", url);
  else history.replaceState(null, "", url);
  document.title = `${label} ${moves} · firstmove`;
}

export function readAddress() {
  const query = new URLSearchParams(location.search);
  state.tab = query.get("tab") ?? "Moves";
  const game = query.get("game") ?? state.offer?.games[0].game ?? "";
  go({ game, moves: query.get("moves") ?? "" }, "replace");
}

/** @param {string} tab */
export function showTab(tab) {
  update(state, { tab, notice: undefined });
  if (state.diagram && !state.wanted) writeAddress(state.diagram, "replace");
}

/**
 * @param {Diagram} diagram
 * @param {Wanted} wanted
 */
function arrive(diagram, { entry, guess, puzzle }) {
  const { match, ahead } = state;
  if (!ahead || !leadsTo(diagram, ahead)) state.ahead = diagram;
  if (puzzle) match.puzzle = puzzle;
  if (match.puzzle && !leadsTo(match.puzzle, diagram)) match.puzzle = undefined;
  const longest = state.ahead ?? diagram;
  const others = match.guesses.filter(
    (place) => leadsTo(place, longest) && (guess === undefined || place.moves !== diagram.moves),
  );
  match.guesses = guess ? [...others, { game: diagram.game, moves: diagram.moves }] : others;
  if (diagram.game !== state.diagram?.game) state.cursor = undefined;
  update(state, { diagram, wanted: undefined, here: arrived() });
  writeAddress(diagram, entry);
}

/** Shows the wanted position if its diagram has come, and then takes the inputs that wait. */
export function navigate() {
  const { wanted, offer } = state;
  if (wanted) {
    const { answer, failure } = fetched("diagram", { game: wanted.game, moves: wanted.moves });
    if (answer) return arrive(answer, wanted);
    if (!failure) return;
    update(state, { wanted: undefined, waiting: [], notice: failure.message });
    // A bad address leaves the user with a board all the same.
    const game = wanted.moves ? wanted.game : offer?.games[0].game;
    if (!state.diagram && game && (wanted.moves || game !== wanted.game))
      state.wanted = { game, moves: "", entry: "replace" };
  }
  while (state.diagram && !state.wanted && state.waiting.length > 0)
    state.waiting.shift()?.(state.diagram);
}
