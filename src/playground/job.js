// The one request that the user is waiting for. Starting another, or changing the puzzle,
// cancels it, so a late reply never lands on a puzzle that it was not meant for.

/** @import { Exchange } from "./types.js" */
import { post } from "./api.js";
import { inspect } from "./inspector.js";
import { say } from "./status.js";

const QUIET_MS = 200; // Most replies come before a spinner would be worth showing.

/** @type {AbortController | undefined} */
let running;

export const isBusy = () => running !== undefined;

export function cancelJob() {
  running?.abort();
  running = undefined;
}

/**
 * @template Reply
 * @param {string} title what the user is waiting for
 * @param {string} endpoint
 * @param {object} request
 * @returns {Promise<Exchange<Reply> | null>} null if cancelled
 */
export async function runJob(title, endpoint, request) {
  cancelJob();
  running = new AbortController();
  const { signal } = running;
  const timer = setTimeout(() => signal.aborted || showRunning(title), QUIET_MS);
  /** @type {Exchange<Reply> | null} */
  const exchange = await post(endpoint, request, signal);
  clearTimeout(timer);
  if (!exchange) return null;
  running = undefined;
  inspect(exchange);
  return exchange;
}

/** @param {string} title */
function showRunning(title) {
  say("busy", title, "This one is hard. The server stops at its time limit.", {
    label: "Cancel",
    run() {
      cancelJob();
      say("info", "Cancelled", "The server has stopped searching.");
    },
  });
}
