// Draws a run's outline as a map. Each leaf is a tile, whose area is the work that it has taken and
// is guessed still to take.
import { html, note, svg, table } from "../dom.js";
import { go } from "../navigation.js";
import { counted, grouped, link, percent } from "../words.js";
import { tiles } from "./treemap.js";

const WHOLE = { x: 0, y: 0, width: 360, height: 250 };
const LETTER_WIDTH = 5.6;
const MOST_ROWS = 6;
const SIGNS = { open: "", split: "", proven: "✓", failed: "✕" };
const STATES = { open: "open", split: "open", proven: "proven", failed: "a failed bet" };

/** @typedef {{part: OutlinePart, cost: number, children: Region[]}} Region */

/**
 * @param {Outline} outline
 * @returns {Region[]} Those of the roots.
 */
function regionsOf({ parts, nodes_left, state }) {
  // With no estimate yet, as much is taken to be left as has been done.
  const spent = parts.reduce((sum, part) => sum + (part.state === "split" ? 0 : part.spent), 0);
  const left = nodes_left?.likely ?? Math.max(spent, 1);
  /** @type {Region[]} */
  const regions = parts.map((part) => ({
    part: { ...part, searching: part.searching && state === "running" },
    cost: 0,
    children: [],
  }));
  // Each part comes after its parent.
  for (const region of [...regions].reverse()) {
    const { parent, spent, share } = region.part;
    if (region.children.length === 0) region.cost = spent + share * left;
    if (parent === null || region.cost === 0) continue;
    regions[parent].children.push(region);
    regions[parent].cost += region.cost;
  }
  return regions.filter(({ part, cost }) => part.parent === null && cost > 0);
}

/**
 * @param {string} game
 * @param {OutlinePart} part
 * @param {import("./treemap.js").Box} box
 */
function leaf(game, { moves, state, bet, searching }, box) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const letters = Math.floor((box.width - 4) / LETTER_WIDTH);
  const named = letters >= 4 && box.height >= 24;
  const name = moves.length > letters ? `…${moves.slice(1 - letters).trim()}` : moves || "start";
  const sign = searching ? "●" : SIGNS[state];
  const words = [moves || "the start", STATES[state], bet && state !== "failed" && "a bet"];
  const title = [...words, searching && "being searched"].filter(Boolean).join(", ");
  const open = () => go({ game, moves });
  return svg(
    "g",
    {
      class: `tile ${state}`,
      "data-moves": moves,
      role: "button",
      tabindex: named && 0,
      click: open,
      keydown: (event) => event instanceof KeyboardEvent && event.key === "Enter" && open(),
    },
    svg("title", {}, title),
    svg("rect", box),
    named && svg("text", { x, y: sign ? y - 3 : y + 3 }, name),
    Math.min(box.width, box.height) >= 9 &&
      sign &&
      svg("text", { x, y: y + (named ? 9 : 3) }, sign),
  );
}

/**
 * @param {string} game
 * @param {Region[]} roots
 */
function map(game, roots) {
  /** @type {SVGElement[][]} */
  const [leaves, borders] = [[], []];
  /** @type {(regions: Region[], whole: import("./treemap.js").Box, forks: number) => void} */
  const fill = (regions, whole, forks) => {
    // In the order of their costs, the tiles would change places as the run goes on.
    regions.sort((a, b) => a.part.moves.localeCompare(b.part.moves));
    const boxes = tiles(
      regions.map(({ cost }) => cost),
      whole,
    );
    const forked = regions.length > 1;
    for (const [at, { part, children }] of regions.entries()) {
      if (forked && forks < 2)
        borders.push(svg("rect", { class: `border-${forks}`, ...boxes[at] }));
      if (children.length > 0) fill(children, boxes[at], forks + Number(forked));
      else leaves.push(leaf(game, part, boxes[at]));
    }
  };
  fill(roots, WHOLE, 0);
  const hatching = { id: "hatching", width: 5, height: 5, patternUnits: "userSpaceOnUse" };
  return svg(
    "svg",
    { id: "outline", viewBox: "-1 -1 362 252", role: "group", "aria-label": "Outline" },
    svg("pattern", hatching, svg("path", { d: "M0 5l5-5" })),
    svg("g", {}, ...leaves),
    svg("g", { class: "borders" }, ...borders),
  );
}

/**
 * @param {Outline} outline
 * @returns {Child[]}
 */
export function outlineView(outline) {
  const { game, bet, leaves, leaves_proven: proven, failed_bets, nodes_left, parts } = outline;
  const roots = regionsOf(outline);
  /** @type {(id: string, heading: string, column: string, rows: [string, string][]) => Child} */
  const list = (id, heading, column, rows) => {
    const shown = rows.slice(0, MOST_ROWS);
    const cells = shown.map(([moves, text]) => [link(moves || "start", { game, moves }), text]);
    return rows.length > 0 && html("div", { id }, table([heading, column], cells));
  };
  /** @type {(each: {moves: string, share: number}) => [string, string]} */
  const withShare = ({ moves, share }) => [moves, `${percent(share)}%`];
  const failed = parts.filter(({ state }) => state === "failed").sort((a, b) => b.spent - a.spent);
  const result = bet === "draw" ? "a draw" : `a win for the ${bet} player`;
  return [
    bet !== null && html("p", { class: "guess" }, `The run bets on ${result}. That is not proven.`),
    html(
      "p",
      { id: "leaves" },
      `${grouped(proven)} of ${grouped(leaves)} leaves proven, ${counted(failed_bets, "failed bet")}.`,
    ),
    roots.length > 0 && map(game, roots),
    note(
      "✓\u00a0is proven, ●\u00a0is being searched, ✕\u00a0is a failed bet, and a blank tile is open. ",
      nodes_left
        ? "Areas are costs, which for open tiles are guesses. "
        : "There is no estimate yet, so open tiles compare only with each other. ",
      "A click opens the position.",
    ),
    list("bets", "Open bets", "Work left on it", outline.open_bets.map(withShare)),
    list(
      "failed",
      "Failed bets",
      "Nodes lost",
      failed.map(({ moves, spent }) => [moves, grouped(spent)]),
    ),
    list("open", "Costliest open leaves", "Work left", outline.open.map(withShare)),
  ];
}
