// The panel for playing: against the solver at some level, with a review at the end, or a puzzle.
import { button, checkbox, choice, html, note, row } from "../dom.js";
import { go, walk } from "../navigation.js";
import { askForBest, puzzleFailed } from "../opponent.js";
import { busyBar, failureBar, searchBar } from "../progress.js";
import { searched } from "../requests.js";
import { newSeed, state, update } from "../state.js";
import { outcome, placeAfter, sideName } from "../words.js";
import { playedLine } from "./moves.js";
import {
  annotationOf,
  betterText,
  judgedMoves,
  mistakesText,
  reviewInRecordTab,
} from "./record.js";

/** @type {[number, string][]} The chance of a mistake, in percent, wherever one can be made. */
const LEVELS = [
  [50, "Careless"],
  [25, "Casual"],
  [8, "Strong"],
  [0, "Perfect"],
];

/** @param {Diagram} diagram */
function newGame({ game }) {
  update(state.match, { seed: newSeed(), puzzle: undefined, guesses: [] });
  update(state, { ahead: undefined });
  go({ game, moves: "" });
}

/** @param {Diagram} diagram */
function opponent(diagram) {
  const { match } = state;
  /** @type {[Side | "", string][]} */
  const sides = [
    ["", "nobody"],
    ["first", `${sideName(diagram, "first")} (first)`],
    ["second", `${sideName(diagram, "second")} (second)`],
  ];
  return html(
    "div",
    {},
    row(
      choice("solver", "The solver plays", sides, match.solver, (solver) =>
        update(match, { solver, puzzle: undefined }),
      ),
      choice("level", "Level", LEVELS, match.mistakes, (mistakes) => update(match, { mistakes })),
      diagram.traits.swap_rule &&
        checkbox("swap", "It may swap", match.swap, (swap) => update(match, { swap })),
    ),
    note(
      match.mistakes > 0
        ? `At this level, the solver gives away a win or a draw at ${match.mistakes}% of its chances.`
        : "At this level, the solver never gives away what it has proven.",
      " Where it can prove nothing in time, it plays a guess and says so.",
    ),
  );
}

/** @param {Diagram} end */
function review(end) {
  const request = annotationOf(end);
  const annotation = request.answer;
  const mistakes = (annotation?.moves ?? []).flatMap((each, ply) => {
    if (each.mark !== "?") return [];
    const before = placeAfter(end, ply - 1);
    const show = button(`${each.move}?`, () => reviewInRecordTab(end, before), { class: "move" });
    const change = `${outcome(end, each.winner_before)} → ${outcome(end, each.winner_after)}`;
    const who = `Ply ${ply + 1}, ${sideName(end, each.side)}:`;
    return [html("li", {}, who, show, `${change}. ${betterText(each)}`)];
  });
  return html(
    "div",
    { id: "review" },
    html("h2", {}, "Review"),
    searchBar(request, judgedMoves(annotation)),
    annotation && html("p", {}, mistakesText(end, annotation)),
    html("ul", {}, ...mistakes),
    button("Go through the game", () => reviewInRecordTab(end, end)),
  );
}

/** @param {{game: string, seed: number}} parameters */
function puzzleSearch(parameters) {
  /** @type {Search<FoundPuzzle>} */
  const search = {
    done: ({ complete }) => complete,
    patience: 6,
    // One position that is too hard must not take up every slice.
    more: (slice) => ({ seed: parameters.seed + slice }),
  };
  return searched("puzzle", parameters, search);
}

/** Sets up the puzzle that was asked for, once the server has found it. */
export function takePuzzle() {
  const { seeking } = state.here;
  const found = seeking && puzzleSearch(seeking).answer;
  if (found?.moves === undefined) return;
  const { game, moves, to_move: side, plies } = found;
  update(state.here, { seeking: undefined });
  update(state, { ahead: undefined });
  go({ game, moves });
  if (state.wanted) state.wanted.puzzle = { game, moves, side, plies };
}

/** @param {{game: string, seed: number}} seeking */
function puzzleProgress(seeking) {
  const request = puzzleSearch(seeking);
  const stop = button("Stop", () => update(state.here, { seeking: undefined }));
  if (request.busy) return busyBar(request, "Looking for a puzzle", stop);
  return failureBar(request) ?? note("No puzzle was found in time. Try again, or a smaller board.");
}

/**
 * @param {Diagram} diagram
 * @param {Puzzle} puzzle
 */
function puzzleState(diagram, { moves, side, plies }) {
  const failed = puzzleFailed(diagram);
  const within = plies ? ` in ${Math.ceil(plies / 2)}` : "";
  let words = diagram.to_move === side ? "Right. Go on to the win." : "The solver looks at that…";
  if (diagram.moves === moves) words = "Only one move wins. Find it.";
  if (diagram.finished) words = "Solved.";
  if (failed) words = "That move gives the win away.";
  return html(
    "div",
    { id: "puzzle" },
    html("h2", {}, `${sideName(diagram, side)} to play and win${within}`),
    html("p", { "aria-live": "polite" }, words),
    row(
      failed && button("Take it back", () => walk(-1)),
      !failed && !diagram.finished && button("Show the move", askForBest),
      button("Leave the puzzle", () => update(state.match, { puzzle: undefined, solver: "" })),
    ),
  );
}

/** @type {Panel} */
export function playPanel(diagram) {
  const { puzzle } = state.match;
  const { seeking } = state.here;
  const seek = () => update(state.here, { seeking: { game: diagram.game, seed: newSeed() } });
  return [
    puzzle ? puzzleState(diagram, puzzle) : opponent(diagram),
    row(
      button("New game", () => newGame(diagram)),
      button("New puzzle", seek),
    ),
    seeking && puzzleProgress(seeking),
    !puzzle && playedLine(),
    !puzzle && diagram.finished && review(diagram),
  ];
}
