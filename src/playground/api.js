// The page's whole client for the API. Start here to write your own.

/** @import { Exchange, Problem } from "./types.js" */

/**
 * @param {string} endpoint such as "solve", or "parse?target=A"
 * @param {object | string} request JSON, or board text
 */
export function prepare(endpoint, request) {
  const url = new URL(`../${endpoint}`, import.meta.url).href;
  return { url, body: typeof request === "string" ? request : JSON.stringify(request) };
}

/**
 * Posts a request. A refusal and a failed connection both come back as a `problem`.
 * Null means that the caller aborted, which also stops the search on the server.
 * @template Reply
 * @param {string} endpoint
 * @param {object | string} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Exchange<Reply> | null>}
 */
export async function post(endpoint, request, signal) {
  const { url, body } = prepare(endpoint, request);
  try {
    const response = await fetch(url, { method: "POST", body, signal });
    const text = await response.text();
    signal?.throwIfAborted();
    const exchange = { url, body, text, milliseconds: solveTime(response.headers) };
    const json = JSON.parse(text);
    return response.ok ? { ...exchange, reply: json } : { ...exchange, problem: json };
  } catch {
    return signal?.aborted ? null : { url, body, text: "", milliseconds: 0, problem: UNREACHABLE };
  }
}

/** @type {Problem} */
const UNREACHABLE = {
  code: "unreachable",
  title: "The server did not answer",
  detail: "Check that it is running and that you are online, then try again.",
};

/** @param {Headers} headers */
function solveTime(headers) {
  return Number(headers.get("Server-Timing")?.match(/solve;dur=([\d.]+)/)?.[1] ?? 0);
}
