// The panel that shows a joseki as a book does: a diagram for each branch, with its moves numbered.
import { board } from "../board.js";
import { button, choice, html, note, row } from "../dom.js";
import { searchBar } from "../progress.js";
import { searched } from "../requests.js";
import { state, update } from "../state.js";
import { SLICES_OUT_OF_REACH, wantsForecast } from "../verdicts.js";
import { counted, forecastText, link, outcome, sideName } from "../words.js";

const PLIES = [1, 2, 4, 6, 8, 10, 12, 16];
/** The diagrams that are drawn at first, and then added at a time. */
const PAGE = 12;
const MOST_PRINTED = 300;

/**
 * A run of moves with no choice.
 * @typedef {object} Branch
 * @property {number} number That of its diagram.
 * @property {Branch} [parent]
 * @property {JosekiNode[]} nodes The position before its first move, and that after each move.
 * @property {number} ply The moves from the root to its first node.
 * @property {Branch[]} children
 */

/**
 * In the order in which they are read.
 * @param {JosekiNode} root
 */
function branchesOf(root) {
  /** @type {Branch[]} */
  const branches = [];
  /** @type {(nodes: JosekiNode[], ply: number, parent?: Branch) => Branch} */
  const add = (nodes, ply, parent) => {
    let last = nodes[nodes.length - 1];
    for (; last.children?.length === 1; nodes.push(last)) last = last.children[0];
    /** @type {Branch} */
    const branch = { number: branches.length + 1, parent, nodes, ply, children: [] };
    branches.push(branch);
    for (const child of last.children ?? [])
      branch.children.push(add([last, child], ply + nodes.length - 1, branch));
    return branch;
  };
  add([root], 0);
  return branches;
}

/** @param {JosekiNode} node */
const isCutShort = ({ unfinished, forecast }) => unfinished && !forecast;

/**
 * What follows a branch's last move.
 * @param {Diagram} diagram
 * @param {Branch} branch
 * @param {Branch[]} branches
 */
function ending(diagram, { nodes, children }, branches) {
  const last = nodes[nodes.length - 1];
  const mover = sideName(diagram, last.to_move);
  if (last.same_as !== undefined) {
    const other = branches.find((each) => each.nodes.some(({ moves }) => moves === last.same_as));
    return `This ${last.image ? "mirrors" : "is"} a position of diagram\u00a0${other?.number}.`;
  }
  if (children.length > 0) {
    const moves = children.map((child) => child.nodes[1].move?.replaceAll(" ", "\u00a0"));
    const numbers = children.map(({ number }) => number);
    const verb = children[0].nodes[1].guess ? "might play" : "has";
    return `${mover} ${verb} ${moves.join(", ")}: see diagrams ${numbers.join(", ")}.`;
  }
  if (last.forecast)
    return html("span", { class: "guess" }, `A guess: ${forecastText(diagram, last.forecast)}.`);
  if (last.winning.length === 0) return `${outcome(diagram, last.winner)}.`;
  const verb = last.winner === "draw" ? "draws" : "wins";
  return `${mover} ${verb} by ${last.winning.join(", ")}${last.only_move ? " only" : ""}.`;
}

/**
 * @param {Diagram} diagram
 * @param {Branch} branch
 * @param {Branch[]} branches
 * @param {Map<string, string>} boards
 */
function figure(diagram, branch, branches, boards) {
  const { nodes, number, parent, ply } = branch;
  const stones = nodes.map(({ moves }) => boards.get(moves) ?? "");
  const labels = [...stones[0]].map((_, place) => {
    const now = stones[stones.length - 1][place];
    const before = stones.map((each) => each[place] !== now).lastIndexOf(true);
    return now === "." || before < 0 ? "" : `${ply + before + 1}`;
  });
  // A node tells whether the move from it is an only move.
  const links = nodes.slice(1).map(({ move, moves, guess }, at) => {
    const text = `${guess ? "~" : ""}${move}${nodes[at].only_move ? "!" : ""}`;
    return link(text, { game: diagram.game, moves }, guess ? "guess" : "");
  });
  const numbers = links.length > 1 ? `Moves ${ply + 1}–${ply + links.length}:` : `Move ${ply + 1}:`;
  const marks = { stones: stones[stones.length - 1], labels, marked: [], ties: [] };
  const title = `Diagram ${number}`;
  const unfinished = nodes.slice(parent ? 1 : 0).some(isCutShort);
  const guessed = nodes.some((node) => node.guess || node.forecast);
  return html(
    "figure",
    { class: guessed && "guessed" },
    board(diagram, { name: title, marks, zoom: true }),
    html(
      "figcaption",
      {},
      html("b", {}, title),
      parent && ` (from ${parent.number})`,
      links.length > 0 && html("div", { class: "line" }, html("small", {}, numbers), ...links),
      html("div", {}, ending(diagram, branch, branches)),
      unfinished && html("em", { class: "missing" }, " Unfinished: moves may be missing."),
    ),
  );
}

