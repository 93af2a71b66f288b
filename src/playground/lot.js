// The little that the page must know of a lot to draw it and to let cars slide under a finger.
// Lots are never changed in place.

/** @import { Car, Cell, Direction, Lot, Slide } from "./types.js" */

/** @param {Car} car */
export const isHorizontal = (car) => car.orientation === "horizontal";

/**
 * @param {Car} car
 * @returns {[back: Direction, forth: Direction]}
 */
export const directionsOf = (car) => (isHorizontal(car) ? ["left", "right"] : ["up", "down"]);

/** @param {Car} car */
export const offsetOf = (car) => (isHorizontal(car) ? car.col : car.row);

/** @param {Lot} lot */
export const targetOf = (lot) => lot.cars.find((car) => car.id === lot.target);

/**
 * @param {Car} car
 * @param {number} step cells from the car's top or left end
 * @returns {Cell}
 */
export function cellAlong(car, step) {
  return isHorizontal(car) ? [car.row, car.col + step] : [car.row + step, car.col];
}

/** @param {Car} car */
export const cellsOf = (car) => Array.from({ length: car.length }, (_, i) => cellAlong(car, i));

/**
 * @param {Car} car
 * @param {Cell} cell
 */
function covers(car, [row, col]) {
  const [lastRow, lastCol] = cellAlong(car, car.length - 1);
  return row >= car.row && row <= lastRow && col >= car.col && col <= lastCol;
}

/**
 * @param {Lot} lot
 * @param {Cell} cell
 */
export const carAt = (lot, cell) => lot.cars.find((car) => covers(car, cell));

/**
 * @param {Lot} lot
 * @param {Cell} cell
 */
export const isWall = (lot, [row, col]) => lot.walls.some(([r, c]) => r === row && c === col);

/**
 * @param {Lot} lot
 * @param {Cell} cell
 */
export const isInside = (lot, [row, col]) =>
  row >= 0 && row < lot.rows && col >= 0 && col < lot.cols;

/**
 * @param {Lot} lot
 * @param {Cell} cell
 */
export const isFree = (lot, cell) => isInside(lot, cell) && !isWall(lot, cell) && !carAt(lot, cell);

/**
 * How far a car can slide: zero or less one way, zero or more the other.
 * @param {Lot} lot
 * @param {Car} car
 */
export function roomOf(lot, car) {
  let [least, most] = [0, 0];
  while (isFree(lot, cellAlong(car, least - 1))) least--;
  while (isFree(lot, cellAlong(car, car.length + most))) most++;
  return { least, most };
}

/** @param {Omit<Slide, "car">} slide */
export function shiftOf({ direction, distance }) {
  return direction === "left" || direction === "up" ? -distance : distance;
}

/**
 * @param {Car} car
 * @param {number} shift
 * @returns {Car}
 */
export function shifted(car, shift) {
  const [row, col] = cellAlong(car, shift);
  return { ...car, row, col };
}

/**
 * @param {Lot} lot
 * @param {Slide} slide
 * @returns {Lot}
 */
export function afterSlide(lot, slide) {
  const id = `${slide.car}`;
  return {
    ...lot,
    cars: lot.cars.map((car) => (car.id === id ? shifted(car, shiftOf(slide)) : car)),
  };
}

/**
 * The cell that the target has to cover.
 * @param {Lot} lot
 * @returns {Cell | undefined}
 */
export function goalOf(lot) {
  const target = targetOf(lot);
  if (!target || !lot.exit) return lot.goal;
  const { row, col } = target;
  /** @type {Record<Direction, Cell>} */
  const edges = {
    left: [row, 0],
    right: [row, lot.cols - 1],
    up: [0, col],
    down: [lot.rows - 1, col],
  };
  return edges[lot.exit];
}

/** @param {Lot} lot */
export function isSolved(lot) {
  const [target, goal] = [targetOf(lot), goalOf(lot)];
  return target !== undefined && goal !== undefined && covers(target, goal);
}
