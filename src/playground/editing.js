// What the editors of both puzzles share.

import { byId } from "./dom.js";
import { edit, notify, refresh, rules, state, undo } from "./store.js";
import { count, list, surplus } from "./words.js";

/**
 * @param {string} id of a group of radio buttons
 * @returns {() => string} gives the chosen tool
 */
export function watchTools(id) {
  const group = byId(id, HTMLElement);
  group.addEventListener("change", refresh);
  return () => group.querySelector(":checked")?.getAttribute("value") ?? "car";
}

/**
 * Makes two fields resize the puzzle. That may cost cars which the user did not point at, so
 * those are named.
 * @param {string} rowsId
 * @param {string} colsId
 * @param {(puzzle: any, rows: number, cols: number) => any} resize
 * @returns {(size: {rows: number, cols: number}) => void} puts a size in the fields
 */
export function watchSize(rowsId, colsId, resize) {
  const [rows, cols] = [rowsId, colsId].map((id) => byId(id, HTMLInputElement));
  rows.onchange = cols.onchange = () => {
    if (!rows.reportValidity() || !cols.reportValidity()) return;
    const puzzle = resize(state.puzzle, rows.valueAsNumber, cols.valueAsNumber);
    const lost = surplus(rules.ids(state.puzzle), rules.ids(puzzle));
    edit(puzzle);
    if (lost.length === 0) return;
    const title = `${count(lost.length, "car")} no longer fitted`;
    const detail = `${list(lost)} had to go.`;
    notify({ tone: "warning", title, detail, offer: { label: "Put back", run: undo } });
  };
  return (size) => {
    rows.valueAsNumber = size.rows;
    cols.valueAsNumber = size.cols;
  };
}
