// Lots on their way to the API and back.

/** @import { Exchange, Lot } from "./types.js" */
import { post } from "./api.js";
import { carAt, isWall } from "./lot.js";

/**
 * Board text is easier on the eye, in a link or a curl command; `cars` can say anything.
 * @param {Lot} lot
 * @returns {Lot | {board: string, target: string, exit?: string}}
 */
export function requestFor(lot) {
  const { rows, cols, cars, target, exit } = lot;
  const isPlain = cars.every(({ id, length }) => /^[^\W\d_ox]$/.test(id) && length > 1);
  if (!isPlain || !target || !exit || rows === 1) return lot;
  /** @param {number} row */
  const line = (row) =>
    Array.from({ length: cols }, (_, col) => {
      return carAt(lot, [row, col])?.id ?? (isWall(lot, [row, col]) ? "x" : ".");
    }).join("");
  const board = Array.from({ length: rows }, (_, row) => line(row)).join("/");
  return exit === "right" ? { board, target } : { board, target, exit };
}

/**
 * Has the API read a board in any form.
 * @param {string | object} board
 * @param {{options?: URLSearchParams, signal?: AbortSignal}} [extras]
 */
export async function parse(board, { options, signal } = {}) {
  /** @type {Exchange<Lot> | null} */
  const exchange = await post(`parse?${options ?? ""}`, board, signal);
  if (!exchange?.reply) return exchange;
  // The API matches ids by their text, so the page need not keep numbers apart.
  const { rows, cols, walls, cars, target, exit, goal } = exchange.reply;
  const named = cars.map((car) => ({ ...car, id: `${car.id}` }));
  return {
    ...exchange,
    reply: { rows, cols, walls, cars: named, target: `${target}`, exit, goal },
  };
}
