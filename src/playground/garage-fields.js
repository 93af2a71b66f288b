// The Start and Goal fields. What is typed is part of the state at once; the API then reads it.

/** @import { Garage, Message, Problem, Side, Typed } from "./types.js" */
import { isPassing } from "./answers.js";
import { byId } from "./dom.js";
import { GARAGE_RULES, rowsOf, SIDES, writeId } from "./garage.js";
import { matched } from "./garage-edits.js";
import { parse } from "./parse.js";
import { describeProblem } from "./problems.js";
import { amend, commit, newGame, state } from "./store.js";

/** @typedef {Message & {side: Side}} Failure */

const SETTLE_MS = 250; // after the last key
const PLAIN_ID = /^(?!null$|None$)([A-Za-z]\w*|[#*])$/;

/** @type {{about: Typed, done: Promise<void>, failure?: Failure} | undefined} */
let reading;
let timer = 0;
/** @type {{puzzle?: Garage, typed?: Typed}} */
let shown = {};

/** @param {() => void} onEnter */
export function watchFields(onEnter) {
  for (const side of SIDES) {
    const field = byId(side, HTMLTextAreaElement);
    field.addEventListener("input", () => {
      const typed = { over: state.puzzle, ...state.typed, [side]: field.value };
      commit({ ...newGame(state.puzzle), mode: state.mode, typed, isUnread: true }, side);
    });
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      onEnter();
    });
  }
}

export function showFields() {
  const { puzzle, typed, isUnread } = state;
  for (const side of SIDES) {
    const field = byId(side, HTMLTextAreaElement);
    field.ariaInvalid = `${failure()?.side === side}`;
    if (puzzle === shown.puzzle && typed === shown.typed) continue;
    const text = typed?.[side] ?? format(puzzle, side);
    if (field.value !== text) field.value = text;
  }
  shown = { puzzle, typed };
  clearTimeout(timer);
  if (isUnread && reading?.about !== typed) timer = setTimeout(readTyped, SETTLE_MS);
}

const failure = () => (reading?.about === state.typed ? reading?.failure : undefined);

/** @returns {Message | undefined} */
export function typingMessage() {
  if (!state.isUnread) return undefined;
  const detail = "Part cars with commas, and rows with a slash. Enter solves.";
  return failure() ?? { tone: "info", title: "Reading what you typed…", detail };
}

/** Resolves when the fields have been read, or have turned out unreadable. */
export function readTyped() {
  const { typed, isUnread } = state;
  if (!typed || !isUnread) return undefined;
  if (reading?.about !== typed || reading.failure) reading = { about: typed, done: read(typed) };
  return reading.done;
}

/** @param {Typed} typed */
async function read(typed) {
  const [start, goal] = await Promise.all(SIDES.map((side) => readField(side, typed[side])));
  if (reading?.about !== typed) return;
  const puzzle = withStart(typed.over, start);
  const fault = start.failure ?? goal.failure ?? shapeFailure(puzzle, goal.cols);
  reading = fault && { ...reading, failure: fault };
  if (state.typed !== typed) return;
  if (fault) return amend({ puzzle: start.failure ? state.puzzle : puzzle });
  const isGoalTyped = typed.final !== undefined;
  const final = isGoalTyped ? goal.spots : tileGoal(typed.over, puzzle, start.final);
  // A new goal ends any fetching. A blank field stands for the goal that the start implies.
  const task = final
    ? { final, retrieve: undefined, exits: undefined }
    : isGoalTyped && { final: start.final ?? [] };
  amend({ puzzle: { ...puzzle, ...task }, isUnread: undefined });
}

/**
 * Numbered tiles that replace a garage of another size bring their own goal, if its task no
 * longer fits.
 * @param {Garage} before
 * @param {Garage} after
 * @param {string[]} [implied] the goal that the API gives the tiles; empty for other garages
 */
function tileGoal(before, after, implied) {
  const isResized = before.initial.length !== after.initial.length;
  return isResized && implied?.length && GARAGE_RULES.flaw(after) ? implied : undefined;
}

/**
 * @param {Side} side
 * @param {string} [text]
 * @returns {Promise<{spots?: string[], cols?: number, final?: string[], failure?: Failure}>}
 *   `final` is the goal that goes without saying, as for numbered tiles
 */
async function readField(side, text) {
  if (text === undefined || (side === "final" && text.trim() === "")) return {};
  const { reply, problem } = (await parse({ initial: text })) ?? {};
  if (problem) return { failure: { ...blame(side, problem), side } };
  const { initial: spots, cols, final } = /** @type {Garage} */ (reply);
  return { spots, cols, final };
}

/**
 * @param {Side} side
 * @param {Problem} problem
 * @returns {Message}
 */
function blame(side, problem) {
  const detail = problem.detail.replaceAll("`initial", `\`${side}`);
  const message = describeProblem({ ...problem, detail });
  if (isPassing(problem)) return { ...message, offer: { label: "Try again", run: readTyped } };
  return { ...message, title: `${side === "initial" ? "Start" : "Goal"} cannot be read` };
}

/**
 * Only a grid has exits, so a plain list turns fetching into a puzzle that still needs its goal.
 * @param {Garage} garage
 * @param {{spots?: string[], cols?: number}} start
 * @returns {Garage}
 */
function withStart(garage, { spots: initial, cols }) {
  if (!initial) return garage;
  if (!cols) return { initial, final: garage.retrieve ? [] : garage.final };
  const grid = { ...garage, initial, cols };
  return garage.retrieve ? matched(grid) : grid;
}

/**
 * @param {Garage} garage
 * @param {number} [cols] the goal's
 * @returns {Failure | undefined}
 */
function shapeFailure(garage, cols) {
  if (cols === undefined || cols === garage.cols) return undefined;
  const start = garage.cols ? `rows of ${garage.cols}` : "no rows";
  const detail = `Goal has rows of ${cols} spots, but Start has ${start}.`;
  return { tone: "bad", title: "The start and the goal do not match", detail, side: "final" };
}

/**
 * Plain ids are written plainly, and any others as JSON, so that the text reads back the same.
 * @param {Garage} garage
 * @param {Side} side
 */
function format(garage, side) {
  if (side === "final" && garage.retrieve) return "";
  const ids = garage[side].map(writeId);
  const rows = garage.cols ? rowsOf(ids, garage.cols) : [ids];
  const isPlain = ids.every((id) => typeof id === "number" || PLAIN_ID.test(id));
  if (!isPlain || (garage.cols && rows.length === 1))
    return JSON.stringify(garage.cols ? rows : ids);
  return rows.map((row) => row.join(", ")).join(" / ");
}
