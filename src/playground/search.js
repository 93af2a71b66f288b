// Solve and Hint: the one search that the user is waiting for.

/** @import { Message, Move, State } from "./types.js" */
import { remember, retry, solveCall, withLimit } from "./answers.js";
import { post } from "./api.js";
import { adopt, costOf, isPosed, play, position } from "./game.js";
import { readTyped } from "./garage-fields.js";
import { pause, resume } from "./player.js";
import { explain } from "./problems.js";
import { amend, notify, rules, state } from "./store.js";
import { count, shorten } from "./words.js";

export const LONGER_MS = 60_000;
const QUIET_MS = 200; // Most replies come before a spinner would be worth showing.

/** @type {{controller: AbortController, about: State, isShown?: boolean} | undefined} */
let running;

/** @param {number} [limit] milliseconds, if not the server's default */
export async function solve(limit) {
  const found = await search(limit, () => solve(LONGER_MS));
  if (!found) return;
  adopt(found.moves);
  resume();
}

/**
 * Unlike /hint, which weighs every move, a solution stops at the first that is proven best.
 * @param {number} [limit]
 */
export async function hint(limit) {
  const found = await search(limit, () => hint(LONGER_MS));
  if (!found?.moves.length) return;
  const [move, ...rest] = found.moves;
  const left = count(costOf(rest), rules.unit(state.puzzle));
  const unproven = `That leaves at most ${left}. There may be a shorter way.`;
  amend({ helped: true });
  notify({
    tone: "info",
    title: `Move ${shorten(move.car, 30)} ${rules.describe(state.puzzle, move)}`,
    detail: rest.length === 0 ? "That wins." : found.isProven ? `That leaves ${left}.` : unproven,
    hint: move,
    offer: { label: "Do it", run: () => play([move]) },
  });
}

/** Stops a search that is about another state than the one shown, and says so. */
export function dropStaleSearch() {
  if (!running || running.about === state) return;
  const { isShown } = running;
  stop();
  if (isShown) notify(stopped("The puzzle on the page has changed."));
}

/**
 * Searches from the position shown. Without a solution, the page is left saying why.
 * @param {number | undefined} limit
 * @param {() => void} tryLonger
 * @returns {Promise<{moves: Move[], isProven: boolean} | undefined>}
 */
async function search(limit, tryLonger) {
  stop();
  pause();
  const { typed, isUnread } = state;
  if (isUnread) await readTyped();
  // While the fields were read, the user may have gone on to another puzzle.
  if (state.typed !== typed || !isPosed()) return undefined;
  retry();
  amend({ mode: "play", played: rules.isSolved(position()) ? 0 : state.played });
  const here = position();
  const call = solveCall(here);
  const job = (running = { controller: new AbortController(), about: state });
  setTimeout(() => running === job && showRunning(limit), QUIET_MS);
  const result = await post(withLimit(call, limit), job.controller.signal);
  if (!result) return undefined;
  running = undefined;
  remember(call, result);
  const { actions } = result.reply?.best ?? result.reply ?? {};
  if (actions) return { moves: rules.readActions(here, actions), isProven: !result.reply.best };
  const canWait = !limit && result.reply?.limit === "time";
  const offer = canWait ? { label: "Try a minute", run: tryLonger } : undefined;
  notify({ ...explain(result, rules.unit(here)), offer });
  return undefined;
}

/** @param {number} [limit] */
function showRunning(limit) {
  if (running) running.isShown = true;
  notify({
    tone: "busy",
    title: "Searching…",
    detail: `The server has up to ${limit ? "a minute" : "ten seconds"} to answer.`,
    offer: {
      label: "Cancel",
      run() {
        stop();
        notify(stopped("Nothing has changed."));
      },
    },
  });
}

function stop() {
  running?.controller.abort();
  running = undefined;
}

/**
 * @param {string} detail
 * @returns {Message}
 */
const stopped = (detail) => ({ tone: "info", title: "Search cancelled", detail });
