// The panel of the position's moves: those that were played, each one's result, and a line to the
// end of the game.
import { joined } from "../api.js";
import { worth } from "../clicks.js";
import { html, note, table } from "../dom.js";
import { maySwap } from "../opponent.js";
import { searchBar } from "../progress.js";
import { searched } from "../requests.js";
import { shownVerdict } from "../stage.js";
import { showsValues, state } from "../state.js";
import {
  chanceBar,
  forecastText,
  link,
  linksAlong,
  placeAfter,
  resultText,
  signOf,
} from "../words.js";

const MOST_ROWS = 130;

/** The moves of the game, with those that can be redone. */
export function playedLine() {
  const { ahead, match } = state;
  if (!ahead?.history.length) return undefined;
  const links = ahead.history.map(({ move }, ply) => {
    const place = placeAfter(ahead, ply);
    const guessed = match.guesses.some(({ moves }) => moves === place.moves);
    return guessed ? link(`${move} (guess)`, place, "guess") : link(move, place);
  });
  return html("p", { id: "played", class: "line" }, html("b", {}, "Played "), ...links);
}

/**
 * @param {Diagram} diagram
 * @param {Verdict} verdict
 */
function movesTable(diagram, verdict) {
  const { game, moves, to_move: mover } = diagram;
  const results = [...(verdict.results ?? [])];
  if (maySwap(diagram)) {
    // A swap gives the second player the side that the first one had.
    /** @type {Partial<Record<Winner, Winner>>} */
    const turned = { first: "second", second: "first" };
    const { winner, known_by } = verdict;
    results.unshift({ move: "swap", winner: turned[winner] ?? winner, known_by });
  }
  results.sort((a, b) => worth(b, mover) - worth(a, mover));
  const rows = results.slice(0, MOST_ROWS).map((result) => {
    const { move, forecast, known_by } = result;
    const { kind, sign } = signOf(diagram, { ...result, forecast: undefined });
    const guess =
      forecast &&
      html(
        "div",
        { class: "guess" },
        chanceBar(forecast[mover]),
        ` guess: ${forecastText(diagram, forecast)}`,
      );
    return [
      link(move, { game, moves: joined(moves, move) }),
      html("span", { class: `badge ${kind}` }, sign),
      html("div", {}, resultText(diagram, result), guess),
      known_by,
    ];
  });
  return html(
    "div",
    { id: "results" },
    table(
      ["Move", "Value", "Result", results.some((each) => each.known_by) ? "Known by" : ""],
      rows,
    ),
    results.length > MOST_ROWS && note(`These are the best ${MOST_ROWS} of ${results.length}.`),
  );
}

/**
 * Only a line that attains the exact score is best play.
 * @param {Diagram} diagram
 * @param {Verdict} verdict
 */
function mainLine({ game, moves }, verdict) {
  const exact = verdict.score !== undefined;
  /** @type {Search<Verdict>} */
  const search = { done: ({ complete }) => complete, patience: 5 };
  const parameters = { game, moves, exact, results: false, full_line: true };
  const request = searched("position", parameters, search);
  const { main_line: line = [], partial_line, score, winner } = request.answer ?? verdict;
  const links = linksAlong({ game, moves }, line);
  const best = score !== undefined;
  const title = best ? "Best play " : `A ${winner === "draw" ? "drawing" : "winning"} line `;
  return html(
    "div",
    { id: "line" },
    line.length > 0 &&
      html("p", { class: "line" }, html("b", {}, title), ...links, partial_line && "…"),
    line.length > 0 &&
      !best &&
      winner !== "draw" &&
      note("This is only one way to win. The loser may have a longer defence."),
    searchBar(request),
  );
}

/** @type {Panel} */
export function movesPanel(diagram) {
  const request = shownVerdict(diagram);
  const verdict = request?.answer;
  // The line takes a search of its own, which must not hold up the moves' values.
  const lineIsDue = request && !request.stopped && (!request.busy || request.slices > 1);
  return [
    playedLine(),
    !showsValues() && !diagram.finished && note("Values are hidden."),
    verdict?.results && movesTable(diagram, verdict),
    verdict && !verdict.results && note("This position has too many moves to list."),
    lineIsDue && verdict?.best && mainLine(diagram, verdict),
  ];
}
