// The message beside the puzzle: what to do next, or what came of a request, in plain words.

/** @import { Answer, Exchange, Problem } from "./types.js" */
import { byId, html } from "./dom.js";
import { count, figure } from "./words.js";

/** @typedef {"info" | "good" | "warning" | "bad" | "busy"} Tone */
/** @typedef {{label: string, run: () => void}} Offer a button beside the message */

/** @type {Record<string, string>} */
const TITLES = {
  empty_body: "There is no board here",
  malformed_json: "That JSON is broken",
  invalid_board: "That board cannot be read",
  no_target: "Which car has to get out?",
  ambiguous_target: "Which car has to get out?",
  invalid_exit: "The way out is not in the target’s lane",
  garage_mismatch: "The start and the goal do not match",
  too_large: "That puzzle is too large",
  body_too_large: "That puzzle is too large",
  overloaded: "The server is busy",
};

/** @param {Problem} problem */
export const titleOf = (problem) => TITLES[problem.code] ?? problem.title;

/**
 * @param {Tone} tone
 * @param {string} title
 * @param {string} detail
 * @param {Offer} [offer]
 */
export function say(tone, title, detail, offer) {
  const box = byId("status", HTMLElement);
  const message = byId("message", HTMLElement);
  const button = byId("offer", HTMLButtonElement);
  box.dataset.tone = tone;
  if (message.textContent !== title + detail) {
    message.replaceChildren(html("strong", {}, title), html("p", {}, detail));
  }
  if (!offer && document.activeElement === button) box.focus();
  button.hidden = !offer;
  button.textContent = offer?.label ?? "";
  button.onclick = offer?.run ?? null;
}

/**
 * @param {Exchange<Answer<{moves: number}>>} exchange
 * @param {{midGame?: boolean, retry?: Offer}} [context] `retry` is offered if time ran out
 */
export function explain({ reply, problem, milliseconds }, { midGame, retry } = {}) {
  if (problem) {
    say("bad", titleOf(problem), problem.detail);
  } else if (reply.status === "unsolvable") {
    say("bad", "There is no solution", reply.reason);
  } else if (reply.status === "solved") {
    const time = figure(Number(milliseconds.toPrecision(2)));
    const title = `Solved in ${count(reply.moves, "move")}${midGame ? " from here" : ""}`;
    say("good", title, `No solution is shorter. The search took ${time}\u00a0ms.`);
  } else {
    const { limit, lower_bound: least, best } = reply;
    const known = best
      ? `It found a solution of ${count(best.moves, "move")}, which may not be the shortest.`
      : "There may be a solution, or there may be none.";
    const bound = least ? ` None has fewer than ${count(least, "move")}.` : "";
    say(
      "warning",
      `The search ran out of ${limit}`,
      known + bound,
      limit === "time" ? retry : undefined,
    );
  }
}
