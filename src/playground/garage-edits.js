// What each tool and option does to a garage.

/** @import { Garage, Side } from "./types.js" */
import { ANY, carsOf, EMPTY, hasAny, isCar, isPillar, neighbours, PILLAR } from "./garage.js";
import { freshIds, surplus } from "./words.js";

/**
 * `spots` are those of the rectangle that the stroke spans.
 * @type {Record<string, (garage: Garage, from: number, to: number, spots: number[]) => Garage>}
 */
export const TOOLS = {
  car(garage, from, to, spots) {
    if (isCar(garage, garage.initial[from])) return swap(garage, "initial", from, to);
    const fresh = freshIds(garage.initial);
    return fill(garage, spots, (id) => id || fresh.next().value);
  },
  pillar(garage, from, _, spots) {
    const grid = asGrid(garage);
    const isRemoving = grid.initial[from] === PILLAR;
    return fill(grid, spots, (id) => (!isRemoving ? PILLAR : id === PILLAR ? EMPTY : id));
  },
  exit(garage, _, to) {
    const fetching = withTask(garage, "fetch");
    return matched({ ...fetching, exits: toggled(fetching.exits, to) });
  },
  fetch(garage, _, to) {
    if (!isCar(garage, garage.initial[to])) return garage;
    const fetching = withTask(garage, "fetch");
    return { ...fetching, retrieve: toggled(fetching.retrieve, garage.initial[to]) };
  },
  erase(garage, _, __, spots) {
    const isBare = spots.every((spot) => garage.initial[spot] === EMPTY);
    const exits = garage.exits?.filter((spot) => !isBare || !spots.includes(spot));
    return fill({ ...garage, exits }, spots, () => EMPTY);
  },
};

/**
 * @param {Garage} garage
 * @param {Side} side
 * @param {number} a
 * @param {number} b
 * @returns {Garage}
 */
export function swap(garage, side, a, b) {
  const spots = garage[side];
  if (isPillar(garage, spots[a]) || isPillar(garage, spots[b])) return garage;
  return { ...garage, [side]: spots.with(a, spots[b]).with(b, spots[a]) };
}

/**
 * @param {Garage} garage
 * @param {string} task "fetch" or "rearrange"
 * @returns {Garage}
 */
export function withTask(garage, task) {
  if (task !== "fetch") return matched({ ...garage, retrieve: undefined, exits: undefined });
  return { ...asGrid(garage), retrieve: garage.retrieve ?? [], exits: garage.exits ?? [] };
}

/**
 * @param {Garage} garage
 * @param {string} reach how far a move goes: "next", "drive" or "anywhere"
 * @returns {Garage}
 */
export function withReach(garage, reach) {
  if (reach !== "anywhere") return { ...asGrid(garage), drive: reach === "drive" || undefined };
  const { initial, final } = matched(garage);
  /** @param {string} id */
  const isSpot = (id) => !isPillar(garage, id);
  return { initial: initial.filter(isSpot), final: final.filter(isSpot) };
}

/**
 * @param {Garage} garage a grid
 * @param {number} rows
 * @param {number} cols
 */
export function resize(garage, rows, cols) {
  const old = garage.cols ?? 1;
  const sources = Array.from({ length: rows * cols }, (_, spot) => {
    return spot % cols < old ? Math.floor(spot / cols) * old + (spot % cols) : Infinity;
  });
  const vacant = hasAny(garage) ? ANY : EMPTY;
  return matched({
    ...garage,
    cols,
    initial: sources.map((spot) => garage.initial[spot] ?? EMPTY),
    final: sources.map((spot) => garage.final[spot] ?? vacant),
    exits: garage.exits?.map((spot) => sources.indexOf(spot)).filter((spot) => spot >= 0),
  });
}

/** @param {Garage} garage */
export function cleared(garage) {
  const initial = garage.initial.map(() => EMPTY);
  return matched({ ...garage, initial, final: initial, exits: garage.exits && [] });
}

/**
 * Mixes the cars by legal moves, so that a garage which had a solution still has one.
 * @param {Garage} garage
 * @returns {Garage}
 */
export function shuffled(garage) {
  const initial = [...garage.initial];
  const gaps = [...initial.keys()].filter((spot) => initial[spot] === EMPTY);
  /** @param {number} length */
  const random = (length) => Math.floor(Math.random() * length);
  for (let turn = 0; turn < 20 * initial.length + 50 && gaps.length > 0; turn++) {
    const gap = random(gaps.length);
    const around = garage.cols && neighbours(garage, gaps[gap]);
    const from = around ? around[random(around.length)] : random(initial.length);
    if (!isCar(garage, initial[from] ?? EMPTY)) continue;
    [initial[gaps[gap]], initial[from], gaps[gap]] = [initial[from], EMPTY, from];
  }
  return { ...garage, initial };
}

/**
 * Brings the goal, the exits and the cars to fetch into line with the start, changing the least.
 * @param {Garage} garage
 * @returns {Garage}
 */
export function matched(garage) {
  const { initial } = garage;
  const vacant = hasAny(garage) ? ANY : EMPTY;
  /** @type {Map<string, number>} */
  const unplaced = new Map();
  for (const id of carsOf(garage)) unplaced.set(id, (unplaced.get(id) ?? 0) + 1);
  /** @param {string} id */
  const take = (id) =>
    Number(unplaced.get(id)) > 0 && unplaced.set(id, Number(unplaced.get(id)) - 1);

  let final = initial.map((id, spot) => {
    const wanted = garage.final[spot];
    if (isPillar(garage, id)) return PILLAR;
    return wanted === EMPTY || take(wanted) ? wanted : vacant;
  });
  if (vacant === EMPTY) {
    final = final.map((id, spot) => (id === EMPTY && take(initial[spot]) ? initial[spot] : id));
    const homeless = surplus(carsOf(garage), final);
    final = final.map((id) => (id === EMPTY ? (homeless.pop() ?? EMPTY) : id));
  }
  return {
    ...garage,
    final,
    retrieve: garage.retrieve?.filter((id) => initial.includes(id)),
    exits: garage.exits?.filter((spot) => spot < initial.length && initial[spot] !== PILLAR),
  };
}

/**
 * A list of spots becomes the smallest square that holds it, with pillars for the rest.
 * @param {Garage} garage
 * @returns {Garage}
 */
function asGrid(garage) {
  if (garage.cols) return garage;
  const { length } = garage.initial;
  const cols = Math.ceil(Math.sqrt(length)) || 1;
  const rest = Array(Math.ceil(length / cols) * cols - length).fill(PILLAR);
  return matched({ ...garage, cols, initial: [...garage.initial, ...rest] });
}

/**
 * @param {Garage} garage
 * @param {number[]} spots
 * @param {(id: string) => string} change
 */
function fill(garage, spots, change) {
  const initial = [...garage.initial];
  for (const spot of spots) initial[spot] = change(initial[spot]);
  return matched({ ...garage, initial });
}

/**
 * @template Item
 * @param {Item[] | undefined} items
 * @param {Item} item
 */
function toggled(items = [], item) {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
