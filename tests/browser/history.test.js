// Nothing that the user made is lost: it is still there, or Undo or Back returns it.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BAY,
  copied,
  drag,
  follow,
  holdSearches,
  linksTo,
  parks,
  press,
  server,
  shows,
  tap,
  THREE_MOVES,
  type,
  useTool,
  visit,
  visitGarage,
  visitLot,
} from "./visit.js";

/** Two of the three moves that solve THREE_MOVES. */
async function visitMidGame(t) {
  const page = await visitLot(t, THREE_MOVES);
  await drag(page, "#board", [3, 2], [3, 1]);
  await drag(page, "#board", [0, 3], [2, 3]);
  return page;
}

async function assertMidGame(page) {
  await shows(page, "#played", "2");
  await page.locator("#board [aria-label='Car B'][aria-valuenow='2']").waitFor();
  assert.deepEqual(await page.locator("#moves li").allTextContents(), ["1 C left 1", "2 B down 2"]);
}

test("Back and Undo both return the drawing that an example replaced", async (t) => {
  const page = await visitLot(t, "AA../..../....");
  const openExample = async () => {
    await press(page, "Examples");
    await page.getByRole("button", { name: "First lesson" }).click();
    await shows(page, "#optimum", "5");
  };
  await press(page, "Draw");
  await drag(page, "#canvas", [0, 3], [1, 3]);
  await openExample();
  await page.goBack();
  await shows(page, "#optimum", "2");
  await page.goForward();
  await shows(page, "#optimum", "5");
  await press(page, "Undo");
  await linksTo(page, { board: "AA.B/...B/....", mode: "draw" });
});

test("moves outlast a reload, the other tab, the reference and Draw", async (t) => {
  const page = await visitMidGame(t);
  await page.reload();
  await assertMidGame(page);
  await follow(page, "Garage");
  await follow(page, "Lot");
  await assertMidGame(page);
  await follow(page, "API reference");
  await follow(page, "Playground");
  await assertMidGame(page);
  await press(page, "Draw");
  await press(page, "Play");
  await assertMidGame(page);
  await press(page, "Undo");
  await shows(page, "#played", "1");
});

test("a link made in mid-game shares the position", async (t) => {
  await assertMidGame(await visit(t, await copied(await visitMidGame(t), "Copy link")));
});

test("each tab outlasts a reload in the other", async (t) => {
  const page = await visitMidGame(t);
  await follow(page, "Garage");
  await page.getByLabel("Start").fill("van, cab, 0");
  await follow(page, "Lot");
  await assertMidGame(page);
  await page.reload();
  await assertMidGame(page);
  await follow(page, "Garage");
  await parks(page, "van cab .");
  await page.reload();
  await follow(page, "Lot");
  await assertMidGame(page);
});

test("a drawing with no target is in the link and the curl command", async (t) => {
  const page = await visitLot(t, "AA../..../....");
  await press(page, "Draw");
  await drag(page, "#canvas", [1, 3], [2, 3]);
  await useTool(page, "Erase");
  await tap(page, "#canvas", [0, 0]);
  assert.deepEqual((await copied(page, "Copy as curl")).match(/"id":"."/g), ['"id":"B"']);
  const other = await visit(t, await copied(page, "Copy link"));
  await shows(other, "#message", /No car has to get out/);
  assert.deepEqual(await other.locator("#canvas .car title").allTextContents(), ["B"]);
});

test("cars that a smaller board drops are named, and can be put back", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Draw");
  await page.locator("#rows").fill("2");
  await page.locator("#rows").press("Enter");
  await shows(page, "#message", /2 cars no longer fittedB and C/);
  await press(page, "Put back");
  await shows(page, "#optimum", "3");
  assert.equal(await page.locator("#rows").inputValue(), "5");
});

test("a hint after stepping back keeps the later moves", async (t) => {
  const page = await visitMidGame(t);
  await page.locator("#scrubber").fill("0");
  await press(page, "Hint");
  await shows(page, "#message", /Move C left/);
  await shows(page, "#progress", "0 of 2");
});

test("Restart can be undone, and redone", async (t) => {
  const page = await visitMidGame(t);
  await press(page, "Restart");
  await type(page, "Control+z");
  await assertMidGame(page);
  await type(page, "Control+Shift+z");
  await shows(page, "#played", "0");
});

