// The little that the page must know of a garage to draw it and to let cars be moved by hand.
// Garages are never changed in place.

/** @import { Garage, Message, Move, Rules, Side } from "./types.js" */
import { memo } from "./memo.js";
import { count, list, shorten, surplus } from "./words.js";

export const EMPTY = "";
export const PILLAR = "#";
export const ANY = "*";
/** @type {Side[]} */
export const SIDES = ["initial", "final"];

/**
 * Outside a grid, a car may be called "#".
 * @param {Garage} garage
 * @param {string} id
 */
export const isPillar = ({ cols }, id) => id === PILLAR && cols !== undefined;

/**
 * @param {Garage} garage
 * @param {string} id
 */
export const isCar = (garage, id) => id !== EMPTY && !isPillar(garage, id);

/** @param {Garage} garage */
export const carsOf = (garage, spots = garage.initial) => spots.filter((id) => isCar(garage, id));

/**
 * Whether the goal leaves some spots to any car.
 * @param {Garage} garage
 */
export const hasAny = ({ initial, final }) => final.includes(ANY) && !initial.includes(ANY);

/**
 * The spots beside this one in a grid.
 * @param {Garage} garage
 * @param {number} spot
 */
export function neighbours({ initial, cols = 1 }, spot) {
  const col = spot % cols;
  const around = [
    spot - cols,
    col > 0 ? spot - 1 : -1,
    col < cols - 1 ? spot + 1 : -1,
    spot + cols,
  ];
  return around.filter((other) => other >= 0 && other < initial.length);
}

/**
 * The empty spots that a car can get to, nearest first, each with the spot before it on the way.
 * @param {Garage} garage
 * @param {number} from
 */
export function reach(garage, from) {
  const before = new Map([[from, from]]);
  if (!garage.cols) {
    garage.initial.forEach((id, spot) => id === EMPTY && before.set(spot, from));
    return before;
  }
  for (const [spot] of before) {
    for (const next of neighbours(garage, spot)) {
      if (garage.initial[next] === EMPTY && !before.has(next)) before.set(next, spot);
    }
  }
  return before;
}

/**
 * The spots on a shortest way, ends included. The way to null ends at the nearest exit.
 * @param {Garage} garage
 * @param {number} from
 * @param {number | null} to
 */
export function route(garage, from, to) {
  const before = reach(garage, from);
  const end = to ?? [...before.keys()].find((spot) => garage.exits?.includes(spot));
  if (end === undefined || !before.has(end)) return undefined;
  const path = [end];
  for (let spot = end; spot !== from; path.push(spot)) spot = Number(before.get(spot));
  return path.reverse();
}

/** @param {Garage} garage */
const movesGoFar = ({ cols, drive }) => !cols || drive === true;

/**
 * The moves that take a car to a spot, or out of the garage. There are none if it cannot get there.
 * @param {Garage} garage
 * @param {number} from
 * @param {number | null} to
 * @returns {Move[]}
 */
export function movesTo(garage, from, to) {
  const car = garage.initial[from] ?? EMPTY;
  if (!isCar(garage, car) || to === from || (to === null && garage.retrieve?.[0] !== car))
    return [];
  const path = route(garage, from, to);
  if (!path) return [];
  if (movesGoFar(garage)) return [{ car, from, to }];
  const moves = path.map((spot, i) => ({ car, from: spot, to: path.at(i + 1) ?? null }));
  return to === null ? moves : moves.slice(0, -1);
}

/**
 * Whole numbers go to the API as numbers, as people would write them.
 * @param {string} id
 */
export const writeId = (id) => (id === EMPTY ? 0 : /^[1-9]\d{0,14}$/.test(id) ? Number(id) : id);

/** @param {string | number | null} id */
export const readId = (id) => (id === 0 || id === null ? EMPTY : `${id}`);

/**
 * @template Spot
 * @param {Spot[]} spots
 * @param {number} cols
 */
export function rowsOf(spots, cols) {
  const length = Math.ceil(spots.length / cols);
  return Array.from({ length }, (_, row) => spots.slice(row * cols, (row + 1) * cols));
}

/**
 * @param {Garage} garage
 * @returns {Message | undefined}
 */
