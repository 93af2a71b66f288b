import assert from "node:assert/strict";
import { test } from "node:test";
import {
  drag,
  follow,
  holdSearches,
  linksTo,
  press,
  server,
  shows,
  tap,
  THREE_MOVES,
  useTool,
  visit,
  visitLot,
} from "./visit.js";

test("bad pasted text is explained, with its cells marked, and can be mended", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Paste");
  await page.locator("#paste-text").fill("AA.B\n..BB\n....");
  await press(page, "Open");
  await shows(page, "#paste-report", /cannot be read/);
  assert.deepEqual(await page.locator("#paste-report mark").allTextContents(), ["B", "B", "B"]);
  await page.locator("#paste-text").fill("AA.B\n...B\n....");
  await press(page, "Open");
  await shows(page, "#optimum", "2");
});

test("a pasted board that does not say which car is the target can be told", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Paste");
  await page.locator("#paste-text").fill('["PP.", ".QQ"]');
  await press(page, "Open");
  await shows(page, "#paste-report", /Which car/);
  await page.getByLabel("Target car", { exact: true }).fill("P");
  await press(page, "Open");
  await page.getByRole("slider", { name: "Target car P" }).waitFor();
});

test("a broken link is offered for mending, over a page that works", async (t) => {
  const page = await visit(t, "/#lot?board=AA.B/...B/..%");
  await shows(page, "#paste-report", /link/);
  assert.equal(await page.locator("#paste-text").inputValue(), "AA.B/...B/..%");
  await press(page, "Close");
  await press(page, "Solve");
  await shows(page, "#message", /Solved in/);
});

test("an unsolvable board is called so at once, and still while it is mended", async (t) => {
  const page = await visitLot(t, "AA.x/..../....");
  await shows(page, "#optimum", "none");
  await press(page, "Draw");
  await shows(page, "#message", /There is no solution/);
  await page.locator("#canvas .fault").first().waitFor();
  await useTool(page, "Erase");
  await tap(page, "#canvas", [0, 3]);
  await shows(page, "#optimum", "1");
  await shows(page, "#message", /to erase/);
});

test("a goal that the target cannot reach is marked on the board", async (t) => {
  const page = await visitLot(t, "AA.@/..../....");
  await press(page, "Draw");
  await drag(page, "#canvas", [0, 0], [1, 0]);
  await shows(page, "#message", /not in line with the target/);
  await page.locator("#canvas .fault").first().waitFor();
});

test("a search cut short says what is known, and plays the best that it found", async (t) => {
  const page = await visit(t, "/#garage");
  await page.route("**/solve", async (route) => {
    const best = await (await route.fetch()).json();
    await route.fulfill({ json: { status: "limit_reached", limit: "time", lower_bound: 2, best } });
  });
  await page.goto(`${server.url}/#lot?board=${THREE_MOVES}`);
  await shows(page, "#optimum", /^2\+$/);
  await press(page, "Solve");
  await shows(page, "#message", /Solved in 3 moves.*not proven.*fewer than 2/);
  await page.locator("#board.solved").waitFor();
});

test("a long search shows that it is running, and Cancel drops the connection", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await shows(page, "#optimum", "3");
  await holdSearches(page, "solve");
  await press(page, "Solve");
  await shows(page, "#message", /Searching/);
  await Promise.all([page.waitForEvent("requestfailed"), press(page, "Cancel")]);
  await shows(page, "#message", /Search cancelled/);
});

test("a reply that comes after a move is not played", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await shows(page, "#optimum", "3");
  const release = await holdSearches(page, "solve");
  await press(page, "Solve");
  await shows(page, "#message", /Searching/);
  await Promise.all([page.waitForEvent("requestfailed"), drag(page, "#board", [3, 2], [3, 1])]);
  release();
  await shows(page, "#message", /Search cancelled/);
  assert.equal(await page.locator("#moves li").count(), 1);
});

test("a server that has gone is reported, and the puzzle stays", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await page.context().setOffline(true);
  await press(page, "Solve");
  await shows(page, "#message", /did not answer/);
  await linksTo(page, { board: THREE_MOVES });
});

test("a frozen server is given up on", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await shows(page, "#optimum", "3");
  await page.clock.install();
  await holdSearches(page, "solve");
  await press(page, "Solve");
  await shows(page, "#message", /Searching/);
  await page.clock.fastForward(16_000);
  await shows(page, "#message", /did not answer/);
});

test("a background request that fails is owned up to, and can be tried again", async (t) => {
  const page = await visit(t, "/#garage");
  await page.route("**/solve", (route) => route.abort());
  await follow(page, "Lot");
  await shows(page, "#message", /did not answer/);
  await shows(page, "#chart", /has not counted/);
  await page.unroute("**/solve");
  await press(page, "Try again");
  await page.locator("#chart .here").waitFor();
});

test("errors use the page's words, with no advice for programs", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Paste");
  for (const [text, expected] of [
    ["AA.B.", /one line/],
    ["PP./.QQ", /Target car/],
    ["AA.B\n...B\n...", /line 3/],
  ]) {
    await page.locator("#paste-text").fill(text);
    await press(page, "Open");
    await shows(page, "#paste-report", expected);
    assert.doesNotMatch(await page.locator("#paste-report").textContent(), /`|curl|--data/);
  }
});
