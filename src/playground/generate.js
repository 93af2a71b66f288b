// The dialog that asks the API for a fresh puzzle. It stays open until there is one.

/** @import { Message } from "./types.js" */
import { open } from "./address.js";
import { remember } from "./answers.js";
import { post } from "./api.js";
import { byId, drawMessage, enable, setText } from "./dom.js";
import { parse } from "./parse.js";
import { describeProblem } from "./problems.js";
import { newGame, notify } from "./store.js";
import { count } from "./words.js";

const LEVELS = ["Easy", "Medium", "Hard", "Fiendish"]; // ten moves or twenty steps to each

const dialog = byId("generate", HTMLDialogElement);
const form = byId("generate-form", HTMLFormElement);
const report = byId("generate-report", HTMLElement);
const button = byId("generate-start", HTMLButtonElement);
/** @param {string} name */
const input = (name) => byId(`generate-${name}`, HTMLInputElement);
/** @param {string} name */
const choice = (name) => byId(`generate-${name}`, HTMLSelectElement).value;
/** @param {string} name */
const number = (name) => (input(name).value === "" ? undefined : input(name).valueAsNumber);

let making = new AbortController();
dialog.addEventListener("close", () => making.abort());
form.addEventListener("input", showLimits);
form.addEventListener(
  "invalid",
  () => (byId("generate-more", HTMLDetailsElement).open = true),
  true,
);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (button.ariaDisabled !== "true") generate();
});

export function askToGenerate() {
  showLimits();
  say(undefined);
  dialog.showModal();
}

/** The limits depend on the size. The browser holds the fields to them. */
function showLimits() {
  const [rows, cols] = [number("rows") ?? 6, number("cols") ?? 6];
  const lines = /left|right/.test(choice("exit")) ? rows : cols;
  const limits = {
    walls: Math.floor((rows * cols) / 4),
    cars: Math.floor((rows * cols) / 2) - 1,
    line: lines - 1,
  };
  for (const [name, most] of Object.entries(limits)) input(name).max = `${most}`;
  input("most-cars").max = input("cars").max;
  input("most-cars").min = `${number("cars") ?? 2}`;
  input("most-moves").min = input("moves").value;
  for (const field of form.querySelectorAll("input[type=number][max]")) {
    const limit = field.parentElement?.querySelector("small");
    limit?.replaceChildren(`${field.getAttribute("min")}–${field.getAttribute("max")}`);
  }
  const moves = input("moves").valueAsNumber;
  const isSteps = choice("metric") === "steps";
  const level = LEVELS[Math.min(Math.floor((moves - 1) / (isSteps ? 20 : 10)), LEVELS.length - 1)];
  const text = `${level}: ${count(moves, isSteps ? "step" : "move")}`;
  input("moves").ariaValueText = text;
  setText("generate-level", text);
}

function readForm() {
  /**
   * @param {string} name
   * @param {number} [least] if only the most is given
   */
  const range = (name, least) => {
    const most = number(`most-${name}`);
    return most === undefined ? number(name) : [number(name) ?? least, most];
  };
  return {
    moves: range("moves"),
    rows: number("rows"),
    cols: number("cols"),
    walls: number("walls") || undefined,
    cars: range("cars", 2),
    lengths: choice("lengths") ? choice("lengths").split(",").map(Number) : undefined,
    exit: choice("exit") === "right" ? undefined : choice("exit"),
    target_line: number("line"),
    metric: choice("metric") === "steps" ? "steps" : undefined,
    seed: number("seed"),
    states: false,
  };
}

async function generate() {
  making = new AbortController();
  const { signal } = making;
  const request = readForm();
  say({
    tone: "busy",
    title: "Making a puzzle…",
    detail: "That takes up to ten seconds. Close this to cancel.",
  });
  const result = await post({ endpoint: "generate", request }, signal);
  if (!result) return;
  const { reply, problem } = result;
  if (problem) return say(describeProblem(problem));
  const isExact = reply.status === "solved";
  const made = isExact ? reply : reply.best;
  const title = "No such puzzle turned up";
  if (!made) return say({ tone: "warning", title, detail: "Try an easier one, or another size." });
  const { board, target, exit, metric } = made;
  const parsed = await parse({ board, target, exit, metric }, {}, signal);
  if (!parsed) return;
  if (!parsed.reply) return say(describeProblem(parsed.problem));

  // Only an exact puzzle comes again from its seed: the nearest depends on when time ran out.
  const origin = isExact
    ? { endpoint: "generate", request: { ...request, seed: reply.seed } }
    : undefined;
  if (origin) remember(origin, result);
  dialog.close();
  open({ ...newGame(parsed.reply), origin });
  if (!isExact) notify({ tone: "warning", title, detail: "This one came nearest in the time." });
}

/** @param {Message} [message] */
function say(message) {
  enable(button, message?.tone !== "busy");
  report.dataset.tone = message?.tone;
  report.replaceChildren(...(message ? [drawMessage(message)] : []));
  report.scrollIntoView({ block: "nearest" });
}
