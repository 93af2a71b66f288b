// Plays a list of moves of either puzzle: play, pause, step, a scrubber and the list itself.

import { badge } from "./car.js";
import { byId, enable, html, onClick } from "./dom.js";
import { figure } from "./words.js";

/**
 * @typedef {object} Track
 * @property {number} length how many moves
 * @property {number} pace milliseconds a move
 * @property {(index: number) => {car: string, isTarget?: boolean, text: string}} describe
 * @property {(position: number) => void} show draws the puzzle after that many moves
 */

const LEAD_IN_MS = 300;
const PAGE = 100; // moves listed at once: a garage may have 150,000

const list = byId("moves", HTMLOListElement);
const scrubber = byId("scrubber", HTMLInputElement);
const toggle = onClick("toggle", () => (timer ? pause() : play()));
const back = onClick("back", () => jump(position - 1));
const forward = onClick("forward", () => jump(position + 1));
scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));

/** @type {Track} */
let track;
let position = 0;
let firstListed = -1;
let timer = 0;

/**
 * @param {Track} next
 * @param {number} start
 */
export function load(next, start) {
  pause();
  track = next;
  firstListed = -1;
  scrubber.max = `${track.length}`;
  byId("player", HTMLElement).dataset.empty = `${track.length === 0}`;
  seek(start);
}

export function play() {
  if (track.length === 0) return;
  if (position === track.length) seek(0);
  setTimer(setTimeout(advance, LEAD_IN_MS));
}

export function pause() {
  setTimer(0);
}

function advance() {
  seek(position + 1);
  setTimer(position < track.length ? setTimeout(advance, track.pace) : 0);
}

/** @param {number} next */
function setTimer(next) {
  clearTimeout(timer);
  timer = next;
  toggle.ariaLabel = timer ? "Pause" : "Play the moves";
  toggle.classList.toggle("playing", timer !== 0);
}

/** @param {number} next */
function jump(next) {
  pause();
  seek(next);
}

/** @param {number} next */
function seek(next) {
  position = next;
  scrubber.value = `${position}`;
  scrubber.ariaValueText = `${figure(position)} of ${figure(track.length)}`;
  byId("progress", HTMLElement).textContent = scrubber.ariaValueText;
  enable(back, position > 0);
  enable(forward, position < track.length);
  markInList(position - 1);
  track.show(position);
}

/** @param {number} current the move just made; -1 at the start */
function markInList(current) {
  const first = Math.floor(Math.max(current, 0) / PAGE) * PAGE;
  if (first !== firstListed) {
    const length = Math.min(PAGE, track.length - first);
    list.replaceChildren(...Array.from({ length }, (_, i) => listItem(first + i)));
    firstListed = first;
  }
  list.querySelectorAll("li").forEach((item, i) => {
    item.ariaCurrent = first + i === current ? "step" : null;
    if (first + i === Math.max(current, 0)) {
      list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
    }
  });
}

/** @param {number} index */
function listItem(index) {
  const { car, isTarget, text } = track.describe(index);
  const number = html("small", {}, figure(index + 1));
  // The scrubber does the same from the keyboard, without a tab stop for every move.
  const button = html("button", { tabindex: -1 }, number, " ", badge(car, isTarget), " ", text);
  button.addEventListener("click", () => jump(index + 1));
  return html("li", {}, button);
}
