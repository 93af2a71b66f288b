// How many positions of a lot lie at each distance from solved, with the one shown marked.

/** @import { Call, Lot, Result } from "./types.js" */
import { analyzeCall, answerTo, optimumOf, solveCall } from "./answers.js";
import { byId, html, setText } from "./dom.js";
import { rules } from "./store.js";
import { count } from "./words.js";

const chart = byId("chart", HTMLElement);
/** @type {Result | undefined} */
let drawn;

/**
 * @param {Lot} start
 * @param {Lot} here
 * @returns {Call[]} the calls whose answers it needs
 */
export function showChart(start, here) {
  if (rules.flaw(start)) return clear("Only a puzzle with a target has a chart.", []);
  const solved = answerTo(solveCall(start));
  if (solved?.reply?.status !== "solved") return clear(excuse(solved), []);
  const calls = [analyzeCall(start)];
  const analysis = answerTo(calls[0]);
  if (analysis?.reply?.status !== "solved") return clear(excuse(analysis), calls);

  const unit = rules.unit(start);
  if (analysis !== drawn) draw(analysis.reply, unit);
  drawn = analysis;
  const distance = optimumOf(here);
  [...chart.children].forEach((bar, index) => bar.classList.toggle("here", index === distance));
  const now = distance === undefined ? "" : ` This one is ${count(distance, unit)} from solved.`;
  chart.ariaLabel = `Positions by distance.${now}`;
  return [...calls, solveCall(here)];
}

/** @param {Result} [result] */
function excuse(result) {
  if (!result) return "Counting positions…";
  if (result.problem) return "The server has not counted the positions.";
  if (result.reply.status === "unsolvable") return "Only a puzzle with a solution has a chart.";
  return "The positions could not be counted in a moment.";
}

/**
 * @param {{distances: number[], reachable: number}} analysis
 * @param {string} unit
 */
function draw({ distances, reachable }, unit) {
  const tallest = Math.max(...distances);
  const bars = distances.map((positions, distance) => {
    const title = `${count(positions, "position")} at distance ${distance}`;
    const bar = html("span", { title, "data-distance": distance });
    bar.style.height = `${(100 * positions) / tallest}%`;
    return bar;
  });
  chart.replaceChildren(...bars);
  const farthest = count(distances.length - 1, unit);
  setText("chart-caption", `${count(reachable, "position")}, up to ${farthest} away`);
}

/**
 * @param {string} reason
 * @param {Call[]} calls
 */
function clear(reason, calls) {
  drawn = undefined;
  chart.replaceChildren(html("p", { class: "note" }, reason));
  chart.ariaLabel = reason;
  setText("chart-caption", "");
  return calls;
}
