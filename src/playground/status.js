// The counts and the message beside the puzzle, worked out afresh from the state and the answers.

/** @import { Message, Result } from "./types.js" */
import { answerTo, isPassing, optimumOf, retry, solveCall } from "./answers.js";
import { byId, drawMessage, setText } from "./dom.js";
import { costOf, isPosed, position, restart } from "./game.js";
import { matched } from "./garage-edits.js";
import { typingMessage } from "./garage-fields.js";
import { explain, lowerBound } from "./problems.js";
import { LONGER_MS, solve } from "./search.js";
import { amend, edit, kind, notice, rules, state } from "./store.js";
import { count, figure } from "./words.js";

/**
 * @param {Message} guide what to say in Draw, if nothing is wrong
 * @returns {Message} the one shown
 */
export function showStatus(guide) {
  const isWhole = isPosed();
  const result = isWhole ? answerTo(solveCall(state.puzzle)) : undefined;
  setText("unit", rules.unit(state.puzzle) === "step" ? "Steps" : "Moves");
  setText("played", figure(costOf(state.moves.slice(0, state.played))));
  setText("optimum", isWhole ? shortest(result) : "–");
  const message =
    notice ??
    typingMessage() ??
    flaw(guide) ??
    (state.mode === "play" ? progress(result) : undefined) ??
    trouble(result) ??
    (state.mode === "play" ? rules.task(position()) : guide);
  show(message);
  return message;
}

/** @param {Result} [result] */
function shortest(result) {
  if (!result) return "…";
  const optimum = optimumOf(state.puzzle);
  if (optimum !== undefined) return figure(optimum);
  if (result.reply?.status === "unsolvable") return "none";
  return result.reply?.lower_bound ? `${figure(result.reply.lower_bound)}+` : "?";
}

/**
 * A drawing with no cars yet is not wrong, so the guide stays.
 * @param {Message} guide
 */
function flaw(guide) {
  const message = rules.flaw(state.puzzle);
  if (!message) return undefined;
  if (kind === "garage" && !state.puzzle.retrieve) {
    return { ...message, offer: { label: "Fit the goal", run: () => edit(matched(state.puzzle)) } };
  }
  if (state.mode === "draw") return rules.ids(state.puzzle).length === 0 ? guide : message;
  return { ...message, offer: { label: "Draw", run: () => amend({ mode: "draw" }) } };
}

/**
 * @param {Result} [result]
 * @returns {Message | undefined}
 */
function trouble(result) {
  if (!result || (result.reply && result.reply.status !== "unsolvable")) return undefined;
  const message = explain(result, rules.unit(state.puzzle));
  const canRetry = result.problem && isPassing(result.problem);
  return canRetry ? { ...message, offer: { label: "Try again", run: retry } } : message;
}

/**
 * Speaks of the whole list of moves, from the start, so it holds wherever the playback stands.
 * @param {Result} [result]
 * @returns {Message | undefined}
 */
function progress(result) {
  const { puzzle, moves, played, solverFrom, helped } = state;
  if (rules.isSolved(puzzle)) {
    return { tone: "good", title: "Nothing to do", detail: "This puzzle starts out solved." };
  }
  const end = solverFrom === undefined ? played : moves.length;
  if (!rules.isSolved(position(end))) return undefined;

  const unit = rules.unit(puzzle);
  const total = costOf(moves.slice(0, end));
  const least = result?.reply?.lower_bound;
  const optimum = optimumOf(state.puzzle) ?? (total === least ? total : undefined);
  const title = `Solved in ${count(total, unit)}`;
  if (total === optimum) {
    const time = figure(Number(result?.milliseconds.toPrecision(2)));
    const took = solverFrom === 0 ? ` The search took ${time}\u00a0ms.` : "";
    const praise = solverFrom === 0 ? "" : helped ? ", with help" : ". Perfect!";
    return { tone: "good", title: title + praise, detail: `No solution is shorter.${took}` };
  }
  if (optimum !== undefined) {
    const detail = `From the start, it can be done in ${figure(optimum)}.`;
    const own = solverFrom ? ", counting yours" : "";
    return {
      tone: "good",
      title: title + own,
      detail,
      offer: { label: "Try again", run: restart },
    };
  }
  const detail = `That is not proven to be the shortest.${lowerBound(least, unit)}`;
  const run = () => {
    amend({ played: 0 });
    solve(LONGER_MS);
  };
  const offer = result?.reply?.limit === "time" ? { label: "Try a minute", run } : undefined;
  return { tone: "warning", title, detail, offer };
}

/** @param {Message} message */
function show({ tone, title, detail, offer }) {
  const box = byId("status", HTMLElement);
  const text = byId("message", HTMLElement);
  const button = byId("offer", HTMLButtonElement);
  box.dataset.tone = tone;
  if (text.textContent !== title + detail) text.replaceChildren(drawMessage({ title, detail }));
  if (!offer && document.activeElement === button) box.focus();
  button.hidden = !offer;
  setText("offer", offer?.label ?? "");
  button.onclick = offer?.run ?? null;
}
