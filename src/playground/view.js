// Which of the three views is showing. An element's `data-in` names the views that it belongs to.

import { byId } from "./dom.js";

/** @typedef {"play" | "draw" | "garage"} View */

/** @type {View} */
export let view = "play";

/** @param {View} next */
export function showView(next) {
  view = next;
  document.body.dataset.view = view;
  byId("lot-tab", HTMLElement).ariaCurrent = view === "garage" ? null : "page";
  byId("garage-tab", HTMLElement).ariaCurrent = view === "garage" ? "page" : null;
  byId("mode-play", HTMLElement).ariaPressed = `${view === "play"}`;
  byId("mode-draw", HTMLElement).ariaPressed = `${view === "draw"}`;
}
