// Drawing a lot: the canvas, and what each tool does to it.

/** @import { Car, Cell, Lot, Message } from "./types.js" */
import { byId } from "./dom.js";
import { watchSize, watchTools } from "./editing.js";
import {
  carAt,
  cellAlong,
  cellsOf,
  directionsOf,
  isFree,
  isInside,
  isWall,
  MOST_CARS,
  targetOf,
} from "./lot.js";
import { LotScene } from "./lot-scene.js";
import { CELL } from "./shapes.js";
import { edit, state } from "./store.js";
import { between, Strokes } from "./strokes.js";
import { freshIds } from "./words.js";

/**
 * An edit that does not fit returns the lot unchanged.
 * @type {Record<string, (lot: Lot, from: Cell, to: Cell) => Lot>}
 */
const TOOLS = {
  car(lot, from, to) {
    const car = carAt(lot, from);
    return car ? moveCar(lot, car, to[0] - from[0], to[1] - from[1]) : addCar(lot, from, to);
  },
  wall(lot, from, to) {
    if (isWall(lot, from))
      return { ...TOOLS.erase(lot, from, to), cars: lot.cars, target: lot.target };
    return {
      ...lot,
      walls: [...lot.walls, ...between(from, to).filter((cell) => isFree(lot, cell))],
    };
  },
  target(lot, _, to) {
    const car = carAt(lot, to);
    return car ? withTarget(lot, car) : lot;
  },
  erase(lot, from, to) {
    const erased = new Set(between(from, to).map(String));
    return keepOnly(lot, (cell) => !erased.has(`${cell}`));
  },
};

/** @type {Record<string, [title: string, detail: string]>} */
const GUIDES = {
  car: ["Drag across empty cells to make a car", "Or tap both ends. Drag a car to move it."],
  wall: ["Tap or drag to build walls", "Start on a wall to take walls away."],
  target: ["Tap the car that has to get out", "The exit moves into line with it."],
  erase: ["Tap or drag to erase", "Both cars and walls go."],
};

const canvas = byId("canvas", SVGSVGElement);
const exit = byId("exit", HTMLSelectElement);
const scene = new LotScene(canvas);
const tool = watchTools("lot-tools");
const showSize = watchSize("rows", "cols", resize);
/** @returns {Lot} */
const drawing = () => state.puzzle;

/** @type {Lot | undefined} */
let shown;
let drawn = "";

const strokes = new Strokes(canvas, {
  grid: () => ({ rows: drawing().rows, cols: drawing().cols, width: CELL, height: CELL }),
  needsEnd: (cell) => tool() === "car" && !isWall(drawing(), cell),
  preview: (from, to) => draw(TOOLS[tool()](drawing(), from, to)),
  commit(from, to) {
    edit(TOOLS[tool()](drawing(), from, to));
    draw(drawing());
  },
  restore: () => draw(drawing()),
  describe,
});
exit.addEventListener("change", () => {
  const target = targetOf(drawing());
  const side = target && directionsOf(target).find((direction) => direction === exit.value);
  if (side) edit({ ...drawing(), exit: side, goal: undefined });
});

export function clearLot() {
  edit({ ...keepOnly(drawing(), () => false), goal: undefined });
}

/** @returns {Message} */
export function lotGuide() {
  const [title, detail] = GUIDES[tool()];
  const first = "The first car becomes the target, which has to get out.";
  return { tone: "info", title, detail: drawing().cars.length === 0 ? first : detail };
}

/** @param {Message} message */
export function showLotEditor(message) {
  if (drawing() !== shown) {
    shown = drawing();
    const target = targetOf(shown);
    const sides = [...(shown.goal ? ["goal cell"] : []), ...(target ? directionsOf(target) : [])];
    strokes.abandon();
    draw(shown);
    showSize(shown);
    exit.replaceChildren(
      ...sides.map((side) => new Option(side, side, false, side === drawing().exit)),
    );
  }
  scene.mark(shown, message);
}

/**
 * Most pointer events stay within a cell, and a large lot takes more than a frame to draw.
 * @param {Lot} lot
 */
function draw(lot) {
  const json = JSON.stringify(lot);
  if (json !== drawn) scene.draw(lot);
  drawn = json;
}

/** @param {Cell} cell */
function describe(cell) {
  const car = carAt(drawing(), cell);
  const content = car ? `car ${car.id}` : isWall(drawing(), cell) ? "wall" : "empty";
  return `Row ${cell[0]}, column ${cell[1]}: ${content}.`;
}

/**
 * @param {Lot} lot
 * @param {number} rows
 * @param {number} cols
 */
function resize(lot, rows, cols) {
  const sized = { ...lot, rows, cols };
  const cropped = keepOnly(sized, (cell) => isInside(sized, cell));
  if (!lot.goal || isInside(sized, lot.goal)) return cropped;
  const target = targetOf(cropped);
  return target
    ? withTarget({ ...cropped, goal: undefined }, target)
    : { ...cropped, goal: undefined };
}

/**
 * @param {Lot} lot
 * @param {(cell: Cell) => boolean} isKept
 * @returns {Lot}
 */
function keepOnly(lot, isKept) {
  const cars = lot.cars.filter((car) => cellsOf(car).every(isKept));
  return { ...lot, cars, walls: lot.walls.filter(isKept), target: targetOf({ ...lot, cars })?.id };
}

/**
 * Turns the exit if it has to, so that it is in line with the target.
 * @param {Lot} lot
 * @param {Car} car
 * @returns {Lot}
 */
function withTarget(lot, car) {
  if (lot.goal) return { ...lot, target: car.id };
  const [back, forth] = directionsOf(car);
  return { ...lot, target: car.id, exit: lot.exit === back ? back : forth };
}

/**
 * A new car follows the stroke's longer side until it meets something.
 * @param {Lot} lot
 * @param {Cell} from
 * @param {Cell} to
 */
function addCar(lot, [row, col], to) {
  const [down, across] = [to[0] - row, to[1] - col];
  const isAcross = Math.abs(across) >= Math.abs(down);
  const reach = isAcross ? across : down;
  /** @type {Car} */
  const car = {
    id: freshIds(lot.cars.map(({ id }) => id)).next().value,
    row,
    col,
    length: 0,
    orientation: isAcross ? "horizontal" : "vertical",
  };
  while (
    car.length <= Math.abs(reach) &&
    isFree(lot, cellAlong(car, car.length * Math.sign(reach)))
  ) {
    car.length++;
  }
  if (car.length < 2 || lot.cars.length >= MOST_CARS) return lot;
  if (reach < 0) [car.row, car.col] = cellAlong(car, 1 - car.length);
  const added = { ...lot, cars: [...lot.cars, car] };
  return lot.target === undefined ? withTarget(added, car) : added;
}

/**
 * @param {Lot} lot
 * @param {Car} car
 * @param {number} down
 * @param {number} across
 */
function moveCar(lot, car, down, across) {
  const moved = { ...car, row: car.row + down, col: car.col + across };
  const rest = { ...lot, cars: lot.cars.filter((other) => other !== car) };
  const fits = (down !== 0 || across !== 0) && cellsOf(moved).every((cell) => isFree(rest, cell));
  return fits ? { ...lot, cars: [...rest.cars, moved] } : lot;
}
