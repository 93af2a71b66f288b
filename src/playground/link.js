// The puzzle in the address, as in #lot?board=AA.B/...B/....&target=A or #garage?initial=1,0&….
// A fragment never reaches the server, so its length is no concern of any proxy.

import { byId } from "./dom.js";

export function readLink() {
  const [kind, ...query] = location.hash.slice(1).split("?");
  return { kind, fields: new URLSearchParams(query.join("?")) };
}

/**
 * Points both the address and the puzzle's tab at this puzzle.
 * @param {"lot" | "garage"} kind
 * @param {Record<string, string>} fields
 */
export function writeLink(kind, fields) {
  const query = `${new URLSearchParams(fields)}`.replace(/%2F|%2C/g, decodeURIComponent);
  const tab = byId(`${kind}-tab`, HTMLAnchorElement);
  tab.href = `#${kind}?${query}`;
  history.replaceState(null, "", tab.href);
}
