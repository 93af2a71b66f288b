// The lot that is open: where it comes from, and whether it is being played or drawn.

/** @import { Lot } from "./types.js" */
import { prepare } from "./api.js";
import { onClick } from "./dom.js";
import { chooseExample, EXAMPLES } from "./examples.js";
import { askToGenerate } from "./generate.js";
import { inspect } from "./inspector.js";
import { cancelJob, isBusy } from "./job.js";
import { writeLink } from "./link.js";
import { LotEditor } from "./lot-editor.js";
import { solveGame, startGame, undoMove } from "./lot-game.js";
import { parse, requestFor } from "./lot-request.js";
import { askForBoard } from "./paste.js";
import { pause } from "./player.js";
import { explain } from "./status.js";
import { locate, stopSurvey, survey } from "./survey.js";
import { showView, view } from "./view.js";

/** @type {Lot} */
let lot = { rows: 6, cols: 6, walls: [], cars: [] };
const editor = new LotEditor(setLot);

onClick("mode-play", () => view === "play" || play());
onClick("mode-draw", draw);
onClick("open-examples", () => chooseExample(open));
onClick("open-generate", () => askToGenerate(open));
onClick("open-paste", () => askForBoard(open));

/**
 * A broken link opens the paste dialog, where it can be mended, over the first example.
 * @param {URLSearchParams} fields
 * @param {AbortSignal} signal
 */
export async function openLotLink(fields, signal) {
  const board = fields.get("board");
  const options = new URLSearchParams([...fields].filter(([name]) => /^(target|exit)$/.test(name)));
  const exchange = await parse(board ?? EXAMPLES[0].board, { options, signal });
  if (!exchange) return;
  if (exchange.reply) return open(exchange.reply);
  if (board === null) {
    open(lot);
    explain(exchange);
  } else {
    askForBoard(open, { board, options, problem: exchange.problem });
    await openLotLink(new URLSearchParams(), signal);
  }
}

export function solveLot() {
  if (view === "draw") play();
  if (view === "play") solveGame();
}

export function undoInLot() {
  if (view === "draw") editor.undo();
  else undoMove();
}

/** @param {Lot} next */
function open(next) {
  stopSurvey();
  lot = next;
  play();
  setLot(next);
}

/** Without a target there is no game yet. */
function play() {
  if (lot.target === undefined) return draw();
  showView("play");
  startGame(lot);
}

function draw() {
  cancelJob();
  pause();
  showView("draw");
  editor.open(lot);
  locate(lot);
}

/** @param {Lot} next */
async function setLot(next) {
  cancelJob();
  lot = next;
  if (lot.target === undefined) return stopSurvey();
  const request = requestFor(lot);
  writeLink("lot", "board" in request ? request : { board: JSON.stringify(request) });
  inspect(prepare("solve", { ...request, states: false }));
  const exchange = await survey(lot);
  if (!exchange || isBusy()) return;
  if (exchange.problem || exchange.reply.status === "unsolvable") explain(exchange);
  editor.scene.markFaults(exchange.problem?.cells ?? []);
}
