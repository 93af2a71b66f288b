// Saves the open puzzle as the API draws it.

import { post } from "./api.js";
import { byId, enable, html, onClick } from "./dom.js";
import { position } from "./game.js";
import { typingMessage } from "./garage-fields.js";
import { pause } from "./player.js";
import { describeProblem } from "./problems.js";
import { kind, notify, rules, state } from "./store.js";

const dialog = byId("picture", HTMLDialogElement);

onClick("save-still", () => save(rules.request(state.mode === "draw" ? state.puzzle : position())));
const animated = onClick("save-moves", () => {
  save({ ...rules.request(state.puzzle), actions: state.moves.map(rules.writeAction) });
});

export function askToSave() {
  const flaw = typingMessage() ?? rules.flaw(state.puzzle);
  if (flaw) return notify({ ...flaw, title: `No picture: ${flaw.title}` });
  pause();
  enable(animated, state.moves.length > 0);
  dialog.showModal();
}

/** @param {object} request */
async function save(request) {
  const download = `unpark-${kind}.svg`;
  const result = await post({ endpoint: "picture", request });
  if (result?.problem) return notify(describeProblem(result.problem));
  const href = URL.createObjectURL(new Blob([result?.reply], { type: "image/svg+xml" }));
  html("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
