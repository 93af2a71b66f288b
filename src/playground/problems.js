// The API's refusals and dead ends, in the page's words.

/** @import { Cell, Message, Problem, Result } from "./types.js" */
import { count } from "./words.js";

/** @type {Record<string, string>} */
const TITLES = {
  empty_body: "There is no puzzle here",
  malformed_json: "That JSON is broken",
  invalid_board: "That board cannot be read",
  invalid_field: "Something does not fit",
  no_target: "Which car has to get out?",
  ambiguous_target: "Which car has to get out?",
  invalid_exit: "The way out is not in line with the target",
  garage_mismatch: "The start and the goal do not match",
  too_large: "That puzzle is too large",
  body_too_large: "That puzzle is too large",
  overloaded: "The server is busy",
};

/**
 * The page's labels for the API's fields.
 * @type {Record<string, string>}
 */
const LABELS = {
  initial: "Start",
  final: "Goal",
  retrieve: "the cars to fetch",
  exits: "the exits",
  target: "Target car",
  target_line: "Target’s line",
  exit: "Exit",
  rows: "Rows",
  cols: "Columns",
  walls: "Walls",
  cars: "Cars",
  lengths: "Lengths",
  moves: "Difficulty",
  seed: "Seed",
};

const QUOTED = /'(?:[^']|'(?=\w))*'/.source; // the user's own text, which has to stay as it is
const FOR_PROGRAMS = /curl|--data|\s\/[a-z]{4}/;

/**
 * @param {Problem} problem
 * @returns {Message}
 */
export function describeProblem({ code, title, detail, cells }) {
  const sentences = detail.split(/(?<=\.) (?=[A-Z`])/);
  const kept = sentences.filter((text, i) => i === 0 || !FOR_PROGRAMS.test(text));
  return { tone: "bad", title: TITLES[code] ?? title, detail: reword(kept.join(" ")), cells };
}

/** @param {string} text */
function reword(text) {
  const parts = new RegExp(`(?<!\\w)${QUOTED}|\`([^\`]*)\`|\\b[Tt]he body\\b`, "g");
  const worded = text.replace(parts, (part, /** @type {string | undefined} */ field) => {
    if (field === undefined) return part.startsWith("'") ? part : part.replace("body", "text");
    return Object.hasOwn(LABELS, field) ? LABELS[field] : `“${field}”`;
  });
  return worded.charAt(0).toUpperCase() + worded.slice(1);
}

/**
 * Why a search brought no solution to play.
 * @param {Result} result
 * @param {string} unit
 * @returns {Message}
 */
export function explain({ reply, problem }, unit) {
  if (problem) return describeProblem(problem);
  if (reply.status === "unsolvable") {
    const detail = reword(reply.reason);
    return { tone: "bad", title: "There is no solution", detail, ...namedIn(reply.reason) };
  }
  const found = reply.best ?? reply;
  if (found.actions_omitted || reply.reason) {
    const detail =
      reply.reason ?? `It has ${count(found.moves, "move")}, which is more than the server lists.`;
    return { tone: "warning", title: "The solution is too long to show", detail };
  }
  const bound = lowerBound(reply.lower_bound, unit);
  const detail = `There may be a solution from here, or there may be none.${bound}`;
  return { tone: "warning", title: `The search ran out of ${reply.limit}`, detail };
}

/**
 * @param {number | undefined} least
 * @param {string} unit
 */
export const lowerBound = (least, unit) =>
  least ? ` None has fewer than ${count(least, unit)}.` : "";

/**
 * The cars and cells that a reason speaks of.
 * @param {string} reason
 */
function namedIn(reason) {
  const cars = [...reason.matchAll(new RegExp(`(?<!\\w)${QUOTED}|(?<=[Cc]ar )\\d+`, "g"))];
  const cells = [...reason.matchAll(/row (\d+), column (\d+)/g)];
  return {
    cars: cars.map(([name]) => name.replace(/^'|'$/g, "")),
    cells: cells.map(([, row, col]) => /** @type {Cell} */ ([Number(row), Number(col)])),
  };
}
