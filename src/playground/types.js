// The shapes that the page keeps, and those that the API sends, as far as the page uses them.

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
 * @property {"steps"} [metric]
 */

/**
 * @typedef {object} Garage
 * @property {string[]} initial the car in each spot, or "" for none
 * @property {string[]} final the goal, unless there are cars to retrieve
 * @property {number} [cols] in a grid; without one, a car can reach any empty spot
 * @property {boolean} [drive]
 * @property {string[]} [retrieve] in order
 * @property {number[]} [exits]
 */

/**
 * A move in either puzzle. Places are numbered row by row: a garage's spots, or the cells of a lot,
 * where a car's place is its top or left end. A car that leaves a garage goes to null.
 * @typedef {{car: string, from: number, to: number | null}} Move
 */

/**
 * All that there is to know about a tab. States and their parts are never changed in place.
 * @template [Puzzle=any]
 * @typedef {object} State
 * @property {Puzzle} puzzle as it starts
 * @property {"play" | "draw"} mode
 * @property {Move[]} moves the player's, then perhaps the solver's
 * @property {number} played how many of the moves have been made
 * @property {number} [solverFrom] the first move that is the solver's
 * @property {boolean} [helped] whether Solve or Hint was used in this game
 * @property {Call} [origin] the call that generates this puzzle again
 * @property {Typed} [typed]
 * @property {boolean} [isUnread] whether the puzzle has yet to follow what was typed
 */

/** @typedef {"initial" | "final"} Side */

/**
 * A garage's fields as the user left them, and the garage that they were typed over.
 * @typedef {{over: Garage, initial?: string, final?: string}} Typed
 */

/**
 * What the shared parts of the page ask of a puzzle. A position is a puzzle that starts there.
 * @template [Puzzle=any]
 * @typedef {object} Rules
 * @property {string} endpoint the one that solves it
 * @property {(puzzle: Puzzle) => object} request
 * @property {(puzzle: Puzzle, actions: any[]) => Move[]} readActions
 * @property {(move: Move) => unknown} writeAction
 * @property {(puzzle: Puzzle, from: number, to: number | null) => Move | undefined} move if legal
 * @property {(puzzle: Puzzle, moves: Move[]) => Puzzle} after
 * @property {(puzzle: Puzzle) => boolean} isSolved
 * @property {(puzzle: Puzzle) => boolean} movesGoFar whether one car's moves in a row count as one
 * @property {(puzzle: Puzzle) => "move" | "step"} unit
 * @property {(puzzle: Puzzle, move: Move) => number} cost
 * @property {(puzzle: Puzzle) => string[]} ids
 * @property {(puzzle: Puzzle, car: string) => boolean} isTarget
 * @property {(puzzle: Puzzle, move: Move) => string} describe
 * @property {(puzzle: Puzzle) => Message} task what the player has to do
 * @property {(puzzle: Puzzle) => Message | undefined} flaw what makes it no use to ask the server
 */

/**
 * @typedef {object} Message
 * @property {"info" | "good" | "warning" | "bad" | "busy"} tone
 * @property {string} title
 * @property {string} detail
 * @property {{label: string, run: () => void}} [offer] a button beside it
 * @property {Move} [hint] to point out
 * @property {Cell[]} [cells] to mark
 * @property {string[]} [cars] to mark
 */

/** @typedef {{endpoint: string, request: object | string}} Call */

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} title
 * @property {string} detail
 * @property {Cell[]} [cells] those at fault
 * @property {string[][]} [grid] the board as it was read
 */

/**
 * What came of a call. `milliseconds` is the time that the server spent solving.
 * @template [Reply=any]
 * @typedef {{text: string, milliseconds: number}
 *   & ({reply: Reply, problem?: undefined} | {reply?: undefined, problem: Problem})} Result
 */

export {};
