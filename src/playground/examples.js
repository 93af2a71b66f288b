// Puzzles to start from, and the dialog that shows them.

/** @import { Lot } from "./types.js" */
import { byId, html, svg } from "./dom.js";
import { parse } from "./lot-request.js";
import { LotScene } from "./lot-scene.js";

export const EXAMPLES = [
  { name: "School run", moves: 3, board: "BBC..D/E.CFFD/EAAG.D/HHHG../..I.JJ/KKI..." },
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
async function drawChoice({ name, moves, board }, open) {
  const exchange = await parse(board);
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
