// The dialog for pasting a board. The API reads it; if it cannot, the cells at fault are shown.

/** @import { Lot, Problem } from "./types.js" */
import { byId, html } from "./dom.js";
import { parse } from "./lot-request.js";
import { titleOf } from "./status.js";
import { shorten } from "./words.js";

const dialog = byId("paste", HTMLDialogElement);
const text = byId("paste-text", HTMLTextAreaElement);
const target = byId("paste-target", HTMLInputElement);
const exit = byId("paste-exit", HTMLSelectElement);
const report = byId("paste-report", HTMLElement);

let reading = new AbortController();
dialog.addEventListener("close", () => reading.abort());

/**
 * @param {(lot: Lot) => void} open
 * @param {{board: string, options: URLSearchParams, problem: Problem}} [broken] a link to mend
 */
export function askForBoard(open, broken) {
  text.value = broken?.board ?? text.value;
  target.value = broken?.options.get("target") ?? "";
  exit.value = broken?.options.get("exit") ?? "";
  report.replaceChildren(...(broken ? describe("This link cannot be opened", broken.problem) : []));
  byId("paste-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    read(open);
  };
  dialog.showModal();
  text.select();
}

/** @param {(lot: Lot) => void} open */
async function read(open) {
  reading.abort();
  reading = new AbortController();
  const fields = Object.entries({ target: target.value.trim(), exit: exit.value });
  const options = new URLSearchParams(fields.filter(([, value]) => value !== ""));
  // A bare array of rows is a board, but not yet a request.
  const board = /^\s*\[/.test(text.value) ? `{"board": ${text.value}}` : text.value;
  const exchange = await parse(board, { options, signal: reading.signal });
  if (exchange?.reply) {
    dialog.close();
    open(exchange.reply);
  } else if (exchange) {
    report.replaceChildren(...describe(titleOf(exchange.problem), exchange.problem));
  }
}

/**
 * @param {string} title
 * @param {Problem} problem
 */
function describe(title, { detail, grid, cells = [] }) {
  const words = html("div", {}, html("strong", {}, title), html("p", {}, detail));
  if (!grid) return [words];
  const faults = new Set(cells.map(String));
  const rows = grid.map((fields, row) => {
    const marked = fields.map((field, col) => {
      const content = shorten(`${field}`, 4);
      return html("td", {}, faults.has(`${row},${col}`) ? html("mark", {}, content) : content);
    });
    return html("tr", {}, ...marked);
  });
  return [html("table", { "aria-label": "The board as it was read" }, ...rows), words];
}
