// Plays the list of moves: play, pause, step, speed, a scrubber and the list itself.

/** @import { Move } from "./types.js" */
import { byId, enable, html, onClick, setText } from "./dom.js";
import { badge } from "./shapes.js";
import { amend, kind, rules, state } from "./store.js";
import { figure, shortNames } from "./words.js";

const LEAD_IN_MS = 300;
const PACE_MS = { lot: 600, garage: 900 };
const FRAME_MS = 50; // Faster than this, several moves are made at once.
const PAGE = 100; // moves listed at once: a garage may have 150,000

const list = byId("moves", HTMLOListElement);
const scrubber = byId("scrubber", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const toggle = onClick("toggle", () => {
  if (timer) return pause();
  if (state.played === state.moves.length) amend({ played: 0 });
  resume();
});
const back = onClick("back", () => jump(state.played - 1));
const forward = onClick("forward", () => jump(state.played + 1));
scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));

let timer = 0;
let reached = 0; // by the playback; anything else that changes the position stops it
/** @type {{moves: Move[], first: number} | undefined} */
let listed;

/** Milliseconds a move. */
export const pace = () => PACE_MS[kind] / Number(speed.value);

export function resume() {
  if (state.played === state.moves.length) return;
  reached = state.played;
  setTimer(setTimeout(advance, LEAD_IN_MS, 1));
}

export function pause() {
  setTimer(0);
}

/** @param {number} stride how many moves to make */
function advance(stride) {
  const began = performance.now();
  reached = Math.min(state.played + stride, state.moves.length);
  amend({ played: reached });
  // A large garage is slow to draw, so the next stride makes up for the time that this one took.
  const next = () =>
    advance(pace() > FRAME_MS ? 1 : Math.ceil((performance.now() - began) / pace()));
  setTimer(reached < state.moves.length ? setTimeout(next, Math.max(pace(), FRAME_MS)) : 0);
}

/** @param {number} next */
function setTimer(next) {
  clearTimeout(timer);
  timer = next;
  toggle.ariaLabel = timer ? "Pause" : "Play the moves";
  toggle.classList.toggle("playing", timer !== 0);
}

/** @param {number} played */
function jump(played) {
  pause();
  amend({ played });
}

export function showPlayer() {
  const { mode, moves, played } = state;
  if (mode === "draw" || moves !== listed?.moves || (timer && played !== reached)) pause();
  document.body.style.setProperty("--glide", `${Math.min(pace() / 2, 600)}ms`);
  scrubber.max = `${moves.length}`;
  scrubber.value = `${played}`;
  scrubber.disabled = moves.length === 0;
  scrubber.ariaValueText = `${figure(played)} of ${figure(moves.length)}`;
  setText("progress", scrubber.ariaValueText);
  enable(toggle, moves.length > 0);
  enable(back, played > 0);
  enable(forward, played < moves.length);
  showList(moves, played - 1);
}

/**
 * @param {Move[]} moves
 * @param {number} current the move just made; -1 at the start
 */
function showList(moves, current) {
  const first = Math.floor(Math.max(current, 0) / PAGE) * PAGE;
  if (moves !== listed?.moves || first !== listed.first) {
    const names = shortNames(moves.length > 0 ? rules.ids(state.puzzle) : []);
    const page = moves.slice(first, first + PAGE);
    list.replaceChildren(...page.map((move, i) => listItem(move, first + i, names)));
    list.hidden = moves.length === 0;
    listed = { moves, first };
  }
  list.querySelectorAll("li").forEach((item, i) => {
    item.ariaCurrent = first + i === current ? "step" : null;
    if (first + i === Math.max(current, 0)) {
      list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
    }
  });
}

/**
 * @param {Move} move
 * @param {number} index
 * @param {(id: string) => string} names
 */
function listItem(move, index, names) {
  const car = badge(move.car, names(move.car), rules.isTarget(state.puzzle, move.car));
  const number = html("small", {}, figure(index + 1));
  const text = rules.describe(state.puzzle, move);
  // The scrubber does the same from the keyboard, without a tab stop for every move.
  const button = html("button", { tabindex: -1 }, number, " ", car, " ", text);
  button.addEventListener("click", () => jump(index + 1));
  return html("li", {}, button);
}
