// Results in words and signs. What is proven is solid and upright. A forecast is dashed or hatched,
// in italics, and never worded as a result.
import { joined } from "./api.js";
import { html, svg } from "./dom.js";
import { go } from "./navigation.js";
import { showsScores, state } from "./state.js";
import { boundOf } from "./verdicts.js";

/**
 * @param {Diagram} diagram
 * @param {Side} side
 */
export function sideName(diagram, side) {
  const index = side === "first" ? 0 : 1;
  const name = diagram.plan.grid === "columns" ? ["Red", "Yellow"] : diagram.traits.sides;
  return capitalised(name[index]);
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count */
export const grouped = (count) => Math.round(count).toLocaleString("en");

/** @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${grouped(count)} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${grouped(seconds / 3600)} h`;
}

/**
 * @param {Diagram} diagram
 * @param {Winner} winner
 */
export function outcome(diagram, winner) {
  if (winner === "unknown") return "Not proven";
  return winner === "draw" ? "Draw" : `${sideName(diagram, winner)} wins`;
}

/**
 * The result of the diagram's position or of one of its moves. "In 3" counts the winner's moves.
 * @param {Diagram} diagram
 * @param {Result} result
 */
export function resultText(diagram, result) {
  const bound = result.winner === "unknown" && boundOf(result);
  if (bound) return `${capitalised(bound)} for ${sideName(diagram, diagram.to_move)}`;
  const plies = result.score && diagram.plies_left?.[result.score];
  return outcome(diagram, result.winner) + (plies ? ` in ${Math.ceil(plies / 2)}` : "");
}

/**
 * A guess is never shown as certain.
 * @param {number} chance
 */
export const percent = (chance) => Math.min(99, Math.max(1, Math.round(100 * chance)));

/**
 * @param {Diagram} diagram
 * @param {Forecast} forecast
 */
export function forecastText(diagram, forecast) {
  const winners = /** @type {const} */ (["first", "draw", "second"]);
  // Where there are draws, a result that is proven impossible has no chance at all.
  const open = winners.filter((each) =>
    diagram.traits.draws ? forecast[each] > 0 : each !== "draw",
  );
  let left = 100;
  const parts = open.map((each, at) => {
    const share = percent(at === open.length - 1 ? left / 100 : forecast[each]);
    left -= share;
    return `${each === "draw" ? each : sideName(diagram, each)}\u00a0${share}%`;
  });
  return parts.join(", ");
}

/**
 * A hatched bar, as long as a chance.
 * @param {number} chance
 */
export function chanceBar(chance) {
  const strokes = Array.from({ length: Math.round(20 * chance) }, (_, at) => `M${3 * at} 9l4-8`);
  return svg(
    "svg",
    { class: "chance", viewBox: "0 0 62 10", "aria-hidden": true },
    svg("rect", { x: 0.5, y: 0.5, width: 61, height: 9 }),
    svg("path", { d: strokes.join("") }),
  );
}

/**
 * A result for the side that moves: a class for its look, and a sign that does without colour.
 * @param {Diagram} diagram
 * @param {Result} result
 * @returns {Sign}
 */
export function signOf(diagram, result) {
  const words = resultText(diagram, result);
  const { lo = -1, hi = 1 } = result;
  if (result.forecast && hi > 0) {
    const chance = percent(result.forecast[diagram.to_move]);
    return { kind: "guess", sign: `${chance}%`, words: `${words}; a guess: ${chance}% to win` };
  }
  if (result.winner === "unknown")
    return { kind: "unknown", sign: lo >= 0 ? "≥0" : hi <= 0 ? "≤0" : "?", words };
  if (result.winner === "draw") return { kind: "draw", sign: "=", words };
  const size = showsScores(diagram) && result.score ? Math.abs(result.score) : "";
  return result.winner === diagram.to_move
    ? { kind: "win", sign: `+${size}`, words }
    : { kind: "loss", sign: `−${size}`, words };
}

/**
 * A button that goes to a position.
 * @param {string} text
 * @param {Place} place
 * @param {string} style
 */
export function link(text, place, style = "") {
  const current = place.moves === state.diagram?.moves && place.game === state.diagram.game;
  const several = text.includes(" ") ? "several" : "";
  const attributes = {
    class: `move ${several} ${style}`,
    "aria-current": current,
    click: () => go(place),
  };
  return html("button", { type: "button", ...attributes }, text);
}

/**
 * A button for each move of a line that begins at a position.
 * @param {Place} from
 * @param {string[]} line
 */
export const linksAlong = ({ game, moves }, line) =>
  line.map((move, at) => link(move, { game, moves: joined(moves, ...line.slice(0, at + 1)) }));

/**
 * The position after one of the moves of a diagram's history, counted from 0. At -1, the start.
 * @param {Diagram} diagram
 * @param {number} ply
 */
export const placeAfter = ({ game, moves, start, history }, ply) => ({
  game,
  moves: ply < 0 ? start : moves.slice(0, history[ply].length),
});
