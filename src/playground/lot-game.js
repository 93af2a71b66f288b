// Playing a lot. The player's moves and the solver's share one line, so either can take over.

/** @import { Answer, Car, Exchange, Lot, Slide, Solution } from "./types.js" */
import { byId, enable, onClick } from "./dom.js";
import { cancelJob, isBusy, runJob } from "./job.js";
import { afterSlide, directionsOf, isSolved, shiftOf } from "./lot.js";
import { LotBoard } from "./lot-board.js";
import { requestFor } from "./lot-request.js";
import { load, pause, play } from "./player.js";
import { explain, say } from "./status.js";
import { locate, optimum, setOptimum } from "./survey.js";
import { count, figure, shorten } from "./words.js";

const board = new LotBoard(slideCar);
const undoButton = onClick("undo", undoMove);
const restartButton = onClick("restart", restart);
const hintButton = onClick("hint", hint);

let start = board.lot;
/** @type {Slide[]} */
let line = [];
let position = 0;
/**
 * From this position on, the line is the solver's.
 * @type {{from: number, proven: boolean} | undefined}
 */
let plan;

/** @param {Lot} lot */
export function startGame(lot) {
  start = lot;
  board.draw(lot);
  restart();
}

export function undoMove() {
  if (position > 0) setOwnLine(line.slice(0, position - 1));
}

/** @param {number} [limit] milliseconds, if not the server's default */
export async function solveGame(limit) {
  pause();
  if (isSolved(board.lot)) restart();
  const exchange = await search(limit);
  if (!exchange) return;
  const { reply, problem } = exchange;
  const proven = reply?.status === "solved";
  const solution = proven ? reply : reply?.status === "limit_reached" && reply.best;
  if (solution) {
    plan = { from: position, proven };
    if (proven && position === 0) setOptimum(solution.moves);
    setLine([...line.slice(0, position), ...solution.actions], position);
    play();
  }
  const from = position;
  const retry = {
    label: "Try a minute",
    run() {
      setLine(line, from);
      solveGame(60_000);
    },
  };
  board.scene.markFaults(problem?.cells ?? []);
  explain(exchange, { midGame: from > 0, retry: limit ? undefined : retry });
}

/** Unlike /hint, which weighs every move, /solve stops at the first that is proven best. */
async function hint() {
  setOwnLine(line.slice(0, position));
  const exchange = await search();
  if (!exchange) return;
  if (exchange.reply?.status !== "solved") return explain(exchange);
  const [best, ...rest] = exchange.reply.actions;
  const car = board.lot.cars.find(({ id }) => id === `${best.car}`);
  if (!car) return;
  board.scene.markHint(car, shiftOf(best));
  const title = `Slide ${shorten(car.id, 20)} ${best.direction} ${count(best.distance, "cell")}`;
  const detail = rest.length > 0 ? `That leaves ${count(rest.length, "move")}.` : "That wins.";
  say("info", title, detail, { label: "Do it", run: () => slideCar(car, shiftOf(best)) });
}

/**
 * @param {number} [limit]
 * @returns {Promise<Exchange<Answer<Solution<Slide>>> | null>}
 */
function search(limit) {
  return runJob("Searching…", "solve", {
    ...requestFor(board.lot),
    states: false,
    time_limit_ms: limit,
  });
}

function restart() {
  setOwnLine([]);
}

/**
 * Sliding the same car again is still the same move.
 * @param {Car} car
 * @param {number} shift
 */
function slideCar(car, shift) {
  const played = line.slice(0, position);
  const last = played.at(-1);
  if (last && `${last.car}` === car.id) {
    shift += shiftOf(last);
    played.pop();
  }
  const direction = directionsOf(car)[shift < 0 ? 0 : 1];
  if (shift !== 0) played.push({ car: car.id, direction, distance: Math.abs(shift) });
  setOwnLine(played);
}

/** @param {Slide[]} slides */
function setOwnLine(slides) {
  plan = undefined;
  setLine(slides, slides.length);
}

/**
 * @param {Slide[]} slides
 * @param {number} at
 */
function setLine(slides, at) {
  line = slides;
  load({ length: line.length, pace: 600, describe, show }, at);
}

/** @param {number} index */
function describe(index) {
  const { car, direction, distance } = line[index];
  return { car: `${car}`, isTarget: `${car}` === start.target, text: `${direction} ${distance}` };
}

/** @param {number} at */
function show(at) {
  const interrupted = isBusy();
  cancelJob();
  position = at;
  board.arrange(line.slice(0, position).reduce(afterSlide, start));
  byId("played", HTMLElement).textContent = figure(position);
  enable(undoButton, position > 0);
  enable(restartButton, line.length > 0);
  enable(hintButton, !isSolved(board.lot));
  locate(board.lot, plan?.proven && position >= plan.from ? line.length - position : undefined);
  if (!plan || interrupted) coach();
}

function coach() {
  if (!isSolved(board.lot)) {
    const detail = "Drag cars along their lanes to clear its way, or press Solve and watch.";
    say("info", `Get the striped car to the ${start.exit ? "exit" : "chequered cell"}`, detail);
  } else if (position === 0) {
    say("good", "Nothing to do", "The striped car starts where it has to end.");
  } else if (position === optimum) {
    say("good", `Out in ${count(position, "move")}. Perfect!`, "No solution is shorter.");
  } else {
    const detail = optimum ? `It can be done in ${optimum}.` : "The shortest is not known.";
    say("good", `Out in ${count(position, "move")}!`, detail, { label: "Try again", run: restart });
  }
}
