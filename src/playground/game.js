// Playing either puzzle. The player's moves and the solver's share one list, so either can take over.

/** @import { Move, Rules } from "./types.js" */
import { amend, commit, rules, state } from "./store.js";

/** The position after the first `played` moves. */
export function position(played = state.played) {
  return played === 0 ? state.puzzle : rules.after(state.puzzle, state.moves.slice(0, played));
}

/** @param {Move[]} moves */
export function costOf(moves) {
  return moves.reduce((sum, move) => sum + rules.cost(state.puzzle, move), 0);
}

/**
 * Makes the player's own moves. The later ones in the list stay if they still follow.
 * @param {Move[]} made
 */
export function play(made) {
  const { moves, played } = state;
  const isListed = made.every(({ from, to }, i) => {
    return moves[played + i]?.from === from && moves[played + i].to === to;
  });
  if (isListed) return commit({ ...state, played: played + made.length, solverFrom: undefined });
  const { kept, rest } = joinAtSeam(made);
  const own = [...kept, ...rest];
  commit({ ...state, moves: own, played: own.length, solverFrom: undefined });
}

/**
 * Lists the solver's moves after those that have been played.
 * @param {Move[]} solution
 */
export function adopt(solution) {
  const { kept, rest } = joinAtSeam(solution);
  const moves = [...kept, ...rest];
  const next = { moves, played: kept.length, solverFrom: kept.length, helped: true };
  if (JSON.stringify(moves) === JSON.stringify(state.moves)) amend(next);
  else commit({ ...state, ...next });
}

export function restart() {
  commit({ ...state, mode: "play", moves: [], played: 0, solverFrom: undefined, helped: false });
}

/**
 * Where the next move goes on with the car that moved last, the two are one move, or none if the
 * car goes back. `kept` is the played moves with such moves joined in, and `rest` is the others.
 * @param {Move[]} next
 */
function joinAtSeam(next) {
  const kept = state.moves.slice(0, state.played);
  const rest = [...next];
  while (rules.movesGoFar(state.puzzle) && rest.length > 0) {
    const last = kept.at(-1);
    if (last?.to !== rest[0].from || last.car !== rest[0].car) break;
    const [{ to }] = rest.splice(0, 1);
    kept.pop();
    if (to !== last.from) kept.push({ ...last, to });
  }
  return { kept, rest };
}

/**
 * The moves between these places, up to the first that is illegal or comes after a win.
 * @template Puzzle
 * @param {Rules<Puzzle>} puzzleRules
 * @param {Puzzle} puzzle
 * @param {[from: number, to: number | null][]} places
 */
export function replay(puzzleRules, puzzle, places) {
  const moves = [];
  for (const [from, to] of places) {
    const move = !puzzleRules.isSolved(puzzle) && puzzleRules.move(puzzle, from, to);
    if (!move) break;
    moves.push(move);
    puzzle = puzzleRules.after(puzzle, [move]);
  }
  return moves;
}

/** The position that Solve was asked about, while its answer plays, or else the one shown. */
export function asked() {
  const { mode, played, solverFrom = played } = state;
  return position(mode === "draw" ? 0 : Math.min(played, solverFrom));
}

/** Whether the puzzle is whole, so that it can be played and the server asked about it. */
export const isPosed = () => !state.isUnread && !rules.flaw(state.puzzle);
