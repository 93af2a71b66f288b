// What the server has said, filed under the question. The page looks up the answers for the state
// that it shows, so a late reply can never be taken for an answer about something else.

/** @import { Call, Result } from "./types.js" */
import { post } from "./api.js";
import { memo } from "./memo.js";
import { refresh, rules } from "./store.js";

const MOST_KEPT = 100;
const QUIET_LIMIT_MS = 1500; // for what the page asks of its own accord
const SETTLE_MS = 100; // Keys and playback change the question faster than is worth asking.

/** @type {Map<string, Result>} */
const answers = new Map();
/** @type {Map<string, AbortController>} */
const asking = new Map();

/** @type {(call: Call) => string} */
const keyOf = memo(JSON.stringify);

/** @param {Call} call */
export function answerTo(call) {
  const key = keyOf(call);
  const result = answers.get(key);
  // The map is in order of last use, so what the page still shows is not forgotten.
  if (result && answers.delete(key)) answers.set(key, result);
  return result;
}

/** @type {(puzzle: object) => Call} */
export const solveCall = memo((puzzle) => {
  return { endpoint: rules.endpoint, request: { ...rules.request(puzzle), states: false } };
});

/**
 * @param {object} puzzle
 * @returns {Call}
 */
export const analyzeCall = (puzzle) => ({ endpoint: "analyze", request: rules.request(puzzle) });

/**
 * @param {Call} call
 * @param {number} [limit] milliseconds, if not the server's default
 * @returns {Call}
 */
export function withLimit(call, limit) {
  return limit ? { ...call, request: { ...Object(call.request), time_limit_ms: limit } } : call;
}

/**
 * Whether asking again would bring the same answer.
 * @param {Result} result
 */
function isFinal({ reply, problem }) {
  return problem ? !isPassing(problem) : reply.status !== "limit_reached";
}

/** @param {{code: string}} problem */
export const isPassing = ({ code }) => code === "unreachable" || code === "overloaded";

/**
 * @param {Call} call
 * @param {Result} result
 */
export function remember(call, result) {
  const key = keyOf(call);
  const known = answers.get(key);
  if (known?.reply && (result.problem || (isFinal(known) && !isFinal(result)))) return;
  answers.set(key, result);
  if (answers.size > MOST_KEPT) answers.delete([...answers.keys()][0]);
}

/** Has the page ask again what the server was not there to answer. */
export function retry() {
  for (const [key, { problem }] of answers) if (problem && isPassing(problem)) answers.delete(key);
  refresh();
}

/**
 * Fetches in the background what is missing of these answers, and stops asking for any others.
 * @param {Call[]} calls
 */
export function want(calls) {
  const wanted = new Map(calls.map((call) => [keyOf(call), call]));
  for (const [key, controller] of asking) {
    if (wanted.has(key)) continue;
    controller.abort();
    asking.delete(key);
  }
  for (const [key, call] of wanted) {
    if (answers.has(key) || asking.has(key)) continue;
    const controller = new AbortController();
    asking.set(key, controller);
    setTimeout(async () => {
      const result = await post(withLimit(call, QUIET_LIMIT_MS), controller.signal);
      if (!result) return;
      asking.delete(key);
      remember(call, result);
      refresh();
    }, SETTLE_MS);
  }
}

/**
 * The cost of a shortest solution, if the server has proven it.
 * @param {object} puzzle
 * @returns {number | undefined}
 */
export function optimumOf(puzzle) {
  const reply = answerTo(solveCall(puzzle))?.reply;
  if (reply?.status !== "solved") return undefined;
  return rules.unit(puzzle) === "step" ? reply.steps : reply.moves;
}
