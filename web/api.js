// Calls the server that served the page.

/** A call that got no answer. Its status is 0 if the server could not be reached. */
export class Failure extends Error {
  /**
   * @param {string} sentence
   * @param {number} status
   */
  constructor(sentence, status) {
    super(sentence);
    this.status = status;
  }
}

/**
 * Throws a Failure, with the server's own sentence if it gave one.
 * @param {string} route
 * @param {Query} parameters
 * @param {AbortSignal} signal
 * @param {Blob | string} [body]
 * @returns {Promise<any>}
 */
export async function call(route, parameters, signal, body) {
  const query = new URLSearchParams(Object.entries(parameters).map(([k, v]) => [k, String(v)]));
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`api/${route}?${query}`, { method, body, signal }).catch(() => {});
  const answer = await response?.json().catch(() => {});
  if (!response || !answer) throw new Failure("the server does not answer", 0);
  if (!response.ok) throw new Failure(answer.error, response.status);
  return answer;
}

/**
 * The server reads moves with spaces between them in every game.
 * @param {string} moves
 * @param {string[]} more
 */
export const joined = (moves, ...more) => [moves, ...more].join(" ").trim();
