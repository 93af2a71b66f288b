// What each drawing tool does to a lot. An edit that does not fit returns the lot unchanged.

/** @import { Car, Cell, Lot } from "./types.js" */
import {
  carAt,
  cellAlong,
  cellsOf,
  directionsOf,
  isFree,
  isInside,
  isWall,
  targetOf,
} from "./lot.js";
import { between } from "./strokes.js";
import { freshIds } from "./words.js";

export const MOST_CARS = 128;
export const MOST_SIDE = 32;

/** @type {Record<string, (lot: Lot, from: Cell, to: Cell) => Lot>} */
export const TOOLS = {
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

/**
 * @param {Lot} lot
 * @param {number} rows
 * @param {number} cols
 */
export function resize(lot, rows, cols) {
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
export function keepOnly(lot, isKept) {
  const cars = lot.cars.filter((car) => cellsOf(car).every(isKept));
  return { ...lot, cars, walls: lot.walls.filter(isKept), target: targetOf({ ...lot, cars })?.id };
}

/**
 * Turns the exit if it has to, so that it lies in the target's lane.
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
