// The panels about openings: the map of first moves, and a joseki tree.
import { call } from "./api.js";
import { drawBoard } from "./board.js";
import { click, playable, valuesOf } from "./clicks.js";
import { html, note, svg } from "./dom.js";
import { link, outcome, sideName, unfinished } from "./words.js";

/** @param {Explorer} explorer */
export async function mapPanel(explorer) {
  const { game } = explorer.diagram;
  /** @type {Diagram} */
  const start = await call("diagram", { game }, explorer.signal);
  /** @type {Verdict} */
  const verdict = await call("position", { game, exact: explorer.exact }, explorer.signal);
  const results = verdict.results ?? [];
  const board = svg("svg", { id: "map", role: "group", "aria-label": "First moves" });
  /** @param {number[]} picked */
  const draw = (picked) =>
    drawBoard(board, start, {
      values: valuesOf(start, verdict, picked, explorer.exact),
      playable: playable(start, picked),
      picked,
      pick: (place) => {
        const made = click(start, picked, place);
        if (typeof made === "string") explorer.go(made);
        else draw(made);
      },
    });
  draw([]);
  const wins = results.filter(({ winner }) => winner === start.to_move).length;
  const count = `${wins} of ${results.length} first moves are proven to win`;
  return [
    html("p", {}, `${outcome(start, verdict.winner)}: ${count} for ${sideName(start, "first")}.`),
    board,
    !verdict.complete && unfinished(explorer.refresh),
  ];
}

/**
 * The tree stays while it is walked.
 * @type {{game: string, root: JosekiNode, complete: boolean, plies: number} | undefined}
 */
let tree;
let plies = 4;

/** @type {(node: JosekiNode, moves: string) => boolean} */
const has = (node, moves) =>
  node.moves === moves || (node.children ?? []).some((child) => has(child, moves));

/**
 * A run of moves with no choice is one row.
 * @param {Explorer} explorer
 * @param {JosekiNode} first
 * @param {JosekiNode} [parent]
 * @returns {HTMLElement}
 */
function branch(explorer, first, parent) {
  const row = html("span", { class: "line" });
  let node = first;
  for (let before = parent; ; [before, node] = [node, node.children[0]]) {
    const text = before ? `${node.move}${node.only_move ? "!" : ""}` : node.moves || "Start";
    row.append(link(explorer, text, node.moves));
    if (node.children?.length !== 1) break;
  }
  const children = (node.children ?? []).map((child) => branch(explorer, child, node));
  if (node.same_as !== undefined) row.append("as ", link(explorer, node.same_as, node.same_as));
  else if (children.length === 0) row.append(outcome(explorer.diagram, node.winner));
  return html("li", {}, row, children.length > 0 && html("ul", {}, ...children));
}

/** @param {Explorer} explorer */
export async function josekiPanel(explorer) {
  const { game, moves } = explorer.diagram;
  if (tree?.game !== game || tree.plies !== plies || !has(tree.root, moves)) {
    const answer = await call("joseki", { game, moves, plies }, explorer.signal);
    tree = { game, plies, root: answer.root, complete: answer.complete };
  }
  const grow = () => {
    tree = undefined;
    explorer.refresh();
  };
  const choices = [2, 4, 6, 8, 12].map((n) => html("option", { selected: n === plies }, `${n}`));
  const depth = html("select", {}, ...choices);
  depth.addEventListener("change", () => {
    plies = Number(depth.value);
    explorer.refresh();
  });
  const again = html("button", { click: grow }, "Grow from here");
  return [
    html("div", { class: "row" }, html("label", {}, "Plies ", depth), again),
    !tree?.complete && unfinished(grow),
    tree && html("ul", { class: "tree" }, branch(explorer, tree.root)),
    note("Every move that keeps the result, against the best defence. ! is an only move."),
  ];
}
