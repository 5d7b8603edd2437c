// The board, with its verdict above and its controls below.
import { board, zooms } from "./board.js";
import { placeless, playable, resultsByPlace, worth } from "./clicks.js";
import { button, checkbox, html, note, row } from "./dom.js";
import { asUser, pick, play, walk } from "./navigation.js";
import { askForBest, maySwap, puzzleFailed, thinking } from "./opponent.js";
import { reasonShown } from "./panels/explain.js";
import { busyBar, failureBar, provenMoves, searchBar } from "./progress.js";
import { isSolversTurn, showsScores, showsValues, state, update, valuesSetting } from "./state.js";
import { verdictOf } from "./verdicts.js";
import { chanceBar, forecastText, outcome, resultText, sideName, signOf } from "./words.js";

/** Of more moves that are not proven, only so many of the most promising get a sign. */
const MOST_OPEN_SIGNS = 13;

/**
 * The verdict on the board's position, if values are shown. The solver's move has the server's
 * search to itself.
 * @param {Diagram} diagram
 */
export function shownVerdict(diagram) {
  const waits = isSolversTurn(diagram) || state.here.best;
  return showsValues() && !diagram.finished && !waits ? verdictOf(diagram) : undefined;
}

/**
 * @param {Diagram} diagram
 * @param {Verdict | undefined} verdict
 * @param {number[]} picked
 */
export function signsOf(diagram, verdict, picked) {
  const results = verdict ? [...resultsByPlace(diagram, verdict, picked)] : [];
  const open = results.filter(([, { winner }]) => winner === "unknown");
  const guessed = open
    .filter(([, { forecast }]) => forecast)
    .sort(([, a], [, b]) => worth(b, diagram.to_move) - worth(a, diagram.to_move));
  const shown = [
    ...results.filter(([, { winner }]) => winner !== "unknown"),
    ...(open.length > MOST_OPEN_SIGNS ? guessed.slice(0, MOST_OPEN_SIGNS) : open),
  ];
  return new Map(shown.map(([place, result]) => [place, signOf(diagram, result)]));
}

/** @param {Diagram} diagram */
function headline(diagram) {
  if (diagram.winner) return `Game over. ${outcome(diagram, diagram.winner)}.`;
  if (puzzleFailed(diagram)) return "That move gives the win away.";
  const mover = `${sideName(diagram, diagram.to_move)} to move.`;
  const request = shownVerdict(diagram);
  const verdict = request?.answer;
  if (!request) return mover;
  if (!verdict || (verdict.winner === "unknown" && request.busy && request.slices === 0))
    return request.busy ? `${mover} Solving…` : mover;
  return `${mover} ${resultText(diagram, verdict)}${verdict.imported ? ", by imports" : ""}.`;
}

/** @param {Diagram} diagram */
function progress(diagram) {
  const move = thinking(diagram);
  if (move?.busy) {
    const hurry = button("Move now", () => update(state.here, { hurried: true }));
    return busyBar(move, "The solver is thinking", hurry);
  }
  if (move) return failureBar(move);
  const request = shownVerdict(diagram);
  return request && searchBar(request, provenMoves(request.answer));
}

/**
 * @param {Diagram} diagram
 * @param {Forecast} forecast
 */
function forecastLine(diagram, forecast) {
  const move = forecast.move ? ` Likeliest move: ${forecast.move}.` : "";
  const words = ` A forecast, not a proof: ${forecastText(diagram, forecast)}.${move}`;
  return html("p", { id: "forecast", class: "guess" }, chanceBar(forecast[diagram.to_move]), words);
}

/** @param {Diagram} diagram */
function controls(diagram) {
  const atStart = diagram.moves === (state.match.puzzle?.moves ?? diagram.start);
  const atEnd = diagram.moves === state.ahead?.moves;
  const others = placeless(diagram).map(({ move }) => move);
  if (maySwap(diagram)) others.push("swap");
  /** @type {(id: string, keys: string, off: boolean) => Attributes} */
  const control = (id, keys, off) => ({ id, title: keys, "aria-disabled": off });
  return row(
    button("Start", () => walk(-Infinity), control("start", "Home", atStart)),
    button("Undo", () => walk(-1), control("undo", "Left arrow", atStart)),
    button("Redo", () => walk(1), control("redo", "Right arrow", atEnd)),
    button("Best move", askForBest, control("best", "B", diagram.finished)),
    ...others.map((move) =>
      button(move, () => asUser((now) => play(now, move)), { class: "placeless" }),
    ),
  );
}

/** @param {Diagram} diagram */
function switches(diagram) {
  const { settings } = state;
  /** @type {(id: string, text: string, name: "values" | "hints" | "scores" | "zoom") => Child} */
  const box = (id, text, name) =>
    checkbox(id, text, settings[name], (on) => update(settings, { [name]: on }));
  return row(
    box("values", "Values", valuesSetting()),
    diagram.traits.scores && box("scores", "Scores", "scores"),
    zooms(diagram.plan) && box("zoom", "Zoom", "zoom"),
  );
}

/**
 * @param {Diagram} diagram
 * @param {Map<number, Sign>} signs
 */
function key(diagram, signs) {
  const { aims } = diagram.traits;
  const [first, second] = [sideName(diagram, "first"), sideName(diagram, "second")];
  const goals =
    aims[0] === aims[1]
      ? `Each side ${aims[0]}.`
      : `${first} ${aims[0]}, and ${second} ${aims[1]}.`;
  const shown = [...signs.values()];
  /** @type {Set<string>} */
  const kinds = new Set(shown.map(({ kind }) => kind));
  const proven = ["win", "draw", "loss"].some((kind) => kinds.has(kind));
  return note(
    proven && "Proven, for the side to move: +\u00a0wins, =\u00a0draws, −\u00a0loses. ",
    proven && showsScores(diagram) && "A larger number is a quicker end. ",
    shown.some(({ sign }) => sign === "?") && "? is not proven. ",
    shown.some(({ sign }) => /[≥≤]/.test(sign)) && "≥0 is at least a draw, and ≤0 at most a draw. ",
    kinds.has("guess") && "A dashed ring is only a guess, at the move's chance to win. ",
    aims[0] && goals,
  );
}

/** @param {Diagram} diagram */
export function stage(diagram) {
  const { picked } = state.here;
  const marks = reasonShown(diagram);
  const verdict = shownVerdict(diagram)?.answer;
  const signs = signsOf(diagram, marks ? undefined : verdict, picked);
  const guessed = state.match.guesses.some(({ moves }) => moves === diagram.moves);
  const last = diagram.history.at(-1)?.move;
  return html(
    "section",
    { id: "stage", "aria-busy": `${Boolean(state.wanted)}` },
    html("p", { id: "verdict", "aria-live": "polite" }, headline(diagram)),
    board(diagram, {
      id: "board",
      name: "Board",
      marks,
      signs,
      cells: state.tab === "Explain",
      zoom: state.settings.zoom,
      playable: isSolversTurn(diagram) ? undefined : playable(diagram, picked),
      picked,
      pick,
    }),
    controls(diagram),
    guessed &&
      html("p", { id: "guessed", class: "guess" }, `The solver's ${last} is a guess, not proven.`),
    progress(diagram),
    verdict?.forecast && forecastLine(diagram, verdict.forecast),
    switches(diagram),
    key(diagram, signs),
  );
}
