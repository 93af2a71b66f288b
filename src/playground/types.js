// The shapes that the API sends and takes, as far as the page uses them.

/** @typedef {[row: number, col: number]} Cell */
/** @typedef {"left" | "right" | "up" | "down"} Direction */

/**
 * @typedef {object} Car
 * @property {string} id
 * @property {number} row
 * @property {number} col
 * @property {number} length
 * @property {"horizontal" | "vertical"} orientation
 */

/**
 * A /parse reply, which is also a /solve request. Only a drawing in progress lacks a target.
 * @typedef {object} Lot
 * @property {number} rows
 * @property {number} cols
 * @property {Cell[]} walls
 * @property {Car[]} cars
 * @property {string} [target]
 * @property {Direction} [exit]
 * @property {Cell} [goal]
 */

/** @typedef {{car: string | number, direction: Direction, distance: number}} Slide */

/** @typedef {(string | number)[]} Spots 0 is an empty spot */
/** @typedef {{car: string | number, from: number, to: number}} Drive */

/**
 * @template Action
 * @typedef {{moves: number, actions: Action[]}} Solution
 */

/**
 * @template Found
 * @typedef {({status: "solved"} & Found)
 *   | {status: "unsolvable", reason: string}
 *   | {status: "limit_reached", limit: "time" | "memory", lower_bound?: number, best?: Found}
 * } Answer
 */

/**
 * @typedef {object} Analysis
 * @property {number} reachable
 * @property {number[]} distances
 * @property {{moves: number}} hardest
 */

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} title
 * @property {string} detail
 * @property {Cell[]} [cells] those at fault
 * @property {string[][]} [grid] the board as it was read
 */

/**
 * A request and what came of it. `milliseconds` is the time that the server spent solving.
 * @template Reply
 * @typedef {{url: string, body: string, text: string, milliseconds: number}
 *   & ({reply: Reply, problem?: undefined} | {reply?: undefined, problem: Problem})} Exchange
 */

export {};
