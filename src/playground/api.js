// The page's whole client for the API. Start here to write your own.

/** @import { Call, Problem, Result } from "./types.js" */

const DEFAULT_LIMIT_MS = 10_000; // the server's
const GRACE_MS = 5_000; // A server that is this far past the time limit is not going to answer.
const LONGEST_ARGUMENT = 30_000; // characters; Linux takes 128 KiB

/** @type {Problem} */
const UNREACHABLE = {
  code: "unreachable",
  title: "The server did not answer",
  detail: "Check that it is running and that you are online.",
};

/** @param {Call} call such as "solve" with JSON, or "parse?target=A" with a board's text */
function prepare({ endpoint, request }) {
  const url = new URL(`../${endpoint}`, import.meta.url).href;
  return { url, body: typeof request === "string" ? request : JSON.stringify(request) };
}

/**
 * A refusal, a failed connection and a time-out all come back as a `problem`.
 * Null means that the caller aborted, which also stops the search on the server.
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<Result | null>}
 */
export async function post(call, signal = new AbortController().signal) {
  const { url, body } = prepare(call);
  const limit = Object(call.request).time_limit_ms ?? DEFAULT_LIMIT_MS;
  const connection = new AbortController();
  const timer = setTimeout(() => connection.abort(), limit + GRACE_MS);
  signal.addEventListener("abort", () => connection.abort());
  try {
    signal.throwIfAborted();
    const response = await fetch(url, { method: "POST", body, signal: connection.signal });
    const text = await response.text();
    signal.throwIfAborted();
    const result = { text, milliseconds: solveTime(response.headers) };
    if (!response.headers.get("Content-Type")?.includes("json") && response.ok) {
      return { ...result, reply: text };
    }
    const json = JSON.parse(text, /\d{16}/.test(text) ? keepDigits : undefined);
    if (response.ok) return { ...result, reply: json };
    return { ...result, problem: json.detail ? json : UNREACHABLE };
  } catch {
    return signal.aborted ? null : { text: "", milliseconds: 0, problem: UNREACHABLE };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The API's integers have 64 bits. Those that JavaScript would round are read as strings.
 * @param {string} _
 * @param {unknown} value
 * @param {{source?: string}} [context]
 */
function keepDigits(_, value, context) {
  const isRounded = Number.isInteger(value) && !Number.isSafeInteger(value);
  return isRounded ? (context?.source ?? value) : value;
}

/** @param {Headers} headers */
function solveTime(headers) {
  return Number(headers.get("Server-Timing")?.match(/solve;dur=([\d.]+)/)?.[1] ?? 0);
}

/**
 * The call as a command for any POSIX shell.
 * @param {Call} call
 */
export function curl(call) {
  const { url, body } = prepare(call);
  return body.length > LONGEST_ARGUMENT
    ? `printf %s ${quote(body)} | curl ${quote(url)} --data-binary @-`
    : `curl ${quote(url)} \\\n  -d ${quote(body)}`;
}

/**
 * Between single quotes, a shell gives a meaning to nothing but the quote itself.
 * @param {string} text
 */
function quote(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
