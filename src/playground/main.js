// Wires up the page, and draws all of it from the open tab's state after every change.

/** @import { Call } from "./types.js" */
import { open, showAddress, watchAddress } from "./address.js";
import { answerTo, solveCall, want } from "./answers.js";
import { curl } from "./api.js";
import { showChart } from "./chart.js";
import { byId, copyOnClick, enable, onClick, setText } from "./dom.js";
import { chooseExample } from "./examples.js";
import { asked, isPosed, position, restart } from "./game.js";
import { watchFields } from "./garage-fields.js";
import { clearGarage, garageGuide, showGarage } from "./garage-tab.js";
import { askToGenerate } from "./generate.js";
import { linkTo } from "./link.js";
import { showBoard } from "./lot-board.js";
import { clearLot, lotGuide, showLotEditor } from "./lot-editor.js";
import { askToPaste } from "./paste.js";
import { askToSave } from "./picture.js";
import { showPlayer } from "./player.js";
import { dropStaleSearch, hint, solve } from "./search.js";
import { showStatus } from "./status.js";
import { amend, kind, onChange, redo, rules, state, tabs, undo } from "./store.js";
import { shorten } from "./words.js";

const MOST_SHOWN = 20_000; // characters of a request or a reply

const buttons = {
  play: onClick("mode-play", () => amend({ mode: "play" })),
  draw: onClick("mode-draw", () => amend({ mode: "draw" })),
  undo: onClick("undo", undo),
  redo: onClick("redo", redo),
  restart: onClick("restart", restart),
  hint: onClick("hint", () => hint()),
  solve: onClick("solve", () => solve()),
};
onClick("clear", () => (kind === "lot" ? clearLot() : clearGarage()));
onClick("open-examples", () => chooseExample(open));
onClick("open-generate", askToGenerate);
onClick("open-paste", () => askToPaste(open));
onClick("open-picture", askToSave);
copyOnClick(byId("share", HTMLButtonElement), () => new URL(linkTo(state), location.href).href);
copyOnClick(byId("copy-curl", HTMLButtonElement), () => curl(currentCall()));
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}
addEventListener("keydown", undoOnKey);
watchFields(() => solve());
onChange(render);
watchAddress();

function render() {
  dropStaleSearch();
  const { puzzle, mode, moves, isUnread } = state;
  const here = mode === "play" ? position() : puzzle;
  const isWhole = isPosed();
  document.body.dataset.view = `${kind}-${mode}`;
  for (const name of ["lot", "garage"]) {
    byId(`${name}-tab`, HTMLElement).ariaCurrent = name === kind ? "page" : null;
  }
  buttons.play.ariaPressed = `${mode === "play"}`;
  buttons.draw.ariaPressed = `${mode === "draw"}`;
  enable(buttons.undo, tabs[kind].past.length > 0);
  enable(buttons.redo, tabs[kind].future.length > 0);
  enable(buttons.restart, moves.length > 0);
  enable(buttons.hint, isWhole && !rules.isSolved(here));
  enable(buttons.solve, isWhole || !!isUnread);

  showPlayer();
  const message = showStatus(kind === "lot" ? lotGuide() : garageGuide());
  if (kind === "garage") showGarage(message);
  else if (mode === "play") showBoard(here, message);
  else showLotEditor(message);
  want([
    ...(isWhole ? [solveCall(puzzle)] : []),
    ...(kind === "lot" ? showChart(puzzle, here) : []),
  ]);

  const call = currentCall();
  setText("curl", shorten(curl(call), MOST_SHOWN));
  setText(
    "reply",
    shorten(answerTo(call)?.text || "There is no reply to this request yet.", MOST_SHOWN),
  );
  showAddress();
}

/**
 * The call that the page offers as a curl command.
 * @returns {Call}
 */
function currentCall() {
  const { origin, moves, typed, isUnread } = state;
  if (origin && moves.length === 0) return origin;
  const call = solveCall(asked());
  if (!typed || !isUnread) return call;
  const request = Object(call.request);
  const { initial = request.initial, final = request.final } = typed;
  return { ...call, request: { ...request, initial, final } };
}

/**
 * The page's history also covers the garage's fields, whose own would undo the wrong things.
 * @param {KeyboardEvent} event
 */
function undoOnKey(event) {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if ((key !== "z" && key !== "y") || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}
