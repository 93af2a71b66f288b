// How many positions lie at each distance from solved, with the current one marked.

/** @import { Analysis } from "./types.js" */
import { byId, html } from "./dom.js";
import { count } from "./words.js";

const chart = byId("chart", HTMLElement);
const caption = byId("chart-caption", HTMLElement);
let current = 0;

/** @param {Analysis} analysis */
export function drawChart({ distances, reachable, hardest }) {
  const tallest = Math.max(...distances);
  const bars = distances.map((positions, distance) => {
    const title = `${count(positions, "position")} at distance ${distance}`;
    const bar = html("span", { title, "data-distance": distance });
    bar.style.height = `${(100 * positions) / tallest}%`;
    return bar;
  });
  chart.replaceChildren(...bars);
  caption.textContent = `${count(reachable, "position")}, up to ${count(hardest.moves, "move")} away`;
  markDistance(current);
}

/** @param {string} reason */
export function clearChart(reason) {
  chart.replaceChildren(html("p", { class: "note" }, reason));
  chart.ariaLabel = reason;
  caption.textContent = "";
}

/** @param {number} distance */
export function markDistance(distance) {
  current = distance;
  const bars = chart.querySelectorAll("span");
  if (bars.length === 0) return;
  bars.forEach((bar, index) => bar.classList.toggle("here", index === distance));
  chart.ariaLabel = `Positions by distance. This one is ${count(distance, "move")} from solved.`;
}
