// The Garage tab: moving cars by hand, and drawing the start and the goal.

/** @import { Cell, Garage, Message, Move } from "./types.js" */
import { byId, onClick, setText } from "./dom.js";
import { watchSize, watchTools } from "./editing.js";
import { isPosed, play, position } from "./game.js";
import { EMPTY, isCar, isPillar, movesTo, reach } from "./garage.js";
import { cleared, resize, shuffled, swap, TOOLS, withReach, withTask } from "./garage-edits.js";
import { showFields } from "./garage-fields.js";
import { GarageScene } from "./garage-scene.js";
import { pace, pause } from "./player.js";
import { edit, notify, rules, state } from "./store.js";
import { between, Strokes } from "./strokes.js";
import { shorten } from "./words.js";

const HAND_MS = 160; // how long a car takes to follow a finger

/** @type {Record<string, [title: string, detail: string]>} */
const GUIDES = {
  car: ["Tap or drag over empty spots to park cars", "Drag a car onto another spot to swap them."],
  pillar: ["Tap or drag to build pillars", "Start on a pillar to take pillars away."],
  exit: ["Tap the spots where cars can leave", "Tap an exit again to close it."],
  fetch: ["Tap the cars to fetch, in order", "Tap a car again to let it stay."],
  erase: ["Tap or drag to erase", "Cars and pillars go first, then exits."],
};

const startRoot = byId("initial-scene", SVGSVGElement);
const goalRoot = byId("final-scene", SVGSVGElement);
const start = new GarageScene(startRoot);
const goal = new GarageScene(goalRoot);
const task = byId("task", HTMLSelectElement);
const moveReach = byId("reach", HTMLSelectElement);
const tool = watchTools("garage-tools");
const showSize = watchSize("garage-rows", "garage-cols", resize);
const isDrawing = () => state.mode === "draw";
/** @returns {Garage} */
const garage = () => (isDrawing() ? state.puzzle : position());

/** @type {typeof state | undefined} */
let shown;

const startStrokes = new Strokes(startRoot, {
  grid: () => start.grid,
  needsEnd(cell) {
    const spot = start.spotAt(cell);
    if (!isCar(garage(), garage().initial[spot])) return false;
    return isDrawing() ? tool() === "car" : obviousMove(spot) === undefined;
  },
  preview(from, to) {
    if (isDrawing()) return start.draw(edited(from, to));
    pause();
    const moves = byHand(from, to);
    start.draw(rules.after(garage(), moves), HAND_MS);
  },
  commit(from, to) {
    if (isDrawing()) return edit(edited(from, to));
    const moves = `${from}` === `${to}` ? obviousMove(start.spotAt(to)) : byHand(from, to);
    pause();
    if (moves?.length) return play(moves);
    start.draw(garage(), HAND_MS);
    explainStaying(start.spotAt(from), start.spotAt(to));
  },
  restore: () => start.draw(garage(), isDrawing() ? 0 : HAND_MS),
  describe: (cell) => describe(garage().initial, start.spotAt(cell)),
});

const goalStrokes = new Strokes(goalRoot, {
  grid: () => goal.grid,
  needsEnd: () => isDrawing(),
  preview: (from, to) => drawGoal(swappedGoal(from, to)),
  commit: (from, to) => isDrawing() && edit(swappedGoal(from, to)),
  restore: () => drawGoal(state.puzzle),
  describe: (cell) => describe(state.puzzle.final, goal.spotAt(cell)),
});

onClick("shuffle", () => edit(shuffled(state.puzzle)));
task.addEventListener("change", () => edit(withTask(state.puzzle, task.value)));
moveReach.addEventListener("change", () => edit(withReach(state.puzzle, moveReach.value)));

export function clearGarage() {
  edit(cleared(state.puzzle));
}

/** @returns {Message} */
export function garageGuide() {
  const [title, detail] = GUIDES[tool()];
  return { tone: "info", title, detail };
}

