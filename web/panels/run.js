// The panel that watches the store's last run.
import { html, note, table } from "../dom.js";
import { failureBar } from "../progress.js";
import { watched } from "../requests.js";
import { capitalised, counted, duration, grouped } from "../words.js";
import { outlineView } from "./outline.js";

/** @param {Run} run */
function answered({ answered, asked, more_to_ask }) {
  if (more_to_ask) return `${grouped(answered)} so far`;
  return grouped(answered) + (asked === undefined ? "" : ` of ${grouped(asked)}`);
}

/** @param {Run} run */
function facts(run) {
  const { least_seconds_left: least, most_seconds_left: most } = run;
  const running = run.state === "running";
  const left = least !== undefined && most !== undefined;
  const unknown = run.more_to_ask
    ? "The rest of the task"
    : run.unknown && counted(run.unknown, "position");
  const rows = [
    ["State", `${capitalised(run.state)} after ${duration(run.seconds)}`],
    ["At", run.stage],
    ["Answered", answered(run)],
    ["Still unknown", unknown],
    ["Proven", `${counted(run.facts, "fact")} from ${counted(run.nodes, "node")}`],
    ["Rate", running && `${grouped(run.nodes_per_second)} nodes a second`],
    ["Time left", left && `${duration(least)} to ${duration(most)}, by an estimate`],
  ];
  const cells = rows.flatMap(([name, value]) =>
    value ? [html("dt", {}, `${name}`), html("dd", {}, `${value}`)] : [],
  );
  return html("dl", {}, ...cells);
}

/** @param {Run} run */
function ranks({ workers }) {
  const rows = workers.map(({ rank, host, state, threads, load }) => [
    `${rank}`,
    host,
    state,
    `${threads}`,
    state === "working" &&
      html("span", {}, html("meter", { value: load }), ` ${Math.round(100 * load)}%`),
  ]);
  return table(["Rank", "Host", "State", "Threads", "Load"], rows);
}

/** @type {Panel} */
export function runPanel() {
  /** @type {Asked<Status>} */
  const request = watched("status", {}, 1000);
  const run = request.answer?.last_run;
  if (!run)
    return [failureBar(request), request.answer && note("No run has written to the store yet.")];
  /** @type {Asked<Outline>} */
  const outline = watched("outline", {}, 1000);
  const parts = outline.answer?.parts.length ? outlineView(outline.answer) : [];
  return [
    failureBar(request) ?? failureBar(outline),
    html("h2", {}, run.task),
    facts(run),
    html("div", {}, ...parts),
    ranks(run),
  ];
}
