// Draws a lot into an <svg>.

/** @import { Car, Cell, Direction, Lot, Message } from "./types.js" */
import { svg } from "./dom.js";
import {
  directionsOf,
  goalOf,
  isHorizontal,
  isSolved,
  offsetOf,
  shifted,
  shiftOf,
  targetOf,
} from "./lot.js";
import {
  ANGLES,
  CELL,
  drawCar,
  drawFloor,
  drawGate,
  drawWall,
  KERB,
  place,
  square,
} from "./shapes.js";
import { shortNames } from "./words.js";

export class LotScene {
  #root;
  #ground = svg("g", { "aria-hidden": "true" });
  #hint = svg("g");
  #traffic = svg("g");
  #marks = svg("g", { class: "marks" });
  /** @type {SVGGElement[]} in the order of the lot's cars */
  cars = [];

  /** @param {SVGSVGElement} root */
  constructor(root) {
    this.#root = root;
    root.append(this.#ground, this.#hint, this.#traffic, this.#marks);
  }

  /** @param {Lot} lot */
  draw(lot) {
    this.#ground.replaceChildren(
      ...drawFloor(this.#root, lot.cols * CELL, lot.rows * CELL),
      drawCrosses(lot),
      drawTargetLine(lot),
      drawNumbers(lot),
      ...lot.walls.map((cell) => atCell(cell, "", drawWall())),
      drawGoal(lot),
    );
    const names = shortNames(lot.cars.map(({ id }) => id));
    this.cars = lot.cars.map((car) => {
      const isTarget = car.id === lot.target;
      return drawCar({ ...car, name: names(car.id), facing: facingOf(lot, car), isTarget });
    });
    this.arrange(lot);
    this.#traffic.replaceChildren(...this.cars);
  }

  /**
   * Glides the cars that were drawn to where they stand in `lot`.
   * @param {Lot} lot
   */
  arrange(lot) {
    lot.cars.forEach((car, index) => this.moveCar(index, car));
    this.#root.classList.toggle("solved", isSolved(lot));
  }

  /**
   * @param {number} index
   * @param {Car} car which may stand between cells
   */
  moveCar(index, car) {
    const { x, y, width, height } = boxOf(car, 0);
    place(this.cars[index], x + width / 2, y + height / 2);
  }

  /**
   * Points out what a message speaks of.
   * @param {Lot} lot
   * @param {Message} message
   */
  mark(lot, { cells = [], cars = [], hint }) {
    const named = lot.cars.filter(({ id }) => cars.includes(id));
    this.#marks.replaceChildren(
      ...named.map((car) => svg("rect", { class: "fault", rx: 30, ...boxOf(car, 2) })),
      ...cells.map((cell) => atCell(cell, "fault", square(46, 14))),
    );
    const car = lot.cars.find(({ id }) => id === hint?.car);
    this.#hint.replaceChildren(...(car && hint ? drawHint(car, shiftOf(lot, hint)) : []));
  }
}

/**
 * Outlines where a car should go, with an arrow at its leading end.
 * @param {Car} car
 * @param {number} shift
 */
function drawHint(car, shift) {
  const there = shifted(car, shift);
  const { row, col } = shifted(there, shift > 0 ? car.length - 1 : 0);
  const transform = `rotate(${ANGLES[directionsOf(car)[shift > 0 ? 1 : 0]]})`;
  return [
    svg("rect", { class: "hint", rx: 26, ...boxOf(there, 6) }),
    atCell([row, col], "hint", svg("path", { d: "M-26 0h44m-16-17l17 17-17 17", transform })),
  ];
}

/**
 * @param {Car} car
 * @param {number} inset
 */
function boxOf(car, inset) {
  const [across, down] = isHorizontal(car) ? [car.length, 1] : [1, car.length];
  const [width, height] = [across * CELL - 2 * inset, down * CELL - 2 * inset];
  return { x: car.col * CELL + inset, y: car.row * CELL + inset, width, height };
}

/**
 * The target faces its way out. The rest face either way, as in any car park.
 * @param {Lot} lot
 * @param {Car} car
 * @returns {Direction}
 */
function facingOf(lot, car) {
  const [back, forth] = directionsOf(car);
  if (car.id !== lot.target) return car.id.charCodeAt(car.id.length - 1) % 2 ? back : forth;
  const goal = lot.goal?.[isHorizontal(car) ? 1 : 0] ?? Infinity;
  return lot.exit ?? (goal < offsetOf(car) ? back : forth);
}

/** @param {Lot} lot */
function drawCrosses(lot) {
  let crosses = "";
  for (let row = 1; row < lot.rows; row++) {
    for (let col = 1; col < lot.cols; col++)
      crosses += `M${col * CELL - 9} ${row * CELL}h18m-9-9v18`;
  }
  return svg("path", { class: "paintwork", d: crosses });
}

/**
 * Rows and columns count from 0, as in the API and its messages.
 * @param {Lot} lot
 */
function drawNumbers({ rows, cols }) {
  const edge = -KERB / 2 - 4;
  /** @param {number} length */
  const middles = (length) => Array.from({ length }, (_, i) => (i + 0.5) * CELL);
  return svg(
    "g",
    { class: "numbers" },
    ...middles(rows).map((y, row) => svg("text", { x: edge, y }, `${row}`)),
    ...middles(cols).map((x, col) => svg("text", { x, y: edge }, `${col}`)),
  );
}

/**
 * Tints the target's line, which is how one finds it on a large board.
 * @param {Lot} lot
 */
function drawTargetLine(lot) {
  const target = targetOf(lot);
  if (!target) return "";
  const line = isHorizontal(target) ? { col: 0, length: lot.cols } : { row: 0, length: lot.rows };
  return svg("rect", { class: "target-line", rx: 12, ...boxOf({ ...target, ...line }, 2) });
}

/**
 * A gate in the kerb, or a chequered cell.
 * @param {Lot} lot
 */
function drawGoal(lot) {
  const cell = goalOf(lot);
  if (!cell || !targetOf(lot)) return "";
  if (!lot.exit) {
    const checks = "M-36 -36h24v72h-24zM12 -36h24v72h-24zM-36 -12h72v24h-72z";
    return atCell(cell, "goal", square(43, 12), svg("path", { d: checks }));
  }
  return atCell(cell, "", drawGate(lot.exit, CELL / 2));
}

/**
 * @param {Cell} cell
 * @param {string} name
 * @param {SVGElement[]} shapes centred on the origin
 */
function atCell([row, col], name, ...shapes) {
  const transform = `translate(${(col + 0.5) * CELL} ${(row + 0.5) * CELL})`;
  return svg("g", { class: name, transform }, ...shapes);
}
