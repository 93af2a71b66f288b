// Drawing a lot: the canvas and its tools.

/** @import { Cell, Lot, Message } from "./types.js" */
import { CELL } from "./car.js";
import { byId } from "./dom.js";
import { chosenTool, editAndReportLoss } from "./editing.js";
import { carAt, directionsOf, isWall, targetOf } from "./lot.js";
import { keepOnly, resize, TOOLS } from "./lot-edits.js";
import { LotScene } from "./lot-scene.js";
import { edit, refresh, state } from "./store.js";
import { Strokes } from "./strokes.js";

/** @type {Record<string, [title: string, detail: string]>} */
const GUIDES = {
  car: ["Drag across empty cells to make a car", "Or tap both ends. Drag a car to move it."],
  wall: ["Tap or drag to build walls", "Start on a wall to take walls away."],
  target: ["Tap the car that has to get out", "The exit moves to its lane."],
  erase: ["Tap or drag to erase", "Both cars and walls go."],
};

const canvas = byId("canvas", SVGSVGElement);
const rows = byId("rows", HTMLInputElement);
const cols = byId("cols", HTMLInputElement);
const exit = byId("exit", HTMLSelectElement);
const scene = new LotScene(canvas);
const tool = () => chosenTool("lot-tools");
/** @returns {Lot} */
const lot = () => state.puzzle;

/** @type {Lot | undefined} */
let shown;
let drawn = "";

const strokes = new Strokes(canvas, {
  grid: () => ({ rows: lot().rows, cols: lot().cols, width: CELL, height: CELL }),
  needsEnd: (cell) => tool() === "car" && !isWall(lot(), cell),
  preview: (from, to) => draw(TOOLS[tool()](lot(), from, to)),
  commit(from, to) {
    edit(TOOLS[tool()](lot(), from, to));
    draw(lot());
  },
  restore: () => draw(lot()),
  describe,
});
byId("lot-tools", HTMLElement).addEventListener("change", refresh);
for (const field of [rows, cols]) {
  field.addEventListener("change", () => {
    if (!rows.reportValidity() || !cols.reportValidity()) return;
    editAndReportLoss(resize(lot(), rows.valueAsNumber, cols.valueAsNumber));
  });
}
exit.addEventListener("change", () => {
  const target = targetOf(lot());
  const side = target && directionsOf(target).find((direction) => direction === exit.value);
  if (side) edit({ ...lot(), exit: side, goal: undefined });
});

export function clearLot() {
  edit({ ...keepOnly(lot(), () => false), goal: undefined });
}

/** @returns {Message} */
export function lotGuide() {
  const [title, detail] = GUIDES[tool()];
  const first = "The first car becomes the target, which has to get out.";
  return { tone: "info", title, detail: lot().cars.length === 0 ? first : detail };
}

/** @param {Message} message */
export function showLotEditor(message) {
  if (lot() !== shown) {
    shown = lot();
    const target = targetOf(shown);
    const sides = [...(shown.goal ? ["goal cell"] : []), ...(target ? directionsOf(target) : [])];
    strokes.abandon();
    draw(shown);
    rows.valueAsNumber = shown.rows;
    cols.valueAsNumber = shown.cols;
    exit.replaceChildren(
      ...sides.map((side) => new Option(side, side, false, side === lot().exit)),
    );
  }
  scene.mark(shown, message);
}

/**
 * Most pointer events stay within a cell, and a large lot takes more than a frame to draw.
 * @param {Lot} drawing
 */
function draw(drawing) {
  const json = JSON.stringify(drawing);
  if (json !== drawn) scene.draw(drawing);
  drawn = json;
}

/** @param {Cell} cell */
function describe(cell) {
  const car = carAt(lot(), cell);
  const content = car ? `car ${car.id}` : isWall(lot(), cell) ? "wall" : "empty";
  return `Row ${cell[0]}, column ${cell[1]}: ${content}.`;
}
