// Opens the puzzle that the address names, and wires up what both puzzles share.

import { copyOnClick, onClick } from "./dom.js";
import { openGarageLink, solveGarage } from "./garage-tab.js";
import { cancelJob } from "./job.js";
import { readLink } from "./link.js";
import { openLotLink, solveLot, undoInLot } from "./lot-tab.js";
import { stopSurvey } from "./survey.js";
import { view } from "./view.js";

let opening = new AbortController();

function followLink() {
  opening.abort();
  opening = new AbortController();
  cancelJob();
  stopSurvey();
  const { kind, fields } = readLink();
  if (kind === "garage") openGarageLink(fields);
  else openLotLink(fields, opening.signal);
}

/** @param {KeyboardEvent} event */
function undoOnControlZ(event) {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  const isTyping = document.activeElement?.matches("dialog *, [type=number]");
  if (!isUndo || isTyping || view === "garage") return;
  event.preventDefault();
  undoInLot();
}

onClick("solve", () => (view === "garage" ? solveGarage() : solveLot()));
copyOnClick("share", () => location.href);
addEventListener("keydown", undoOnControlZ);
addEventListener("hashchange", followLink);
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}
followLink();
