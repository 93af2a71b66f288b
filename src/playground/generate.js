// The dialog that asks the API for a fresh puzzle.

/** @import { Answer, Exchange, Lot } from "./types.js" */
import { byId } from "./dom.js";
import { inspect } from "./inspector.js";
import { runJob } from "./job.js";
import { pause } from "./player.js";
import { explain, say } from "./status.js";
import { count } from "./words.js";

const LEVELS = ["Easy", "Medium", "Hard", "Fiendish"]; // ten moves to each

const moves = byId("generate-moves", HTMLInputElement);
moves.addEventListener("input", showLevel);

/** @param {(lot: Lot) => void} open */
export function askToGenerate(open) {
  showLevel();
  byId("generate-form", HTMLFormElement).onsubmit = () => generate(open);
  byId("generate", HTMLDialogElement).showModal();
}

function showLevel() {
  const level = LEVELS[Math.floor((moves.valueAsNumber - 1) / 10)];
  moves.ariaValueText = `${level}: ${count(moves.valueAsNumber, "move")}`;
  byId("generate-level", HTMLElement).textContent = moves.ariaValueText;
}

/** @param {(lot: Lot) => void} open */
async function generate(open) {
  pause();
  const [wanted, rows, cols, walls] = ["moves", "rows", "cols", "walls"].map(
    (name) => byId(`generate-${name}`, HTMLInputElement).valueAsNumber,
  );
  const request = { moves: wanted, rows, cols, walls, states: false };
  /** @type {Exchange<Answer<{moves: number, board: string}>> | null} */
  const exchange = await runJob("Making a puzzle…", "generate", request);
  if (!exchange) return;
  const { reply } = exchange;
  if (!reply || reply.status === "unsolvable") return explain(exchange);
  const made = reply.status === "solved" ? reply : reply.best;
  const missed = `No puzzle of ${count(wanted, "move")} turned up`;
  if (!made) return say("warning", missed, "Try fewer moves, or another size.");
  /** @type {Exchange<Lot> | null} */
  const parsed = await runJob("Making a puzzle…", "parse", { board: made.board, target: "A" });
  if (!parsed) return;
  if (!parsed.reply) return explain(parsed);
  open(parsed.reply);
  inspect(exchange);
  if (made !== reply)
    say("warning", missed, `This one, of ${made.moves}, came nearest in the time.`);
}
