// Shows the last request as a curl command, and its reply as it came.

import { byId, copyOnClick } from "./dom.js";
import { shorten } from "./words.js";

const MOST_SHOWN = 20_000;
const LONGEST_ARGUMENT = 30_000; // characters; Linux takes 128 KiB

let command = "";
copyOnClick("copy-curl", () => command);

/** @param {{url: string, body: string, text?: string}} exchange */
export function inspect({ url, body, text = "Press Solve to send the request." }) {
  command =
    body.length > LONGEST_ARGUMENT
      ? `printf %s ${quote(body)} | curl ${quote(url)} -d @-`
      : `curl ${quote(url)} \\\n  -d ${quote(body)}`;
  byId("curl", HTMLElement).textContent = shorten(command, MOST_SHOWN);
  byId("reply", HTMLElement).textContent = shorten(text, MOST_SHOWN);
}

/**
 * Between single quotes, a shell gives a meaning to nothing but the quote itself.
 * @param {string} text
 */
function quote(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
