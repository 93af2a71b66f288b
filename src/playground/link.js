// A tab's state as a link, such as #lot?board=AA.B/...B/....&target=A&moves=3-7, and back.
// A fragment never reaches the server, so its length is no concern of any proxy.

/** @import { Car, Garage, Lot, Problem, State } from "./types.js" */
/** @import { Kind } from "./store.js" */
import { replay } from "./game.js";
import { EMPTY, PILLAR, readId, SIDES, writeId } from "./garage.js";
import {
  cellsOf,
  directionsOf,
  isFull,
  isInside,
  MOST_CARS,
  MOST_SIDE,
  requestFor,
  targetOf,
} from "./lot.js";
import { memo } from "./memo.js";
import { parse } from "./parse.js";
import { kindOf, newGame, RULES } from "./store.js";

const MOST_MOVES = 5000; // Only the solver makes more, and Solve brings those back.

/** What a link to a garage means where it leaves a field out. */
const SEVEN_BAYS = { initial: "D,F,0,A,E,C,B", final: "A,B,C,D,E,F,0" };

/** @param {State} state */
export function linkTo({ puzzle, mode, moves, played, solverFrom, helped, typed, isUnread }) {
  const kind = kindOf(puzzle);
  const listed = moves.slice(0, moves.length > MOST_MOVES ? (solverFrom ?? 0) : undefined);
  const fields = {
    ...(kind === "lot" ? lotFields(puzzle) : garageFields(puzzle)),
    ...(isUnread && { "typed-initial": typed?.initial, "typed-final": typed?.final }),
    moves: listed.map(({ from, to }) => `${from}-${to ?? "out"}`).join() || undefined,
    at: played < listed.length ? played : undefined,
    solver: listed.length === moves.length ? solverFrom : undefined,
    helped: helped && solverFrom === undefined ? 1 : undefined,
    mode: mode === "draw" ? mode : undefined,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  return `#${kind}?${`${query}`.replace(/%2F|%2C/g, decodeURIComponent)}`;
}

/** @param {Lot} lot */
function lotFields(lot) {
  const request = requestFor(lot);
  return "board" in request ? request : { drawing: JSON.stringify(lot) };
}

/** @type {(garage: Garage) => object} */
const garageFields = memo(({ initial, final, cols, drive, retrieve, exits }) => {
  const goal = retrieve
    ? { retrieve: writeIds(retrieve), exits: exits?.join() }
    : { final: writeIds(final) };
  return { initial: writeIds(initial), cols, ...goal, drive: drive ? 1 : undefined };
});

/**
 * @param {Kind} kind
 * @param {URLSearchParams} fields
 * @returns {Promise<{state: State, isWhole: boolean, problem?: undefined} | {problem: Problem}>}
 */
export async function readLink(kind, fields) {
  const puzzle = kind === "lot" ? await readLot(fields) : readGarage(fields);
  if ("detail" in puzzle) return { problem: puzzle };
  const rules = RULES[kind];
  const listed = fields.get("moves")?.split(",").slice(0, MOST_MOVES) ?? [];
  const moves = replay(rules, puzzle, rules.flaw(puzzle) ? [] : listed.map(readMove));
  /** @param {string} name */
  const index = (name) => wholeNumber(fields.get(name), moves.length);
  const [initial, final] = SIDES.map((side) => fields.get(`typed-${side}`) ?? undefined);
  const isUnread = "initial" in puzzle && (initial ?? final) !== undefined;
  /** @type {State} */
  const state = {
    ...newGame(puzzle),
    ...(isUnread && { typed: { over: puzzle, initial, final }, isUnread }),
    mode: fields.get("mode") === "draw" ? "draw" : "play",
    moves,
    played: index("at") ?? moves.length,
    solverFrom: index("solver"),
    helped: fields.has("helped") || fields.has("solver"),
  };
  return { state, isWhole: moves.length === listed.length };
}

/**
 * @param {string} text
 * @returns {[number, number | null]}
 */
function readMove(text) {
  const [from, to] = text.split("-");
  return [Number(from), to === "out" ? null : Number(to)];
}

/**
 * @param {unknown} value
 * @param {number} most
 */
function wholeNumber(value, most) {
  return /^\d+$/.test(`${value}`) && Number(value) <= most ? Number(value) : undefined;
}

/**
 * @param {URLSearchParams} fields
 * @returns {Promise<Lot | Problem>}
 */
async function readLot(fields) {
  const drawing = fields.get("drawing");
  const drawn = drawing === null ? undefined : readDrawing(drawing);
  if (drawn) return drawn;
  const board = drawing ?? fields.get("board") ?? "";
  const exit = fields.get("exit") ?? (isFull(board) ? "right" : "");
  const { reply, problem } =
    (await parse(board, { target: fields.get("target") ?? "", exit })) ?? {};
  if (!reply) return /** @type {Problem} */ (problem);
  if (!("cars" in reply)) return { code: "", title: "Not a lot", detail: "That is a garage." };
  return fields.get("metric") === "steps" ? { ...reply, metric: "steps" } : reply;
}

/**
 * A drawing may be unfinished, which the API would refuse, so the page checks it itself.
 * @param {string} json
 * @returns {Lot | undefined}
 */
function readDrawing(json) {
  try {
    /** @type {Lot} */
    const { rows, cols, walls, cars, target, exit, goal, metric } = JSON.parse(json);
    const lot = { rows, cols, walls, cars, target, exit, goal, metric };
    /** @param {unknown} size */
    const isSize = (size) => typeof size === "number" && !!wholeNumber(size, MOST_SIDE);
    /** @param {Car} car */
    const isCar = ({ id, length, orientation }) =>
      typeof id === "string" && isSize(length) && /^(horizontal|vertical)$/.test(orientation);
    if (!isSize(rows) || !isSize(cols) || cars.length > MOST_CARS || !cars.every(isCar))
      return undefined;
    const taken = [...walls, ...cars.flatMap(cellsOf)];
    const chosen = targetOf(lot);
    const isSound =
      [...taken, goal ?? [0, 0]].every(
        (cell) => cell.every(Number.isInteger) && isInside(lot, cell),
      ) &&
      new Set(taken.map(String)).size === taken.length &&
      new Set(cars.map(({ id }) => id)).size === cars.length &&
      (chosen ? (exit ? directionsOf(chosen).includes(exit) : !!goal) : target === undefined);
    return isSound ? lot : undefined;
  } catch {
    return undefined; // The API says what is wrong with it.
  }
}

/**
 * @param {URLSearchParams} fields
 * @returns {Garage}
 */
function readGarage(fields) {
  const initial = readIds(fields.get("initial") ?? SEVEN_BAYS.initial);
  const cols = wholeNumber(fields.get("cols"), initial.length);
  if (initial.length === 0) initial.push(EMPTY);
  const final = readIds(fields.get("final") ?? SEVEN_BAYS.final);
  if (!cols) return { initial, final };
  while (initial.length % cols !== 0) initial.push(PILLAR);
  const grid = { initial, final, cols, drive: fields.has("drive") || undefined };
  const retrieve = fields.get("retrieve");
  if (retrieve === null) return grid;
  const exits = (fields.get("exits") ?? "")
    .split(",")
    .flatMap((spot) => wholeNumber(spot, initial.length - 1) ?? []);
  return { ...grid, final: initial, retrieve: readIds(retrieve), exits };
}

/** @param {string[]} ids */
function writeIds(ids) {
  const plain = ids.map(writeId).join();
  const isSame = JSON.stringify(readIds(plain)) === JSON.stringify(ids);
  return isSame ? plain : JSON.stringify(ids.map(writeId));
}

/**
 * A JSON array, or ids between commas, semicolons or tabs, or else between spaces. Links that have
 * been shared rely on these rules, so they must not follow the API's.
 * @param {string} text
 * @returns {string[]}
 */
function readIds(text) {
  try {
    const json = JSON.parse(text);
    if (Array.isArray(json)) return json.map(readId);
  } catch {
    // It is a plain list.
  }
  const list = text.replace(/^\s*\[|[\],]\s*$/g, "");
  if (list.trim() === "") return [];
  return (/[,;\t]/.test(list) ? list.split(/[,;\t]/) : list.trim().split(/\s+/)).map((field) => {
    const id = field.trim().replace(/^"(.*)"$/s, "$1");
    return ["0", ".", "_", "-", "null"].includes(id) ? EMPTY : id;
  });
}
