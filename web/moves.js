// The panels about the position on the board: its moves, and its reason.
import { call, joined } from "./api.js";
import { worth } from "./clicks.js";
import { html, note, table } from "./dom.js";
import { badge, link, outcome, unfinished } from "./words.js";

const MOST_ROWS = 130;

/** @param {Explorer} explorer */
export async function movesPanel(explorer) {
  const { diagram, exact } = explorer;
  const verdict = await explorer.verdict;
  const played = diagram.history.map(({ move, length }) =>
    link(explorer, move, diagram.moves.slice(0, length)),
  );
  const line = (verdict.main_line ?? []).map((move, at, all) =>
    link(explorer, move, joined(diagram.moves, ...all.slice(0, at + 1))),
  );
  const results = [...(verdict.results ?? [])].sort(
    (a, b) => worth(b, diagram.to_move) - worth(a, diagram.to_move),
  );
  const rows = results
    .slice(0, MOST_ROWS)
    .map((result) => [
      link(explorer, result.move, joined(diagram.moves, result.move)),
      badge(result, diagram.to_move, exact),
      outcome(diagram, result.winner),
      result.known_by,
    ]);
  return [
    !verdict.complete && unfinished(explorer.refresh),
    played.length > 0 && html("p", { class: "line" }, html("b", {}, "Played "), ...played),
    rows.length > 0 && table(["Move", "Value", "Result", "Known by"], rows),
    results.length > MOST_ROWS && note(`These are the best ${MOST_ROWS} of ${results.length}.`),
    !verdict.results && note("This position has too many moves to list."),
    line.length > 0 &&
      html(
        "p",
        { class: "line" },
        html("b", {}, "Main line "),
        ...line,
        verdict.partial_line && "…",
      ),
  ];
}

/** @param {Explorer} explorer */
export async function explainPanel(explorer) {
  const { game, moves, traits, title } = explorer.diagram;
  if (!traits.explains) return [note(`There are no reasons in words for ${title}.`)];
  /** @type {{panels: Reason[], complete: boolean}} */
  const { panels, complete } = await call("explain", { game, moves }, explorer.signal);
  const words = html("div");
  /** @param {Reason} reason */
  const show = (reason) => {
    explorer.overlay(reason);
    words.replaceChildren(...reason.sentences.map((each) => html("p", {}, each)), note(reason.key));
  };
  show(panels[0]);
  const buttons = panels.map((each) => html("button", { click: () => show(each) }, each.caption));
  return [
    !complete && unfinished(explorer.refresh),
    explorer.diagram.plan.grid === "columns" && note("X is Red, and O is Yellow."),
    panels.length > 1 && html("div", { class: "row" }, ...buttons),
    words,
  ];
}
