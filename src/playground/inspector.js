// Shows the last request as a curl command, and its reply as it came.

import { curl } from "./curl.js";
import { byId, copyOnClick } from "./dom.js";
import { shorten } from "./words.js";

const MOST_SHOWN = 20_000;

let command = "";
copyOnClick("copy-curl", () => command);

/** @param {{url: string, body: string, text?: string}} exchange */
export function inspect(exchange) {
  const { text = "Press Solve to send the request." } = exchange;
  command = curl(exchange);
  byId("curl", HTMLElement).textContent = shorten(command, MOST_SHOWN);
  byId("reply", HTMLElement).textContent = shorten(text, MOST_SHOWN);
}