test("Shuffle, drags and typing share a garage's history, and Ctrl+Z spares the other field", async (t) => {
  const page = await visitGarage(t, "initial=1,2,3,0&final=1,2,3,0&mode=draw");
  await page.getByLabel("Goal", { exact: true }).fill("3,2,1,0");
  await parks(page, "3 2 1 .", "#final-scene");
  await drag(page, "#initial-scene", [0, 0], [0, 3], BAY);
  while ((await page.getByLabel("Start").inputValue()) === "0, 2, 3, 1")
    await press(page, "Shuffle");
  await page.getByLabel("Start").press("Control+z");
  await parks(page, ". 2 3 1");
  await page.getByLabel("Start").press("Control+z");
  assert.equal(await page.getByLabel("Start").inputValue(), "1, 2, 3, 0");
  assert.equal(await page.locator("#final").inputValue(), "3,2,1,0");
  await press(page, "Redo");
  await parks(page, ". 2 3 1");
});

test("touching a garage after Solve leaves the typed start alone", async (t) => {
  const page = await visitGarage(t, "initial=1,2,0&final=2,1,0");
  await press(page, "Solve");
  await shows(page, "#played", "3");
  await drag(page, "#initial-scene", [0, 0], [0, 2], BAY);
  await press(page, "Step back");
  await tap(page, "#initial-scene", [0, 0], BAY);
  await tap(page, "#initial-scene", [0, 1], BAY);
  assert.equal(await page.getByLabel("Start").inputValue(), "1, 2, 0");
});

test("a generation goes on in its dialog, out of the board's reach", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  const release = await holdSearches(page, "generate");
  await press(page, "Generate");
  await page.locator("#generate-moves").fill("6");
  await page.locator("#generate-start").click();
  await shows(page, "#generate-report", /Making a puzzle/);
  await drag(page, "#board", [1, 0], [1, 1]);
  release();
  await shows(page, "#optimum", "6");
});

test("Paste keeps its Target car, and uses it beside JSON", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Paste");
  await page.locator("#paste-text").fill('{"board": "AA./QQ.", "target": "A"}');
  await page.locator("#paste-target").fill("Q");
  await press(page, "Open");
  await page.getByRole("slider", { name: "Target car Q" }).waitFor();
  await press(page, "Paste");
  assert.equal(await page.locator("#paste-target").inputValue(), "Q");
});

test("the address is not rewritten on every key", async (t) => {
  const page = await visitGarage(t, "initial=1,0&final=0,1");
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.evaluate(() => {
    const replace = history.replaceState.bind(history);
    window.writes = 0;
    history.replaceState = (...values) => (window.writes++, replace(...values));
  });
  await page.getByLabel("Start").selectText();
  await page.keyboard.type("1, 2, 3, 4, 5, 6, 0");
  assert.ok((await page.evaluate(() => window.writes)) <= 1);
  await page.clock.resume();
  await linksTo(page, { initial: "1,2,3,4,5,6,0" });
});

test("a reload keeps the moves that the address has yet to hear of", async (t) => {
  const page = await visitMidGame(t);
  await linksTo(page, { moves: "17-16,3-13" });
  // What a browser does when the address is written while a reload is on its way.
  await page.addInitScript(() => history.replaceState(null, "", location.hash.split("&moves")[0]));
  await page.reload();
  await assertMidGame(page);
});

test("a link that the server was not there to read opens on a reload", async (t) => {
  const page = await visitGarage(t, "initial=1,0&final=0,1");
  await page.route("**/parse*", (route) => route.abort());
  await page.goto(`${server.url}/#lot?board=${THREE_MOVES}&moves=17-16,3-13`);
  await shows(page, "#paste-report", /cannot be opened/);
  await page.unroute("**/parse*");
  await page.reload();
  await assertMidGame(page);
});

test("Back closes a dialog, so that its puzzle cannot land in the other tab", async (t) => {
  const page = await visitGarage(t, "initial=1,0&final=0,1");
  await follow(page, "Lot");
  await shows(page, "#optimum", "12");
  await holdSearches(page, "generate");
  await press(page, "Generate");
  await Promise.all([page.waitForRequest("**/generate"), page.locator("#generate-start").click()]);
  await Promise.all([page.waitForEvent("requestfailed"), page.goBack()]);
  await parks(page, "1 .");
  assert.equal(await page.locator("dialog[open]").count(), 0);
});

test("Enter does not solve the tab that was opened while the field was read", async (t) => {
  const page = await visitMidGame(t);
  await follow(page, "Garage");
  const release = await holdSearches(page, "parse*");
  await page.getByLabel("Start").fill("1 2 3 / 0 4 5");
  await page.getByLabel("Start").press("Enter");
  await follow(page, "Lot");
  await shows(page, "#played", "2");
  await Promise.all([page.waitForEvent("requestfinished"), release()]);
  await press(page, "Undo");
  await shows(page, "#progress", "1 of 1");
});

test("Undo after a reload leaves the keyboard on its car", async (t) => {
  const page = await visitMidGame(t);
  await page.reload();
  await assertMidGame(page);
  await type(page, "b", "Control+z", "ArrowDown");
  await shows(page, "#moves li:last-child", "2 B down 1");
});
