// Asks quietly, on a short leash, how hard a lot is and how far the player is from solving it.

/** @import { Analysis, Answer, Exchange, Lot, Slide, Solution } from "./types.js" */
import { post } from "./api.js";
import { clearChart, drawChart, markDistance } from "./chart.js";
import { byId } from "./dom.js";
import { requestFor } from "./lot-request.js";
import { figure } from "./words.js";

const LIMIT = { time_limit_ms: 1500 };

const TOO_MANY = "There are too many positions to count.";

/**
 * The fewest moves from the start, once proven.
 * @type {number | undefined}
 */
export let optimum;
/** @type {Lot} */
let here;
let surveying = new AbortController();
let locating = new AbortController();

export function stopSurvey() {
  surveying.abort();
  locating.abort();
  optimum = undefined;
  showOptimum("–");
  clearChart("Only a puzzle with a solution has a chart.");
}

/**
 * @param {Lot} lot
 * @returns {Promise<Exchange<Answer<Solution<Slide>>> | null>} null if the lot has changed since
 */
export async function survey(lot) {
  stopSurvey();
  surveying = new AbortController();
  here = lot;
  showOptimum("…");
  clearChart("Counting positions…");
  const exchange = await quickSolve(lot, surveying.signal);
  const reply = exchange?.reply;
  if (reply?.status === "solved") {
    setOptimum(reply.moves);
    locate(here, here === lot ? reply.moves : undefined);
    analyze(lot, surveying.signal);
  } else if (reply?.status === "limit_reached") {
    if (optimum === undefined) showOptimum(`${reply.lower_bound}+`);
    clearChart(TOO_MANY);
  } else if (exchange) {
    stopSurvey();
    if (reply) showOptimum("none");
  }
  return exchange;
}

/** @param {number} moves */
export function setOptimum(moves) {
  optimum = moves;
  showOptimum(figure(moves));
}

/**
 * Marks on the chart how far this position is from solved.
 * @param {Lot} lot
 * @param {number} [distance] if it is known already
 */
export async function locate(lot, distance) {
  here = lot;
  locating.abort();
  if (distance !== undefined) return markDistance(distance);
  if (optimum === undefined) return;
  locating = new AbortController();
  const reply = (await quickSolve(lot, locating.signal))?.reply;
  if (reply?.status === "solved") markDistance(reply.moves);
}

/**
 * @param {Lot} lot
 * @param {AbortSignal} signal
 * @returns {Promise<Exchange<Answer<Solution<Slide>>> | null>}
 */
function quickSolve(lot, signal) {
  return post("solve", { ...requestFor(lot), states: false, ...LIMIT }, signal);
}

/**
 * @param {Lot} lot
 * @param {AbortSignal} signal
 */
async function analyze(lot, signal) {
  /** @type {Exchange<Answer<Analysis>> | null} */
  const exchange = await post("analyze", { ...requestFor(lot), ...LIMIT }, signal);
  if (exchange?.reply?.status === "solved") drawChart(exchange.reply);
  else if (exchange) clearChart(exchange.problem?.detail ?? TOO_MANY);
}

/** @param {string} text */
function showOptimum(text) {
  byId("optimum", HTMLElement).textContent = text;
}
