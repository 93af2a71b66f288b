// The garage that is open: its two arrangements, and the moves from one to the other.

/** @import { Answer, Drive, Exchange, Solution, Spots } from "./types.js" */
import { prepare } from "./api.js";
import { byId, onClick } from "./dom.js";
import { afterDrives, readSpots, shuffled } from "./garage.js";
import { GarageScene } from "./garage-scene.js";
import { inspect } from "./inspector.js";
import { cancelJob, runJob } from "./job.js";
import { writeLink } from "./link.js";
import { load, pause, play } from "./player.js";
import { explain, say } from "./status.js";
import { showView } from "./view.js";
import { figure } from "./words.js";

const EXAMPLE = { initial: "D,F,0,A,E,C,B", final: "A,B,C,D,E,F,0" };
const PACE = 1200;

const initialField = byId("initial", HTMLInputElement);
const finalField = byId("final", HTMLInputElement);
const initialScene = new GarageScene("initial", pause, (spots) => write(initialField, spots));
const finalScene = new GarageScene("final", pause, (spots) => write(finalField, spots));

initialField.addEventListener("input", readFields);
finalField.addEventListener("input", readFields);
onClick("shuffle", () => write(initialField, shuffled(garage.initial)));

/** @type {{initial: Spots, final: Spots}} */
let garage;
/** @type {Drive[]} */
let drives = [];
let position = 0;

/** @param {URLSearchParams} fields */
export function openGarageLink(fields) {
  showView("garage");
  initialField.value = readSpots(fields.get("initial") ?? EXAMPLE.initial).join(", ");
  finalField.value = readSpots(fields.get("final") ?? EXAMPLE.final).join(", ");
  readFields();
}

export async function solveGarage() {
  pause();
  /** @type {Exchange<Answer<Solution<Drive>>> | null} */
  const exchange = await runJob("Searching…", "garage", { ...garage, states: false });
  if (!exchange) return;
  explain(exchange);
  if (exchange.reply?.status !== "solved") return;
  setDrives(exchange.reply.actions);
  byId("garage-optimum", HTMLElement).textContent = figure(drives.length);
  play();
}

/**
 * @param {HTMLInputElement} field
 * @param {Spots} spots
 */
function write(field, spots) {
  field.value = spots.join(", ");
  readFields();
}

function readFields() {
  cancelJob();
  garage = { initial: readSpots(initialField.value), final: readSpots(finalField.value) };
  writeLink("garage", { initial: garage.initial.join(), final: garage.final.join() });
  setDrives([]);
  byId("garage-optimum", HTMLElement).textContent = "–";
  inspect(prepare("garage", { ...garage, states: false }));
  const detail = "A move takes one car to an empty spot. Drag cars or type ids, then press Solve.";
  say("info", "Turn the start into the goal", detail);
}

/** @param {Drive[]} next */
function setDrives(next) {
  drives = next;
  position = 0;
  load({ length: drives.length, pace: PACE, describe, show }, 0);
}

/** @param {number} index */
function describe(index) {
  const { car, from, to } = drives[index];
  return { car: `${car}`, text: `spot ${from} → ${to}` };
}

/** @param {number} at */
function show(at) {
  const last = at > 0 ? drives[at - 1] : undefined;
  initialScene.draw(afterDrives(garage.initial, drives.slice(0, at)), last?.to ?? 0, garage.final);
  finalScene.draw(garage.final, last?.to ?? 0);
  if (last && at === position + 1) initialScene.animate(last, 0.9 * PACE);
  if (at === position - 1)
    initialScene.animate({ from: drives[at].to, to: drives[at].from }, PACE / 2);
  position = at;
  byId("played", HTMLElement).textContent = figure(position);
}
