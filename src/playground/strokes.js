// A stroke leads from one cell of a grid to another. It can be dragged, tapped at both ends,
// or made with the arrow keys and Enter. Editors and garages are built on it.

/** @import { Cell } from "./types.js" */
import { announce, set, svg } from "./dom.js";
import { clamp, onDrag } from "./pointer.js";

/**
 * @typedef {object} Surface
 * @property {() => {rows: number, cols: number, width: number, height: number}} grid
 * @property {(cell: Cell) => boolean} needsEnd whether a tap here only begins a stroke
 * @property {(from: Cell, to: Cell) => void} preview
 * @property {(from: Cell, to: Cell) => void} commit
 * @property {() => void} restore takes the preview away
 * @property {(cell: Cell) => string} describe for screen readers
 */

/** @type {Record<string, Cell | undefined>} */
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class Strokes {
  #surface;
  #frame = svg("rect", { class: "cursor", rx: 14 });
  /** @type {Cell} */
  #cursor = [0, 0];
  /** @type {Cell | undefined} */
  #anchor;

  /**
   * @param {SVGSVGElement} scene
   * @param {Surface} surface
   */
  constructor(scene, surface) {
    this.#surface = surface;
    scene.append(this.#frame);
    onDrag(scene, (point) => this.#beginDrag(point));
    scene.addEventListener("keydown", (event) => this.#press(event));
    scene.addEventListener("focus", () => this.#moveTo(this.#cursor));
    scene.addEventListener("blur", () => this.abandon());
  }

  /** @param {DOMPoint} start */
  #beginDrag(start) {
    const { width, height } = this.#surface.grid();
    /** @param {DOMPoint} point */
    const moveTo = ({ x, y }) => this.#moveTo([Math.floor(y / height), Math.floor(x / width)]);
    const first = moveTo(start);
    let isDrag = false;
    return {
      /** @param {DOMPoint} point */
      move: (point) => {
        // A drag is a whole stroke, whatever was tapped before it.
        isDrag ||= `${moveTo(point)}` !== `${first}`;
        if (!isDrag) return;
        this.#setAnchor(first);
        this.#surface.preview(first, moveTo(point));
      },
      drop: () => (isDrag && `${this.#cursor}` === `${first}` ? this.abandon() : this.#tap()),
      cancel: () => this.abandon(),
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return; // Alt+Left is the browser's Back.
    const step = STEPS[event.key];
    if (step) {
      this.#moveTo([this.#cursor[0] + step[0], this.#cursor[1] + step[1]]);
      if (this.#anchor) this.#surface.preview(this.#anchor, this.#cursor);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#tap();
    } else if (event.key === "Escape") {
      this.abandon();
    } else {
      return;
    }
    event.preventDefault();
    const held = this.#anchor ? " Move, then press Enter again." : "";
    announce(this.#surface.describe(this.#cursor) + held);
  }

  #tap() {
    const from = this.#anchor;
    if (!from && this.#surface.needsEnd(this.#cursor)) {
      this.#setAnchor(this.#cursor);
      this.#surface.restore();
    } else {
      this.#setAnchor(undefined);
      this.#surface.commit(from ?? this.#cursor, this.#cursor);
    }
  }

  abandon() {
    if (!this.#anchor) return;
    this.#setAnchor(undefined);
    this.#surface.restore();
  }

  /** @param {Cell | undefined} cell */
  #setAnchor(cell) {
    this.#anchor = cell;
    this.#frame.classList.toggle("anchored", cell !== undefined);
  }

  /** @param {Cell} cell */
  #moveTo([row, col]) {
    const { rows, cols, width, height } = this.#surface.grid();
    this.#cursor = [clamp(row, 0, rows - 1), clamp(col, 0, cols - 1)];
    set(this.#frame, { x: this.#cursor[1] * width, y: this.#cursor[0] * height, width, height });
    return this.#cursor;
  }
}

/**
 * The cells of the rectangle with these corners.
 * @param {Cell} from
 * @param {Cell} to
 */
export function between(from, to) {
  /** @type {Cell[]} */
  const cells = [];
  for (let row = Math.min(from[0], to[0]); row <= Math.max(from[0], to[0]); row++) {
    for (let col = Math.min(from[1], to[1]); col <= Math.max(from[1], to[1]); col++) {
      cells.push([row, col]);
    }
  }
  return cells;
}
