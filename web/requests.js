// The requests that the page has under way. Each is known by a key that names its position, so an
// answer can only ever show for the position that asked it. A request starts when a drawing of the
// page first needs it, and is called off by the first drawing that does not.
import { call, Failure } from "./api.js";
import { changed, state } from "./state.js";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
/** A search is asked for in slices that double, so that what it proves shows as it goes. */
const FIRST_SLICE_SECONDS = 0.5;
const LONGEST_SLICE_SECONDS = 4;

/** @template T */
export class Request {
  /** @type {T | undefined} The latest. */
  answer;
  busy = false;
  /** Whether it was ended while more time could still have helped. */
  stopped = false;
  /** Whether the user has asked it to go on. */
  resumed = false;
  /** @type {Failure | undefined} Why it has ended with no answer. */
  failure;
  /** @type {Failure | undefined} Why it is trying again. */
  trouble;
  slices = 0;
  nodes = 0;
  seconds = 0;
  /** @type {(request: any, signal: AbortSignal) => Promise<void>} */
  #job;
  #work = new AbortController();

  /** @param {(request: Request<T>, signal: AbortSignal) => Promise<void>} job */
  constructor(job) {
    this.#job = job;
    this.#start();
  }

  async #start() {
    this.#work = new AbortController();
    const { signal } = this.#work;
    Object.assign(this, { busy: true, stopped: false, failure: undefined });
    try {
      await this.#job(this, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Failure)) throw error;
      this.failure = error;
    }
    if (signal.aborted) return;
    Object.assign(this, { busy: false, trouble: undefined });
    changed();
  }

  abort() {
    this.#work.abort();
    Object.assign(this, { busy: false, stopped: true, trouble: undefined });
  }

  stop() {
    this.abort();
    changed();
  }

  resume() {
    this.resumed = true;
    this.#start();
    changed();
  }

  /** @param {T} answer */
  show(answer) {
    this.answer = answer;
    changed();
  }

  /**
   * Tries again for as long as the server is away or busy, and twice after a fault of its own.
   * @param {string} route
   * @param {Query} parameters
   * @param {AbortSignal} signal
   * @param {Blob | string} [body]
   * @returns {Promise<T>}
   */
  async call(route, parameters, signal, body) {
    for (let tries = 0; ; ++tries) {
      try {
        const answer = await call(route, parameters, signal, body);
        signal.throwIfAborted();
        this.trouble = undefined;
        return answer;
      } catch (error) {
        if (signal.aborted || !(error instanceof Failure)) throw error;
        const passes = [0, 429, 503].includes(error.status) || (error.status >= 500 && tries < 2);
        if (!passes) throw error;
        this.trouble = error;
        changed();
        await pause(Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** tries));
      }
    }
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {Map<string, Request<any>>} */
const requests = new Map();
/** @type {Set<string>} */
const needed = new Set();

/**
 * @template T
 * @param {unknown[]} parts All that the answer depends on.
 * @param {(request: Request<T>, signal: AbortSignal) => Promise<void>} job
 * @returns {Request<T>}
 */
export function need(parts, job) {
  const key = JSON.stringify(parts);
  const request = requests.get(key) ?? new Request(job);
  requests.set(key, request);
  needed.add(key);
  return request;
}

/** Calls off the requests that have not been needed since the last call. */
export function dropUnneeded() {
  for (const [key, request] of requests) {
    if (needed.has(key)) continue;
    request.abort();
    requests.delete(key);
  }
  needed.clear();
}

export const firstTrouble = () =>
  [...needed].map((key) => requests.get(key)?.trouble).find(Boolean);

/**
 * An answer that takes no search.
 * @template T
 * @param {string} route
 * @param {Query} parameters
 * @param {Upload} [upload]
 * @returns {Request<T>}
 */
export function fetched(route, parameters, upload) {
  return need([route, parameters, upload?.id], async (request, signal) =>
    request.show(await request.call(route, parameters, signal, upload?.bytes)),
  );
}

/**
 * An answer that is fetched again and again.
 * @template T
 * @param {string} route
 * @param {Query} parameters
 * @param {number} milliseconds
 * @returns {Request<T>}
 */
export function watched(route, parameters, milliseconds) {
  return need([route, parameters], async (request, signal) => {
    for (; ; await pause(milliseconds)) request.show(await request.call(route, parameters, signal));
  });
}

/**
 * An answer that grows as the server searches, until it is done or more time cannot help.
 * @template {Cost} T
 * @param {string} route
 * @param {Query} parameters
 * @param {Search<T>} search
 * @returns {Request<T>}
 */
export function searched(route, parameters, search) {
  const { done, patience = Infinity, lookFirst, more, merge, upload } = search;
  return need([route, parameters, upload?.id], async (request, signal) => {
    /** @param {Query} slice */
    const ask = async (slice) => {
      const answer = await request.call(route, { ...parameters, ...slice }, signal, upload?.bytes);
      request.show(merge ? merge(answer, request.answer) : answer);
      return answer;
    };
    if (lookFirst && done(await ask({ seconds: 0 }))) return;
    for (;;) {
      const seconds = Math.min(
        FIRST_SLICE_SECONDS * 2 ** request.slices,
        LONGEST_SLICE_SECONDS,
        state.offer?.search_seconds ?? 0,
      );
      const answer = await ask({ seconds, ...more?.(request.slices) });
      request.slices += 1;
      request.nodes += answer.nodes;
      request.seconds += answer.seconds;
      changed();
      // A server that has left time unused has found all that it can.
      if (done(answer) || seconds === 0 || answer.seconds < seconds) return;
      if (request.slices >= patience && !request.resumed) return request.stop();
    }
  });
}