function mismatch(garage) {
  const { initial, final } = garage;
  if (final.length === 0) {
    return {
      tone: "warning",
      title: "There is no goal yet",
      detail: "Type one in the Goal field.",
    };
  }
  const title = "The start and the goal do not match";
  if (initial.length !== final.length) {
    const detail = `Start has ${count(initial.length, "spot")} and Goal has ${final.length}.`;
    return { tone: "bad", title, detail: `${detail} Write 0 for an empty one.` };
  }
  const [before, after] = [carsOf(garage), carsOf(garage, final)];
  const isLoose = hasAny(garage);
  const homeless = isLoose ? [] : surplus(before, after);
  const unknown = surplus(after, before).filter((id) => !isLoose || id !== ANY);
  const detail = [
    homeless.length > 0 ? `Goal has no spot for ${list(homeless)}.` : "",
    unknown.length > 0 ? `Start is short of ${list(unknown)}.` : "",
  ];
  const cars = [...homeless, ...unknown];
  return cars.length > 0
    ? { tone: "bad", title, detail: detail.join(" ").trim(), cars }
    : undefined;
}

/** @type {Rules<Garage>} */
export const GARAGE_RULES = {
  endpoint: "garage",
  request({ initial, final, cols, drive, retrieve, exits }) {
    /** @param {string[]} spots */
    const write = (spots) => (cols ? rowsOf(spots.map(writeId), cols) : spots.map(writeId));
    const goal = retrieve ? { retrieve: retrieve.map(writeId), exits } : { final: write(final) };
    return { initial: write(initial), ...goal, drive };
  },
  readActions: (_, actions) => actions.map(({ car, from, to }) => ({ car: `${car}`, from, to })),
  writeAction: ({ from, to }) => ({ from, to }),
  move(garage, from, to) {
    const moves = movesTo(garage, from, to);
    return moves.length === 1 ? moves[0] : undefined;
  },
  after(garage, moves) {
    const initial = [...garage.initial];
    let gone = 0;
    for (const { car, from, to } of moves) {
      initial[from] = EMPTY;
      if (to === null) gone++;
      else initial[to] = car;
    }
    return { ...garage, initial, retrieve: garage.retrieve?.slice(gone) };
  },
  isSolved(garage) {
    const { initial, final, retrieve } = garage;
    if (retrieve) return retrieve.length === 0;
    const isLoose = hasAny(garage);
    return final.every((id, spot) => id === initial[spot] || (isLoose && id === ANY));
  },
  movesGoFar,
  unit: () => "move",
  cost: () => 1,
  ids: (garage) => carsOf(garage),
  isTarget: ({ retrieve }, car) => retrieve?.includes(car) ?? false,
  describe({ cols, drive }, { from, to }) {
    if (to === null) return "out";
    if (!cols || drive) return `to spot ${to}`;
    if (Math.abs(to - from) === cols) return to < from ? "up" : "down";
    return to < from ? "left" : "right";
  },
  task({ initial, cols, drive, retrieve, exits }) {
    const where = !cols
      ? "to any empty spot"
      : drive
        ? "along any clear path"
        : "to an empty spot beside it";
    const detail = `A move takes a car ${where}. Tap or drag one, or press Solve.`;
    if (!retrieve) return { tone: "info", title: "Turn the start into the goal", detail };
    const later = retrieve.length > 1 ? `, then ${list(retrieve.slice(1))}` : "";
    const title = `Drive ${shorten(retrieve[0], 20)} out${later}`;
    const isAtExit = exits?.some((spot) => initial[spot] === retrieve[0]);
    return {
      tone: "info",
      title,
      detail: isAtExit ? "It is at the exit: tap it to leave." : detail,
    };
  },
  flaw: memo((garage) => {
    const { retrieve, exits } = garage;
    if (!retrieve) return mismatch(garage);
    if (retrieve.length === 0) {
      const detail = "Tap cars with the Fetch tool, in the order in which they leave.";
      return { tone: "warning", title: "No car has to leave yet", detail };
    }
    if (exits?.length) return undefined;
    const detail = "Tap a spot with the Exit tool.";
    return { tone: "warning", title: "The garage has no exit yet", detail };
  }),
};
