// What the editors of both puzzles share.

/** @import { Garage, Lot } from "./types.js" */
import { byId } from "./dom.js";
import { edit, notify, rules, state, undo } from "./store.js";
import { count, list, surplus } from "./words.js";

/** @param {string} id of a group of radio buttons */
export function chosenTool(id) {
  return byId(id, HTMLElement).querySelector(":checked")?.getAttribute("value") ?? "car";
}

/**
 * For an edit that may cost cars which the user did not point at.
 * @param {Lot | Garage} puzzle
 */
export function editAndReportLoss(puzzle) {
  const lost = surplus(rules.ids(state.puzzle), rules.ids(puzzle));
  edit(puzzle);
  if (lost.length === 0) return;
  const title = `${count(lost.length, "car")} no longer fitted`;
  const detail = `${list(lost)} had to go.`;
  notify({ tone: "warning", title, detail, offer: { label: "Put back", run: undo } });
}
