// The live view of the store's last run.
import { call } from "./api.js";
import { html, note, table } from "./dom.js";

/** @param {number} count */
const grouped = (count) => Math.round(count).toLocaleString("en");

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${grouped(seconds / 3600)} h`;
}

/** @param {Run} run */
function report(run) {
  const { least_seconds_left: least, most_seconds_left: most } = run;
  const left =
    least === undefined || most === undefined ? "" : `${duration(least)} to ${duration(most)}`;
  const total = run.asked === undefined ? "" : ` of ${grouped(run.asked)}`;
  const facts = [
    ["State", `${run.state} after ${duration(run.seconds)}`],
    ["At", run.stage],
    ["Answered", grouped(run.answered) + total],
    ["Proven", `${grouped(run.facts)} facts from ${grouped(run.nodes)} nodes`],
    ["Rate", `${grouped(run.nodes_per_second)} nodes a second`],
    ["Left", left],
  ].filter(([, value]) => value);
  const workers = run.workers.map(({ rank, host, state, threads, load }) => [
    `${rank}`,
    host,
    state,
    `${threads}`,
    `${Math.round(100 * load)}%`,
  ]);
  return [
    html("h2", {}, run.task),
    html("progress", total ? { max: run.asked || 1, value: run.answered } : {}),
    html(
      "dl",
      {},
      ...facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
    ),
    table(["Rank", "Host", "State", "Threads", "Load"], workers),
  ];
}

/** @param {Explorer} explorer */
export async function runPanel({ signal }) {
  const view = html("div");
  const look = async () => {
    try {
      /** @type {{last_run?: Run}} */
      const { last_run: run } = await call("status", {}, signal);
      view.replaceChildren(...(run ? report(run) : [note("No run has written to the store yet.")]));
    } catch (error) {
      view.replaceChildren(note(String(error)));
    }
    if (!signal.aborted) setTimeout(look, 1000);
  };
  await look();
  return [view];
}
