// Results in words and signs.
import { html } from "./dom.js";

/**
 * @param {Diagram} diagram
 * @param {Side} side
 */
export function sideName(diagram, side) {
  const index = side === "first" ? 0 : 1;
  return diagram.plan.grid === "columns" ? ["Red", "Yellow"][index] : diagram.traits.sides[index];
}

/**
 * @param {Diagram} diagram
 * @param {Winner} winner
 */
export function outcome(diagram, winner) {
  if (winner === "unknown") return "Unknown";
  return winner === "draw" ? "Draw" : `${sideName(diagram, winner)} wins`;
}

/**
 * A result for the side that moves: a class for its colour, and a sign that does without colour.
 * @param {Result} result
 * @param {Side} mover
 * @param {boolean} exact
 */
export function signOf(result, mover, exact) {
  if (result.winner === "unknown") return { kind: "unknown", sign: "?" };
  if (result.winner === "draw") return { kind: "draw", sign: "=" };
  const size = exact && result.score ? Math.abs(result.score) : "";
  return result.winner === mover
    ? { kind: "win", sign: `+${size}` }
    : { kind: "loss", sign: `−${size}` };
}

/**
 * @param {Result} result
 * @param {Side} mover
 * @param {boolean} exact
 */
export function badge(result, mover, exact) {
  const { kind, sign } = signOf(result, mover, exact);
  return html("span", { class: `badge ${kind}` }, sign);
}

/**
 * A button that goes to a position.
 * @param {Explorer} explorer
 * @param {string} text
 * @param {string} moves
 * @param {string} game
 */
export function link(explorer, text, moves, game = explorer.diagram.game) {
  const current = moves === explorer.diagram.moves && game === explorer.diagram.game;
  const click = () => explorer.go(moves, game);
  return html("button", { class: "move", "aria-current": current, click }, text);
}

/**
 * Offers to go on with a search that ran out of time.
 * @param {() => void} click
 */
export function unfinished(click) {
  const button = html("button", { click }, "Ask again");
  return html("p", { class: "note" }, "Some of this is not proven yet. ", button);
}
