// The board that people play on. Each car is a slider, for a pointer or the arrow keys.

/** @import { Lot, Message } from "./types.js" */
import { CELL } from "./car.js";
import { byId, set } from "./dom.js";
import { play } from "./game.js";
import {
  carAt,
  directionsOf,
  isHorizontal,
  isSolved,
  offsetOf,
  roomOf,
  shifted,
  signOf,
  slide,
  targetOf,
} from "./lot.js";
import { LotScene } from "./lot-scene.js";
import { pause } from "./player.js";
import { clamp, onDrag } from "./pointer.js";

export class LotBoard {
  #root = byId("board", SVGSVGElement);
  #scene = new LotScene(this.#root);
  /** @type {Lot | undefined} */
  #drawn;
  /** @type {Lot} the position shown */
  #lot = { rows: 0, cols: 0, walls: [], cars: [] };

  constructor() {
    onDrag(this.#root, (point) => this.#beginDrag(point));
    addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {Lot} start
   * @param {Lot} lot
   * @param {Message} message
   */
  show(start, lot, message) {
    const isNew = start !== this.#drawn;
    if (isNew) this.#draw(lot);
    this.#drawn = start;
    // A reply that only changes the message must not pull a car from under the finger.
    if (isNew || JSON.stringify(lot) !== JSON.stringify(this.#lot)) this.#arrange(lot);
    this.#scene.mark(lot, message);
  }

  /** @param {Lot} lot */
  #draw(lot) {
    this.#scene.draw(lot);
    lot.cars.forEach((car, index) =>
      set(this.#scene.cars[index], {
        role: "slider",
        tabindex: 0,
        "aria-label": `${car.id === lot.target ? "Target car" : "Car"} ${car.id}`,
        "aria-orientation": car.orientation,
        "aria-valuemax": (isHorizontal(car) ? lot.cols : lot.rows) - car.length,
      }),
    );
  }

  /** @param {Lot} lot */
  #arrange(lot) {
    this.#lot = lot;
    this.#scene.arrange(lot);
    this.#rollOut();
    lot.cars.forEach((car, index) =>
      set(this.#scene.cars[index], {
        "aria-valuenow": offsetOf(car),
        "aria-valuetext": `row ${car.row}, column ${car.col}, ${car.length} long`,
      }),
    );
  }

  /** A target that has won noses into the gate. */
  #rollOut() {
    const { cars, exit } = this.#lot;
    const target = targetOf(this.#lot);
    if (!target || !exit || !isSolved(this.#lot)) return;
    this.#scene.moveCar(cars.indexOf(target), shifted(target, 0.46 * signOf(exit)));
  }

  /** @param {DOMPoint} start */
  #beginDrag(start) {
    const lot = this.#lot;
    const car = carAt(lot, [Math.floor(start.y / CELL), Math.floor(start.x / CELL)]);
    if (!car || isSolved(lot)) return undefined;
    pause();
    const index = lot.cars.indexOf(car);
    const { least, most } = roomOf(lot, car);
    const { classList } = this.#scene.cars[index];
    /** @param {DOMPoint} point */
    const shiftAt = ({ x, y }) =>
      clamp((isHorizontal(car) ? x - start.x : y - start.y) / CELL, least, most);
    /** @param {number} shift */
    const release = (shift) => {
      classList.remove("held");
      // A key or a reply may have changed the board while the car was held.
      if (this.#lot !== lot) return;
      this.#scene.moveCar(index, car);
      if (shift !== 0) play([slide(lot, car, shift)]);
    };
    classList.add("held");
    return {
      /** @param {DOMPoint} point */
      move: (point) =>
        this.#lot === lot && this.#scene.moveCar(index, shifted(car, shiftAt(point))),
      /** @param {DOMPoint} point */
      drop: (point) => release(Math.round(shiftAt(point))),
      cancel: () => release(0),
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isTyping = document.activeElement?.matches("dialog *, select, textarea");
    if (event.altKey || event.ctrlKey || event.metaKey || isTyping) return;
    if (document.body.dataset.view !== "lot-play") return;
    const { cars } = this.#lot;
    const car = cars[this.#scene.cars.findIndex((element) => element === event.target)];
    if (car && event.key.startsWith("Arrow")) {
      event.preventDefault();
      const [back, forth] = directionsOf(car);
      const { least, most } = roomOf(this.#lot, car);
      const direction = event.key.slice("Arrow".length).toLowerCase();
      const shift =
        direction === back ? Math.max(least, -1) : direction === forth && Math.min(most, 1);
      if (!shift || isSolved(this.#lot)) return;
      pause();
      play([slide(this.#lot, car, shift)]);
    } else if (car && event.key === "Escape") {
      byId("solve", HTMLElement).focus();
    } else {
      const ids = cars.map(({ id }) => id);
      const id = ids.includes(event.key) ? event.key : event.key.toUpperCase();
      this.#scene.cars[ids.indexOf(id)]?.focus();
    }
  }
}
