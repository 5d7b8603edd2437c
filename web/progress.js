// Shows how a search is getting on, with a button to stop it or to let it go on.
import { button, html } from "./dom.js";
import { state } from "./state.js";
import { capitalised, counted, duration } from "./words.js";

/**
 * @param {Asked<unknown>} request
 * @param {string} words
 * @param {Child} action
 * @param {Share} [share]
 */
export function busyBar(request, words, action, share) {
  const { nodes, seconds, slices } = request;
  const cost = slices > 0 && ` · ${counted(nodes, "node")} in ${duration(seconds)}`;
  /** @type {Attributes} */
  const amount = share?.done ? { value: share.done, max: share.total } : {};
  return html(
    "div",
    { class: "search busy" },
    html("div", {}, words, cost, html("progress", { "aria-label": words, ...amount })),
    action,
  );
}

/** @type {(words: string, action?: Child) => HTMLElement} */
const restingBar = (words, action) =>
  html("div", { class: "search" }, html("div", {}, words), action);

/** @param {Asked<unknown>} request */
export function failureBar(request) {
  const again = button("Try again", () => request.resume());
  return request.failure && restingBar(`${capitalised(request.failure.message)}.`, again);
}

/**
 * Nothing, once the answer is complete.
 * @param {Asked<{complete: boolean}>} request
 * @param {Share} [share]
 */
export function searchBar(request, share) {
  const count = share ? `: ${share.done} of ${share.total} ${share.things}` : "";
  const stop = button("Stop", () => request.stop());
  if (request.busy) return busyBar(request, `Searching${count}`, stop, share);
  if (request.failure) return failureBar(request);
  const resume = button("Search on", () => request.resume());
  if (request.answer?.complete) return undefined;
  if (request.stopped) return restingBar(`The search is stopped${count}.`, resume);
  const why = state.offer?.search_seconds
    ? "A search finds no more"
    : "This server does not search";
  return restingBar(`${why}${count}.`);
}

/**
 * How many of a position's moves are proven.
 * @param {Verdict | undefined} verdict
 * @returns {Share | undefined}
 */
export function provenMoves(verdict) {
  const results = verdict?.results;
  if (!results?.length) return undefined;
  const total = results.length;
  const done = results.filter(({ winner }) => winner !== "unknown").length;
  if (done < total) return { done, total, things: "moves proven" };
  const scored = results.filter(({ score }) => score !== undefined).length;
  return { done: scored, total, things: "scores proven" };
}
