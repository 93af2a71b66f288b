// The little that the page must know of a lot to draw it and to let cars slide under a finger.
// Lots are never changed in place.

/** @import { Car, Cell, Direction, Lot, Move, Rules } from "./types.js" */

export const MOST_CARS = 128;
export const MOST_SIDE = 32;
/** @type {Lot} */
export const BLANK_LOT = { rows: 6, cols: 6, walls: [], cars: [] };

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

/** @param {Direction} direction */
export const signOf = (direction) => (direction === "left" || direction === "up" ? -1 : 1);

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
 * @param {Car} car
 */
const placeOf = (lot, { row, col }) => row * lot.cols + col;

/**
 * @param {Lot} lot
 * @param {number | null} place
 * @returns {Cell}
 */
const cellOf = (lot, place) => [Math.floor(Number(place) / lot.cols), Number(place) % lot.cols];

/**
 * @param {Lot} lot
 * @param {Car} car
 * @param {number} shift cells to the right or down
 * @returns {Move}
 */
export function slide(lot, car, shift) {
  return { car: car.id, from: placeOf(lot, car), to: placeOf(lot, shifted(car, shift)) };
}

/**
 * @param {Lot} lot
 * @param {Omit<Move, "car">} move
 */
export function shiftOf(lot, { from, to }) {
  const [start, end] = [cellOf(lot, from), cellOf(lot, to)];
  return end[0] - start[0] + end[1] - start[1];
}

/**
 * @param {Lot} lot
 * @param {Move[]} moves
 * @returns {Lot}
 */
function after(lot, moves) {
  const places = new Map(moves.map(({ car, to }) => [car, cellOf(lot, to)]));
  const cars = lot.cars.map((car) => {
    const [row, col] = places.get(car.id) ?? [car.row, car.col];
    return { ...car, row, col };
  });
  return { ...lot, cars };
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

/**
 * On a board with no empty cell, the API takes `x` for a wall only if it is told the exit.
 * @param {string} board
 */
export const isFull = (board) => /^[A-Za-np-z/]+$/.test(board);

/**
 * Board text is easier on the eye, in a link or a curl command; `cars` can say anything.
 * @param {Lot} lot
 * @returns {Lot | {board: string, target: string, exit?: string, metric?: string}}
 */
export function requestFor(lot) {
  const { rows, cols, cars, target, exit, metric } = lot;
  const isPlain = cars.every(({ id, length }) => /^[^\W\d_ox]$/.test(id) && length > 1);
  if (!isPlain || !target || !exit || rows === 1) return lot;
  const marks = Array.from({ length: rows }, () => Array(cols).fill("."));
  for (const [row, col] of lot.walls) marks[row][col] = "x";
  for (const car of cars) for (const [row, col] of cellsOf(car)) marks[row][col] = car.id;
  const board = marks.map((row) => row.join("")).join("/");
  return { board, target, exit: exit === "right" && !isFull(board) ? undefined : exit, metric };
}

/** @type {Rules<Lot>} */
export const LOT_RULES = {
  endpoint: "solve",
  request: requestFor,
  readActions(lot, actions) {
    const places = new Map(lot.cars.map((car) => [car.id, placeOf(lot, car)]));
    return actions.map(({ car, delta }) => {
      const from = Number(places.get(`${car}`));
      places.set(`${car}`, from + delta);
      return { car: `${car}`, from, to: from + delta };
    });
  },
  writeAction: ({ car, from, to }) => ({ car, delta: Number(to) - from }),
  move(lot, from, to) {
    const car = lot.cars.find((each) => placeOf(lot, each) === from);
    if (!car) return undefined;
    const shift = shiftOf(lot, { from, to });
    const { least, most } = roomOf(lot, car);
    const move = slide(lot, car, shift);
    return shift !== 0 && shift >= least && shift <= most && move.to === to ? move : undefined;
  },
  after,
  isSolved,
  movesGoFar: () => true,
  unit: (lot) => (lot.metric ? "step" : "move"),
  cost: (lot, move) => (lot.metric ? Math.abs(shiftOf(lot, move)) : 1),
  ids: (lot) => lot.cars.map(({ id }) => id),
  isTarget: (lot, car) => car === lot.target,
  describe(lot, move) {
    const shift = shiftOf(lot, move);
    const isAcross = cellOf(lot, move.from)[0] === cellOf(lot, move.to)[0];
    const [back, forth] = isAcross ? ["left", "right"] : ["up", "down"];
    return `${shift < 0 ? back : forth} ${Math.abs(shift)}`;
  },
  task: (lot) => ({
    tone: "info",
    title: `Get the striped car to the ${lot.exit ? "exit" : "chequered cell"}`,
    detail: "Drag cars back and forth to clear its way, or press Solve and watch.",
  }),
  flaw(lot) {
    if (lot.target !== undefined) return undefined;
    const detail = "Draw one, which becomes the target, or tap one with the Target tool.";
    return { tone: "warning", title: "No car has to get out yet", detail };
  },
};
