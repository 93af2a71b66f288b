// Each tab has one state and one history. Everything on the page is drawn from the open tab's
// state, and every change goes through this file, so nothing can fall out of step or be lost.

/** @import { Garage, Lot, Message, Rules, State } from "./types.js" */
import { GARAGE_RULES } from "./garage.js";
import { BLANK_LOT, LOT_RULES } from "./lot.js";

/** @typedef {"lot" | "garage"} Kind */
/** @typedef {{past: State[], state?: State, future: State[]}} Tab without a state until opened */

const MOST_UNDOS = 500;

/** @type {Record<Kind, Rules>} */
export const RULES = { lot: LOT_RULES, garage: GARAGE_RULES };
/** @type {Record<Kind, Tab>} */
export const tabs = { lot: { past: [], future: [] }, garage: { past: [], future: [] } };
/** @type {Kind} the open tab */
export let kind = "lot";
export let rules = RULES[kind];
/** @type {State} the open tab's */
export let state = newGame(BLANK_LOT);
/**
 * A message about this very state. It goes with the next change, so it is never stale.
 * @type {Message | undefined}
 */
export let notice;

/** @type {string | undefined} */
let lastGroup;
/** @type {() => void} */
let listener;

/**
 * @param {Lot | Garage} puzzle
 * @returns {Kind}
 */
export const kindOf = (puzzle) => ("cars" in puzzle ? "lot" : "garage");

/** @param {() => void} render */
export function onChange(render) {
  listener = render;
}

/** Draws the page again, after news from elsewhere than the state. */
export function refresh() {
  listener();
}

/** @param {Message} [message] */
export function notify(message) {
  notice = message;
  refresh();
}

/**
 * @template {Lot | Garage} Puzzle
 * @param {Puzzle} puzzle
 * @returns {State<Puzzle>}
 */
export function newGame(puzzle) {
  return { puzzle, mode: "play", moves: [], played: 0 };
}

/**
 * @param {Kind} next
 * @param {State} [shown] a state to take as a new step; a tab that was never opened needs one
 */
export function openTab(next, shown) {
  [kind, rules] = [next, RULES[next]];
  const current = tabs[kind].state;
  if (shown && shown !== current) commit(shown);
  else if (current) put(current);
}

/**
 * Makes a step that Undo takes back. Steps of one group, such as keys in one field, make one.
 * @param {State} next
 * @param {string} [group]
 */
export function commit(next, group) {
  const tab = tabs[kind];
  if (tab.state && (!group || group !== lastGroup)) {
    tab.past = [...tab.past.slice(1 - MOST_UNDOS), tab.state];
  }
  tab.future = [];
  lastGroup = group;
  put(next);
}

/**
 * Changes what loses nothing, such as the mode or the move shown, and so needs no step.
 * @param {Partial<State>} changes
 */
export function amend(changes) {
  put({ ...state, ...changes });
}

/**
 * Replaces the puzzle with an edited one, which the moves do not fit.
 * @param {Lot | Garage} puzzle
 */
export function edit(puzzle) {
  const isSame = !state.isUnread && JSON.stringify(puzzle) === JSON.stringify(state.puzzle);
  if (isSame) refresh();
  else commit({ ...newGame(puzzle), mode: state.mode });
}

export const undo = () => travel(tabs[kind].past, tabs[kind].future);
export const redo = () => travel(tabs[kind].future, tabs[kind].past);

/**
 * @param {State[]} from
 * @param {State[]} to
 */
function travel(from, to) {
  const next = from.pop();
  if (!next) return;
  to.push(state);
  lastGroup = undefined;
  put(next);
}

/** @param {State} next */
function put(next) {
  state = tabs[kind].state = next;
  notify(undefined);
}
