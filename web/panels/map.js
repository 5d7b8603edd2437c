// The panel with the result of every first move.
import { board } from "../board.js";
import { click, playable, resultsByPlace } from "../clicks.js";
import { html } from "../dom.js";
import { go } from "../navigation.js";
import { failureBar, provenMoves, searchBar } from "../progress.js";
import { fetched } from "../requests.js";
import { signsOf } from "../stage.js";
import { state, update } from "../state.js";
import { verdictOf } from "../verdicts.js";
import { grouped, resultText, sideName } from "../words.js";

/**
 * @param {Diagram} start
 * @param {Verdict} verdict
 */
function summary(start, verdict) {
  const results = verdict.results ?? [];
  const wins = results.filter(({ winner }) => winner === start.to_move).length;
  const count = `${grouped(wins)} of ${grouped(results.length)} first moves`;
  const side = sideName(start, start.to_move);
  const folded = resultsByPlace(start, verdict, []).size > results.length;
  const how = folded ? ", with symmetric moves counted once" : "";
  return `${resultText(start, verdict)}. Proven to win for ${side}: ${count}${how}.`;
}

/** @type {Panel} */
export function mapPanel({ game }) {
  /** @type {Asked<Diagram>} */
  const drawing = fetched("diagram", { game, moves: "" });
  const start = drawing.answer;
  if (!start) return [failureBar(drawing)];
  const request = verdictOf(start);
  const picked = state.here.pickedOnMap ?? [];
  /** @param {number} place */
  const pick = (place) => {
    const made = click(start, picked, place);
    if (typeof made === "string") go({ game, moves: made });
    else update(state.here, { pickedOnMap: made });
  };
  const signs = signsOf(start, request.answer, picked);
  const view = { id: "map", name: "First moves", signs, picked, pick };
  return [
    html("p", {}, request.answer ? summary(start, request.answer) : "Solving…"),
    board(start, { ...view, playable: playable(start, picked) }),
    searchBar(request, provenMoves(request.answer)),
  ];
}
