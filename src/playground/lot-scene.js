// Draws a lot into an <svg>.

/** @import { Car, Cell, Direction, Lot } from "./types.js" */
import { ANGLES, CELL, drawCar, place } from "./car.js";
import { set, svg } from "./dom.js";
import {
  directionsOf,
  goalOf,
  isHorizontal,
  isSolved,
  offsetOf,
  shifted,
  targetOf,
} from "./lot.js";

const KERB = 40;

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
    const { x, y, width, height } = around(lot, KERB);
    set(this.#root, { viewBox: `${x} ${y} ${width} ${height}` });
    this.#ground.replaceChildren(...drawGround(lot), ...lot.walls.map(drawWall), drawGoal(lot));
    this.cars = lot.cars.map((car) =>
      drawCar({ ...car, facing: facingOf(lot, car), isTarget: car.id === lot.target }),
    );
    this.arrange(lot);
    this.#traffic.replaceChildren(...this.cars);
  }

  /**
   * Glides the cars that were drawn to where they stand in `lot`.
   * @param {Lot} lot
   */
  arrange(lot) {
    lot.cars.forEach((car, index) => this.moveCar(index, car));
    this.#hint.replaceChildren();
    this.#marks.replaceChildren();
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

  /** @param {Cell[]} cells */
  markFaults(cells) {
    this.#marks.replaceChildren(
      ...cells.map((cell) =>
        atCell(cell, "fault", square(44, 14), svg("path", { d: "M-18 -18l36 36m0-36l-36 36" })),
      ),
    );
  }

  /**
   * Outlines where a car should go, with an arrow at its leading end.
   * @param {Car} car
   * @param {number} shift
   */
  markHint(car, shift) {
    const there = shifted(car, shift);
    const { row, col } = shifted(there, shift > 0 ? car.length - 1 : 0);
    const transform = `rotate(${ANGLES[directionsOf(car)[shift > 0 ? 1 : 0]]})`;
    this.#hint.replaceChildren(
      svg("rect", { class: "hint", rx: 26, ...boxOf(there, 6) }),
      atCell([row, col], "hint", svg("path", { d: "M-26 0h44m-16-17l17 17-17 17", transform })),
    );
  }
}

/**
 * @param {Lot} lot
 * @param {number} margin
 */
function around({ rows, cols }, margin) {
  return {
    x: -margin,
    y: -margin,
    width: cols * CELL + 2 * margin,
    height: rows * CELL + 2 * margin,
  };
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
function drawGround(lot) {
  let crosses = "";
  for (let row = 1; row < lot.rows; row++) {
    for (let col = 1; col < lot.cols; col++)
      crosses += `M${col * CELL - 9} ${row * CELL}h18m-9-9v18`;
  }
  return [
    svg("rect", { class: "kerb", rx: 40, ...around(lot, KERB) }),
    svg("rect", { class: "asphalt", rx: 18, ...around(lot, 8) }),
    svg("path", { class: "paintwork", d: crosses }),
    drawLane(lot),
  ];
}

/**
 * Tints the target's lane, which is how one finds it on a large board.
 * @param {Lot} lot
 */
function drawLane(lot) {
  const target = targetOf(lot);
  if (!target) return "";
  const lane = isHorizontal(target) ? { col: 0, length: lot.cols } : { row: 0, length: lot.rows };
  return svg("rect", { class: "lane", rx: 12, ...boxOf({ ...target, ...lane }, 2) });
}

/** @param {Cell} cell */
function drawWall(cell) {
  const hatching = "M-34 -6l28-28M-34 30l64-64M-2 34l36-36";
  return atCell(cell, "wall", square(46, 12), svg("path", { d: hatching }));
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
  const gate = svg(
    "g",
    { transform: `rotate(${ANGLES[lot.exit]}) translate(${CELL / 2})` },
    svg("rect", { class: "asphalt", y: -48, width: KERB + 1, height: 96 }),
    svg("path", { class: "posts", d: `M12 -48H${KERB - 4}M12 48H${KERB - 4}` }),
    svg("path", { d: "M4 -17l12 17-12 17M20 -17l12 17-12 17" }),
  );
  return atCell(cell, "gate", gate);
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

/**
 * @param {number} half
 * @param {number} rx
 */
function square(half, rx) {
  return svg("rect", { x: -half, y: -half, width: 2 * half, height: 2 * half, rx });
}