/** @param {Message} message */
export function showGarage(message) {
  /** @type {Garage} */
  const puzzle = state.puzzle;
  if (state !== shown) {
    const isSameGame = puzzle === shown?.puzzle && state.mode === shown.mode;
    const isPlayback = state.moves === shown?.moves;
    shown = state;
    start.draw(garage(), isSameGame ? (isPlayback ? 0.9 * pace() : 2 * HAND_MS) : 0);
    startStrokes.abandon();
    goalStrokes.abandon();
    if (!isSameGame) showOptions(puzzle);
  }
  startRoot.classList.toggle("solved", !isDrawing() && isPosed() && rules.isSolved(garage()));
  start.mark(message);
  goal.mark({ cars: message.cars });
  showFields();
}

/** @param {Garage} puzzle */
function showOptions(puzzle) {
  drawGoal(puzzle);
  byId("goal", HTMLElement).hidden = !!puzzle.retrieve || puzzle.final.length === 0;
  goalRoot.tabIndex = isDrawing() ? 0 : -1;
  setText("goal-note", isDrawing() ? "Drag cars to swap them" : "");
  task.value = puzzle.retrieve ? "fetch" : "rearrange";
  moveReach.value = !puzzle.cols ? "anywhere" : puzzle.drive ? "drive" : "next";
  moveReach.options[2].disabled = !!puzzle.retrieve;
  byId("garage-size", HTMLElement).hidden = !puzzle.cols;
  showSize(start.grid);
}

/** @param {Garage} puzzle */
function drawGoal({ final, cols: width, drive, retrieve }) {
  if (!retrieve) goal.draw({ initial: final, final: [], cols: width, drive });
}

/**
 * @param {Cell} from
 * @param {Cell} to
 */
function edited(from, to) {
  const spots = between(from, to).map((cell) => start.spotAt(cell));
  return TOOLS[tool()](state.puzzle, start.spotAt(from), start.spotAt(to), spots);
}

/**
 * @param {Cell} from
 * @param {Cell} to
 */
function swappedGoal(from, to) {
  return isDrawing()
    ? swap(state.puzzle, "final", goal.spotAt(from), goal.spotAt(to))
    : state.puzzle;
}

/** Nothing moves after a win, or in a garage that is still being made. */
const isPlayable = () => isPosed() && !rules.isSolved(garage());

/**
 * The moves that a drag means. A car that drives to an exit in its turn goes on out.
 * @param {Cell} from
 * @param {Cell} to
 */
function byHand(from, to) {
  if (!isPlayable()) return [];
  const [here, spot, end] = [garage(), start.spotAt(from), start.spotAt(to)];
  const moves = movesTo(here, spot, end);
  const out =
    moves.length > 0 && here.drive && here.exits?.includes(end) && movesTo(here, spot, null);
  return out && out.length > 0 ? out : moves;
}

/**
 * What a tap on a car means: leaving if it can, or going to the only spot within its reach.
 * @param {number} spot
 * @returns {Move[] | undefined} undefined if there is a choice
 */
function obviousMove(spot) {
  if (!isPlayable()) return [];
  const here = garage();
  const out = rules.move(here, spot, null);
  if (out) return [out];
  const ends = [...reach(here, spot)].filter(([end, before]) => {
    return end !== spot && (before === spot || rules.movesGoFar(here));
  });
  return ends.length > 1 ? undefined : ends.flatMap(([end]) => movesTo(here, spot, end));
}

/**
 * @param {number} from the spot that a stroke began on
 * @param {number} to
 */
function explainStaying(from, to) {
  const here = garage();
  if (!isPlayable() || !isCar(here, here.initial[from])) return;
  const isBoxedIn = reach(here, from).size === 1;
  if (from === to && !isBoxedIn) return; // A second tap puts the car down again.
  const car = shorten(here.initial[from], 30);
  const title = isBoxedIn ? `${car} is boxed in` : `${car} cannot get there`;
  notify({ tone: "info", title, detail: "A car needs a way through empty spots." });
}

/**
 * @param {string[]} spots
 * @param {number} spot
 */
function describe(spots, spot) {
  const id = spots[spot];
  const content = id === EMPTY ? "empty" : isPillar(state.puzzle, id) ? "pillar" : `car ${id}`;
  return `Spot ${spot}${state.puzzle.exits?.includes(spot) ? ", an exit" : ""}: ${content}.`;
}