/**
 * What the tree shows, and all that it lacks.
 * @param {Diagram} diagram
 * @param {Joseki} tree
 * @param {Branch[]} branches
 */
function introduction(diagram, { root, side, complete, guessed, imported }, branches) {
  const nodes = [...new Set(branches.flatMap((branch) => branch.nodes))];
  const name = sideName(diagram, side);
  const unfinished = nodes.filter(isCutShort).length;
  const partial = nodes.filter((node) => node.partial).length;
  const known = root.winner !== "unknown";
  const missing = [
    !known && "Who wins is not proven.",
    !known && !guessed && "So there is no tree yet.",
    guessed &&
      `This tree follows forecasts for ${name}. Each move with ~ is a guess, and may lose.`,
    known && !complete && "The search has not finished this tree.",
    known && unfinished > 0 && `The moves are not settled in ${counted(unfinished, "position")}.`,
    partial > 0 &&
      `In ${counted(partial, "position")} only a few of ${name}'s moves were tried, so others may ` +
        "win too, and the defence is only a likely one.",
    imported && "This rests on imported facts.",
  ].filter(Boolean);
  return html(
    "div",
    {},
    html("h2", {}, `${diagram.label} ${root.moves ? `after ${root.moves}` : "from the start"}`),
    known &&
      html(
        "p",
        {},
        `${outcome(diagram, root.winner)}. These are ${name}'s moves that keep this result. `,
        "A move with ! is the only one.",
      ),
    missing.length > 0 && html("p", { id: "missing", class: "missing" }, missing.join(" ")),
  );
}

/**
 * The tree stays while the board is on one of its positions, and is grown anew from any other.
 * @param {Diagram} diagram
 */
function rootFor({ game, moves }) {
  const old = state.joseki;
  if (old?.game === game && (old.moves === moves || old.boards.has(moves))) return old;
  state.joseki = { game, moves, boards: new Map(), shown: PAGE };
  return state.joseki;
}

/** @type {Panel} */
export function josekiPanel(diagram) {
  const { settings } = state;
  const { plies, defences } = settings;
  const root = rootFor(diagram);
  /** @type {Search<Joseki>} */
  const search = {
    done: ({ complete }) => complete,
    patience: diagram.out_of_reach ? SLICES_OUT_OF_REACH : Infinity,
    more: (slice) => ({ forecast: wantsForecast(diagram, slice) }),
    // A tree of guesses stays until there is a better one, or a proof.
    merge: (tree, last) =>
      last?.guessed && !tree.guessed && tree.root.winner === "unknown" ? last : tree,
  };
  const parameters = { game: root.game, moves: root.moves, plies, defences, boards: true };
  const request = searched("joseki", parameters, search);
  const tooLarge = request.failure?.status === 413;
  const tree = tooLarge ? undefined : request.answer;
  root.boards = new Map(tree?.boards);
  const branches = tree ? branchesOf(tree.root) : [];
  const figures = branches
    .slice(0, state.printing ? MOST_PRINTED : root.shown)
    .map((branch) => figure(diagram, branch, branches, root.boards));
  const fewer = PLIES.filter((each) => each < plies).pop();
  /** @type {[string, string][]} */
  const rules = [
    ["best", "best"],
    ["longest", "longest"],
    ["all", "all"],
  ];
  /** @type {[number, string][]} */
  const depths = PLIES.map((each) => [each, `${each}`]);
  const left = branches.length - figures.length;
  return [
    row(
      choice("plies", "Plies", depths, plies, (plies) => update(settings, { plies })),
      choice("defences", "Defences", rules, defences, (defences) => update(settings, { defences })),
      button("Print", () => print()),
      root.moves !== diagram.moves &&
        button("Grow from here", () => update(state, { joseki: undefined })),
    ),
    tooLarge
      ? html(
          "div",
          { id: "too-large" },
          html("p", {}, `A tree of ${plies} plies is too large to show here.`),
          row(
            fewer !== undefined &&
              button(`Show ${fewer} plies`, () => update(settings, { plies: fewer })),
            defences === "all" &&
              button("Follow the best defence", () => update(settings, { defences: "best" })),
          ),
          note("The command firstmove joseki makes larger trees."),
        )
      : searchBar(request),
    tree && introduction(diagram, tree, branches),
    html("div", { class: diagram.plan.spots.length > 64 ? "figures wide" : "figures" }, ...figures),
    left > 0 &&
      note(
        `${counted(left, "more diagram")} not shown. `,
        button("Show more", () => update(root, { shown: root.shown + PAGE })),
      ),
  ];
}
