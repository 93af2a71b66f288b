// The dialog for pasting a puzzle. The API reads it; if it cannot, the cells at fault are shown.

/** @import { Problem, State } from "./types.js" */
import { byId, drawMessage, html } from "./dom.js";
import { parse } from "./parse.js";
import { describeProblem } from "./problems.js";
import { kind, newGame } from "./store.js";
import { shorten } from "./words.js";

const PLACEHOLDERS = {
  lot: "..B...\n..B..C\nAAB..C\n...DD.\n.x....\n...EEE",
  garage: "initial: 1 2 0 / 3 # 4\nretrieve: 4\nexits: 2",
};

const dialog = byId("paste", HTMLDialogElement);
const text = byId("paste-text", HTMLTextAreaElement);
const target = byId("paste-target", HTMLInputElement);
const exit = byId("paste-exit", HTMLSelectElement);
const report = byId("paste-report", HTMLElement);

let reading = new AbortController();
dialog.addEventListener("close", () => reading.abort());

/**
 * The fields keep what was last put in them.
 * @param {(state: State) => void} open
 * @param {{fields: URLSearchParams, problem: Problem}} [broken] a link to mend
 */
export function askToPaste(open, broken) {
  if (broken) {
    text.value = broken.fields.get("drawing") ?? broken.fields.get("board") ?? "";
    target.value = broken.fields.get("target") ?? "";
    exit.value = broken.fields.get("exit") ?? "";
  }
  report.replaceChildren(...(broken ? describe(broken.problem, "This link cannot be opened") : []));
  byId("paste-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    read(open);
  };
  text.placeholder = PLACEHOLDERS[kind];
  dialog.showModal();
  text.select();
  report.scrollIntoView({ block: "nearest" });
}

/** @param {(state: State) => void} open */
async function read(open) {
  reading.abort();
  reading = new AbortController();
  /** @type {Record<string, string>} any field of a garage has bare text read as one */
  const options =
    kind === "lot" ? { target: target.value.trim(), exit: exit.value } : { method: "auto" };
  const result = await parse(text.value, options, reading.signal);
  if (result?.reply) {
    dialog.close();
    open(newGame(result.reply));
  } else if (result) {
    report.replaceChildren(...describe(result.problem));
    report.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {Problem} problem
 * @param {string} [heading]
 */
function describe(problem, heading) {
  const { title, detail, cells = [] } = describeProblem(problem);
  const { grid } = problem;
  const counting = !grid && /\brow \d/i.test(detail) ? " The top row is row 0." : "";
  const words = drawMessage({ title: heading ?? title, detail: detail + counting });
  if (!grid) return [words];
  const faults = new Set(cells.map(String));
  const rows = grid.map((fields, row) => {
    const marked = fields.map((field, col) => {
      const content = shorten(`${field}`, 4);
      return html("td", {}, faults.has(`${row},${col}`) ? html("mark", {}, content) : content);
    });
    return html("tr", {}, html("th", { scope: "row" }, `${row}`), ...marked);
  });
  const length = Math.max(...grid.map((fields) => fields.length));
  const numbers = Array.from({ length }, (_, col) => html("th", { scope: "col" }, `${col}`));
  const head = html("tr", {}, html("td"), ...numbers);
  return [html("table", { "aria-label": "The board as it was read" }, head, ...rows), words];
}
