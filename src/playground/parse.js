// Has the API read a board in any form.

/** @import { Lot, Result } from "./types.js" */
import { post } from "./api.js";

/**
 * @param {string | object} board
 * @param {Record<string, string>} options those left blank are left out
 * @param {AbortSignal} [signal]
 * @returns {Promise<Result<Lot> | null>}
 */
export async function parseLot(board, options = {}, signal) {
  const given = Object.entries(options).filter(([, value]) => value !== "");
  const call = { endpoint: `parse?${new URLSearchParams(given)}`, request: board };
  const json = typeof board === "string" ? asObject(board) : board;
  // The body would win over the query, but what the user has set beside it is the later word.
  if (json) call.request = { ...json, ...Object.fromEntries(given) };
  const result = await post(call, signal);
  if (!result?.reply) return result;
  if (!result.reply.cars) {
    const detail = "Type its cars into the Start field of the Garage tab.";
    return {
      ...result,
      reply: undefined,
      problem: { code: "", title: "That is a garage", detail },
    };
  }
  /** @type {Lot} */
  const { rows, cols, walls, cars, target, exit, goal } = result.reply;
  // The API matches ids by their text, so the page need not keep numbers apart.
  const named = cars.map((car) => ({ ...car, id: `${car.id}` }));
  const reply = { rows, cols, walls, cars: named, target: `${target}`, exit, goal };
  return { ...result, reply, problem: undefined };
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
