// Has the API read a puzzle in any form, and gives it in the shape that the page keeps.

/** @import { Garage, Lot, Problem, Result } from "./types.js" */
import { post } from "./api.js";
import { readId } from "./garage.js";

/** @type {Problem} */
const CANNOT_DRAW = {
  code: "",
  title: "The page cannot draw that garage",
  detail: "It draws rows of spots, or one list of them to rearrange, and no lanes of your own.",
};

/**
 * @param {string | object} puzzle
 * @param {Record<string, string>} options those left blank are left out
 * @param {AbortSignal} [signal]
 * @returns {Promise<Result<Lot | Garage> | null>}
 */
export async function parse(puzzle, options = {}, signal) {
  const given = Object.entries(options).filter(([, value]) => value !== "");
  const call = { endpoint: `parse?${new URLSearchParams(given)}`, request: puzzle };
  const json = typeof puzzle === "string" ? asObject(puzzle) : puzzle;
  // The body would win over the query, but what the user has set beside it is the later word.
  if (json) call.request = { ...json, ...Object.fromEntries(given) };
  const result = await post(call, signal);
  if (!result?.reply) return result;
  const read = result.reply.cars ? asLot(result.reply) : asGarage(result.reply);
  if (!read) return { ...result, reply: undefined, problem: CANNOT_DRAW };
  return { ...result, reply: read, problem: undefined };
}

/**
 * The API matches ids by their text, so the page need not keep numbers apart.
 * @param {Lot} reply
 * @returns {Lot}
 */
function asLot({ rows, cols, walls, cars, target, exit, goal, metric }) {
  const named = cars.map((car) => ({ ...car, id: `${car.id}` }));
  return { rows, cols, walls, cars: named, target: `${target}`, exit, goal, metric };
}

/**
 * @param {any} reply
 * @returns {Garage | undefined}
 */
function asGarage({ initial, final = [], retrieve, exits, drive, lanes }) {
  const cols = Array.isArray(initial[0]) ? initial[0].length : undefined;
  if (lanes || (!cols && (retrieve || drive))) return undefined;
  const [start, goal] = [initial, retrieve ? initial : final].map((ids) => ids.flat().map(readId));
  return { initial: start, final: goal, cols, drive, retrieve: retrieve?.map(readId), exits };
}

/**
 * @param {string} text
 * @returns {object | undefined}
 */
function asObject(text) {
  try {
    return /^\s*\{/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined; // The server says where the JSON is broken.
  }
}
