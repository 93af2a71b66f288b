// Keeps the address in step with the open tab, and both tabs safe across a reload.

/** @import { State } from "./types.js" */
/** @import { Kind } from "./store.js" */
import { EXAMPLES } from "./examples.js";
import { linkTo, readLink } from "./link.js";
import { BLANK_LOT } from "./lot.js";
import { askToPaste } from "./paste.js";
import { pause } from "./player.js";
import { describeProblem } from "./problems.js";
import { kind, kindOf, newGame, notify, openTab, state, tabs } from "./store.js";

const PAUSE_MS = 500; // between writes: browsers refuse an address that changes too often
const LONGEST_ADDRESS = 1_000_000; // characters; Firefox refuses one past 1 MiB
const SESSION_KEY = "unpark-tabs-1";
const SESSION_CHARACTERS = 1_000_000; // for each tab's history; browsers store about 5 million

/** @type {State | undefined} the one that the address stands for */
let written;
let address = ""; // as the page last saw it
let isOpen = false; // false while it holds a link that has not opened whole
let timer = 0;
/** @type {object | undefined} the link that is being opened */
let opening;

export function watchAddress() {
  const session = loadSession();
  addEventListener("hashchange", () => follow(location.hash));
  addEventListener("pagehide", saveSession);
  addEventListener("visibilitychange", () => document.hidden && saveSession());
  // The entry that a link leaves behind has to be up to date, for Back.
  addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("a") && write(),
  );
  // A reload takes the address as it was, and the session may be a moment newer.
  const isReload = performance.getEntriesByType("navigation")[0]?.toJSON().type === "reload";
  const isSame = session?.address && (isReload || location.hash === session.address);
  follow(session && (isSame || location.hash === "") ? `#${session.kind}` : location.hash);
}

export function showAddress() {
  if (timer || opening || state === written) return;
  write();
  timer = setTimeout(() => {
    timer = 0;
    showAddress();
  }, PAUSE_MS);
}

/**
 * Opens another puzzle, in the tab of its kind. Both Back and Undo return to the last one.
 * @param {State} next
 */
export function open(next) {
  write();
  history.pushState(null, "", addressOf(next));
  [written, address, isOpen, opening] = [next, location.hash, true, undefined];
  openTab(kindOf(next.puzzle), next);
}

/**
 * A puzzle that is too large for the address is still kept in the session.
 * @param {State} shown
 */
function addressOf(shown) {
  const link = linkTo(shown);
  return link.length > LONGEST_ADDRESS ? `#${kindOf(shown.puzzle)}` : link;
}

function write() {
  // An address that the page has not seen is one that the browser is about to announce.
  if (opening || state === written || location.hash !== address) return;
  history.replaceState(null, "", addressOf(state));
  [written, address, isOpen] = [state, location.hash, true];
}

/** @param {string} hash */
async function follow(hash) {
  const [name, query = ""] = hash.slice(1).split(/\?(.*)/s);
  /** @type {Kind} */
  const next = name === "garage" ? "garage" : "lot";
  const tab = tabs[next];
  const states = [...tab.future, ...tab.past, ...(tab.state ? [tab.state] : [])];
  const known = query === "" ? tab.state : states.findLast((each) => linkTo(each) === hash);
  const fields = new URLSearchParams(query || EXAMPLES[next][0].link);
  const ticket = (opening = {});
  [address, isOpen] = [location.hash, false];
  pause();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const read = known ? { state: known, isWhole: true } : await readLink(next, fields);
  const shown = "state" in read ? read.state : (tab.state ?? (await firstLot()));
  if (opening !== ticket) return;
  opening = undefined;
  // A link that did not open whole stays in the address until the next change.
  isOpen = "state" in read && read.isWhole;
  written = isOpen ? undefined : shown;
  openTab(next, shown);
  if ("state" in read) {
    const detail = "The others are not legal here.";
    const title = "Only the first moves of this link were made";
    if (!read.isWhole) notify({ tone: "warning", title, detail });
  } else if (query === "") {
    notify(describeProblem(read.problem));
  } else {
    askToPaste(open, { fields, problem: read.problem });
  }
}

/** Something to stand behind the dialog in which a broken link is mended. */
async function firstLot() {
  const read = await readLink("lot", new URLSearchParams(EXAMPLES.lot[0].link));
  return "state" in read ? read.state : newGame(BLANK_LOT);
}

function saveSession() {
  const kept = Object.entries(tabs).map(([name, tab]) => {
    return [name, { ...tab, past: nearestThatFit(tab.past), future: nearestThatFit(tab.future) }];
  });
  try {
    const session = { kind, address: isOpen && address, tabs: Object.fromEntries(kept) };
    sessionStorage.setItem(SESSION_KEY, JSON.stringify(session));
  } catch {
    // Storage is full or forbidden. The address still holds the open tab.
  }
}

/** @param {State[]} states the nearest last */
function nearestThatFit(states) {
  let room = SESSION_CHARACTERS / 2;
  return states.slice(
    states.findLastIndex((each) => (room -= JSON.stringify(each).length) < 0) + 1,
  );
}

/** @returns {{kind: Kind, address: string | false} | undefined} */
function loadSession() {
  try {
    const session = JSON.parse(sessionStorage.getItem(SESSION_KEY) ?? "");
    sessionStorage.removeItem(SESSION_KEY); // It must not outlive a save that fails.
    Object.assign(tabs, session.tabs);
    return session;
  } catch {
    return undefined;
  }
}
