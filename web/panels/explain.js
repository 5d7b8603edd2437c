// The panel that gives the reason for the position's value, which is also drawn on the board.
import { button, html, note, row } from "../dom.js";
import { searchBar } from "../progress.js";
import { searched } from "../requests.js";
import { state, update } from "../state.js";
import { sideName } from "../words.js";

/** @param {Diagram} diagram */
function explanation({ game, moves }) {
  /** @type {Search<Explanation>} */
  const search = { done: ({ complete }) => complete, patience: 8 };
  return searched("explain", { game, moves }, search);
}

/** @param {Diagram} diagram */
export function reasonShown(diagram) {
  if (state.tab !== "Explain" || !diagram.traits.explains) return undefined;
  const reasons = explanation(diagram).answer?.panels;
  return reasons?.[state.here.reason] ?? reasons?.[0];
}

/** @type {Panel} */
export function explainPanel(diagram) {
  if (!diagram.traits.explains)
    return [note(`There are no reasons in words for ${diagram.label}.`)];
  const request = explanation(diagram);
  const reasons = request.answer?.panels ?? [];
  const shown = reasonShown(diagram);
  /** @param {string} text It calls the sides X and O, which the board does not. */
  const named = (text) =>
    text.replace(/\b[XO]\b/g, (side) => sideName(diagram, side === "X" ? "first" : "second"));
  const buttons = reasons.map((each, reason) =>
    button(named(each.caption), () => update(state.here, { reason }), {
      "aria-pressed": `${each === shown}`,
    }),
  );
  return [
    searchBar(request),
    reasons.length > 1 && row(...buttons),
    html("div", {}, ...(shown?.sentences ?? []).map((each) => html("p", {}, named(each)))),
    shown && note(named(shown.key.replace(/^X is [^.]*\. /, ""))),
  ];
}
