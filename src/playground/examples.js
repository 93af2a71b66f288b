// Puzzles to start from, and the dialog that shows them.

/** @import { Lot } from "./types.js" */
import { byId, html, svg } from "./dom.js";
import { parse } from "./lot-request.js";
import { LotScene } from "./lot-scene.js";

/** All came from /generate. The first is the one that a visitor sees. */
export const EXAMPLES = [
  { name: "School run", moves: 12, board: ".EE..D/.FFCCD/AAH..D/..H.JJ/KKHGBB/...GII" },
  { name: "First lesson", moves: 5, board: ".C..D/.CBBD/AAHG./E.HG./EFF.." },
  {
    name: "Back alley",
    moves: 15,
    board: "CCA.x/F.A../F.DD./IIGG./JJ.EE/BBHHL/..KKL",
    exit: "down",
  },
  { name: "Roadworks", moves: 18, board: "C.FF.x/C.JKKL/AAJE.L/BBGEDD/.xG.HH/.III.." },
  {
    name: "Ferry deck",
    moves: 28,
    board: "QQYYFZZ./...EFUUU/HH.ER.MW/AA.ER.MW/.PVVKKMB/NP.SSTTB/NDDLLGGI/NOOJJCCI",
  },
  { name: "Gridlock", moves: 35, board: "H.IICC/H.BEEE/AAB.KJ/.GG.KJ/FFFLKD/...L.D" },
];

const dialog = byId("examples", HTMLDialogElement);

/** @param {(lot: Lot) => void} open */
export async function chooseExample(open) {
  const choices = await Promise.all(EXAMPLES.map((example) => drawChoice(example, open)));
  byId("example-list", HTMLElement).replaceChildren(...choices);
  dialog.showModal();
}

/**
 * @param {(typeof EXAMPLES)[number]} example
 * @param {(lot: Lot) => void} open
 */
async function drawChoice({ name, moves, ...request }, open) {
  const exchange = await parse(request);
  if (!exchange?.reply) return html("p", {}, `${name}: ${exchange?.problem.title}`);
  const lot = exchange.reply;
  const picture = svg("svg", { class: "scene", "aria-hidden": "true" });
  new LotScene(picture).draw(lot);
  const button = html(
    "button",
    {},
    picture,
    name,
    html("small", { class: "note" }, `${moves} moves`),
  );
  button.addEventListener("click", () => open(lot));
  return button;
}
