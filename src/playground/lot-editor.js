// Drawing a lot: the canvas, the tools and the history of edits.

/** @import { Cell, Lot } from "./types.js" */
import { CELL } from "./car.js";
import { byId, enable, onClick } from "./dom.js";
import { carAt, directionsOf, isWall, targetOf } from "./lot.js";
import { keepOnly, resize, TOOLS } from "./lot-edits.js";
import { LotScene } from "./lot-scene.js";
import { say } from "./status.js";
import { Strokes } from "./strokes.js";

/** @type {Record<string, [title: string, detail: string]>} */
const GUIDES = {
  car: ["Drag across empty cells to make a car", "Or tap both ends. Drag a car to move it."],
  wall: ["Tap or drag to build walls", "Start on a wall to take walls away."],
  target: ["Tap the car that has to get out", "The exit moves to its lane."],
  erase: ["Tap or drag to erase", "Both cars and walls go."],
};

export class LotEditor {
  #canvas = byId("canvas", SVGSVGElement);
  #rows = byId("rows", HTMLInputElement);
  #cols = byId("cols", HTMLInputElement);
  #exit = byId("exit", HTMLSelectElement);
  #undoButton = onClick("undo-edit", () => this.undo());
  scene = new LotScene(this.#canvas);
  #tool = "car";
  /** @type {Lot[]} every version so far, the current one last */
  #history = [];
  #drawn = "";
  #onChange;

  /** @param {(lot: Lot) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    new Strokes(this.#canvas, {
      grid: () => ({ rows: this.#lot.rows, cols: this.#lot.cols, width: CELL, height: CELL }),
      needsEnd: (cell) => this.#tool === "car" && !isWall(this.#lot, cell),
      preview: (from, to) => this.#draw(TOOLS[this.#tool](this.#lot, from, to)),
      commit: (from, to) => this.#edit(TOOLS[this.#tool](this.#lot, from, to)),
      restore: () => this.#draw(this.#lot),
      describe: (cell) => this.#describe(cell),
    });
    byId("tools", HTMLElement).addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#tool = target.value;
      this.guide();
    });
    this.#rows.addEventListener("change", () => this.#resize());
    this.#cols.addEventListener("change", () => this.#resize());
    this.#exit.addEventListener("change", () => this.#chooseExit());
    onClick("clear", () => this.#edit({ ...keepOnly(this.#lot, () => false), goal: undefined }));
  }

  get #lot() {
    return this.#history[this.#history.length - 1];
  }

  /** @param {Lot} lot */
  open(lot) {
    if (lot !== this.#lot) this.#history = [lot];
    this.#show();
  }

  undo() {
    if (this.#history.length === 1) return;
    this.#history.pop();
    this.#show();
    this.#onChange(this.#lot);
  }

  guide() {
    if (this.#lot.target === undefined && this.#lot.cars.length > 0) {
      say("warning", "No car has to get out yet", "Choose the Target tool, then tap a car.");
    } else {
      say("info", ...GUIDES[this.#tool]);
    }
  }

  /** @param {Lot} lot */
  #edit(lot) {
    const changed = JSON.stringify(lot) !== JSON.stringify(this.#lot);
    if (changed) this.#history.push(lot);
    this.#show();
    if (changed) this.#onChange(lot);
  }

  #show() {
    const lot = this.#lot;
    const target = targetOf(lot);
    const exits = [...(lot.goal ? ["goal cell"] : []), ...(target ? directionsOf(target) : [])];
    this.#draw(lot);
    this.#rows.valueAsNumber = lot.rows;
    this.#cols.valueAsNumber = lot.cols;
    this.#exit.replaceChildren(
      ...exits.map((exit) => new Option(exit, exit, false, exit === lot.exit)),
    );
    enable(this.#undoButton, this.#history.length > 1);
    this.guide();
  }

  /**
   * Most pointer events stay within a cell, and a large lot takes more than a frame to draw.
   * @param {Lot} lot
   */
  #draw(lot) {
    const json = JSON.stringify(lot);
    if (json !== this.#drawn) this.scene.draw(lot);
    this.#drawn = json;
  }

  #resize() {
    if (this.#rows.reportValidity() && this.#cols.reportValidity()) {
      this.#edit(resize(this.#lot, this.#rows.valueAsNumber, this.#cols.valueAsNumber));
    }
  }

  #chooseExit() {
    const target = targetOf(this.#lot);
    const exit = target && directionsOf(target).find((direction) => direction === this.#exit.value);
    if (exit) this.#edit({ ...this.#lot, exit, goal: undefined });
  }

  /** @param {Cell} cell */
  #describe(cell) {
    const car = carAt(this.#lot, cell);
    const content = car ? `car ${car.id}` : isWall(this.#lot, cell) ? "wall" : "empty";
    return `Row ${cell[0]}, column ${cell[1]}: ${content}.`;
  }
}
