// Calls the server that served the page.

/**
 * Throws the server's own sentence if it refuses.
 * @param {string} route
 * @param {Record<string, string | number | boolean>} parameters
 * @param {AbortSignal} [signal]
 * @param {Blob | string} [body]
 * @returns {Promise<any>}
 */
export async function call(route, parameters, signal, body) {
  const query = new URLSearchParams(Object.entries(parameters).map(([k, v]) => [k, String(v)]));
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`api/${route}?${query}`, { method, body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("the server does not answer");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/**
 * The server reads moves with spaces between them in every game.
 * @param {string} moves
 * @param {string[]} more
 */
export const joined = (moves, ...more) => [moves, ...more].join(" ").trim();
