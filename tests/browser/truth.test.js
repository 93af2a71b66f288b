// The counts, the message and the curl command say only what is true of the state shown.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  drag,
  follow,
  placeOf,
  press,
  runCurl,
  shows,
  THREE_MOVES,
  type,
  visit,
  visitLot,
} from "./visit.js";

const SCHOOL_RUN = ".EE..D/.FFCCD/AAH..D/..H.JJ/KKHGBB/...GII";

test("a solution from mid-game is counted from the start, wherever the playback stands", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await drag(page, "#board", [1, 0], [1, 1]);
  await press(page, "Solve");
  const truth = /^Solved in 4 moves, counting yoursFrom the start, it can be done in 3/;
  await shows(page, "#message", truth);
  await page.locator("#scrubber").fill("0");
  await shows(page, "#played", "0");
  await shows(page, "#message", truth);
});

test("a slide that Solve carries on counts once", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await drag(page, "#board", [3, 2], [3, 1]);
  await drag(page, "#board", [0, 3], [1, 3]);
  await press(page, "Solve");
  await shows(page, "#message", /Solved in 3 moves, with helpNo solution is shorter/);
  await shows(page, "#progress", "3 of 3");
});

test("a slide that Solve takes back does not count", async (t) => {
  const page = await visit(t, "/#lot?board=...B/...B/AA..&moves=3-7");
  await shows(page, "#played", "1");
  await press(page, "Solve");
  await shows(page, "#message", /Solved in 1 moveNo solution is shorter/);
});

test("nothing moves after a win", async (t) => {
  const page = await visitLot(t, "AA./BB.");
  await type(page, "a", "ArrowRight");
  await shows(page, "#message", /Perfect/);
  await type(page, "b", "ArrowRight");
  await drag(page, "#board", [1, 0], [1, 1]);
  assert.equal(await placeOf(page, "Car B"), "0");
  await shows(page, "#played", "1");
});

test("finishing Solve's answer by hand is not called perfect", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Solve");
  await shows(page, "#played", "3");
  await press(page, "Step back");
  await type(page, "a", "ArrowRight", "ArrowRight", "ArrowRight");
  await shows(page, "#message", /Solved in 3 moves, with help/);
});

test("the curl command follows each move", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await drag(page, "#board", [3, 2], [3, 1]);
  assert.equal(JSON.parse(await runCurl(page)).moves, 2);
});

test("a link cannot make the page praise illegal or wasteful moves", async (t) => {
  const illegal = await visit(t, `/#lot?board=${SCHOOL_RUN}&moves=1-0,12-16`);
  await shows(illegal, "#message", /Only the first moves/);
  await shows(illegal, "#progress", "1 of 1");
  const wasteful = await visit(t, "/#lot?board=AA./BB.&moves=3-4,0-1&solver=0");
  await shows(wasteful, "#message", /Solved in 2 movesFrom the start, it can be done in 1/);
});

test("a pasted request that counts steps is scored in steps", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Paste");
  await page.locator("#paste-text").fill('{"board": "AA..../......", "metric": "steps"}');
  await press(page, "Open");
  await shows(page, "#unit", "Steps");
  await shows(page, "#optimum", "4");
});

test("a solution that is too long for the server to list is counted, and not played", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  const json = { status: "solved", moves: 500_000, steps: 500_000, actions_omitted: true };
  await page.route("**/garage", (route) => route.fulfill({ json }));
  await follow(page, "Garage");
  await shows(page, "#optimum", "500,000");
  await press(page, "Solve");
  await shows(page, "#message", /too long to showIt has 500,000 moves/);
  Object.assign(json, {
    status: "limit_reached",
    actions_omitted: undefined,
    reason: "It can be done.",
  });
  await press(page, "Solve");
  await shows(page, "#message", /too long to showIt can be done/);
});
