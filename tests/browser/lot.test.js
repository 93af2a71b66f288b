import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  drag,
  linkOf,
  pointAt,
  press,
  shows,
  THREE_MOVES,
  type,
  visit,
  visitLot,
} from "./visit.js";

const placeOf = (page, name) => page.getByRole("slider", { name }).getAttribute("aria-valuenow");

test("a shared link opens its puzzle, with its optimum and its chart", async (t) => {
  const first = await visitLot(t, THREE_MOVES);
  await press(first, "Copy link");
  const page = await visit(t, await first.evaluate(() => navigator.clipboard.readText()));
  await shows(page, "#optimum", "3");
  await page.locator("#chart .here[data-distance='3']").waitFor();
  assert.equal(await page.locator("#board .car").count(), 3);
});

test("dragging plays to the end, and cars stop at what is in their way", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await shows(page, "#optimum", "3");
  await drag(page, "#board", [1, 0], [1, 3]);
  assert.equal(await placeOf(page, "Target car A"), "1");
  await press(page, "Undo");
  assert.equal(await placeOf(page, "Target car A"), "0");
  await drag(page, "#board", [3, 2], [3, 1]);
  await page.locator("#chart .here[data-distance='2']").waitFor();
  await drag(page, "#board", [0, 3], [2, 3]);
  await drag(page, "#board", [1, 0], [1, 4]);
  await shows(page, "#message", /Out in 3 moves. Perfect/);
});

test("the keyboard alone plays, and sliding on is the same move", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await shows(page, "#optimum", "3");
  await page.getByRole("slider", { name: "Target car" }).focus();
  await type(page, "ArrowRight", "c", "ArrowLeft", "ArrowLeft", "ArrowLeft", "b", "ArrowDown");
  await shows(page, "#played", "3");
  await type(page, "Control+z", "ArrowDown", "ArrowDown", "a", "ArrowRight", "ArrowRight");
  await shows(page, "#message", /Out in 4 moves!It can be done in 3/);
});

test("a finger drags a car without scrolling the page", async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const page = await visitLot(t, "...B./AA.B./...../...../.....", phone);
  const session = await page.context().newCDPSession(page);
  const touch = async (phase, ...cells) => {
    const points = await Promise.all(cells.map((cell) => pointAt(page, "#board", cell)));
    const touchPoints = points.map(({ x, y }) => ({ x, y }));
    await session.send("Input.dispatchTouchEvent", { type: phase, touchPoints });
  };
  await touch("touchStart", [0, 3]);
  for (const row of [1, 2, 3]) await touch("touchMove", [row, 3]);
  await touch("touchEnd");
  await shows(page, "#moves li", /B down 3/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("hints lead to a perfect game", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await shows(page, "#optimum", "3");
  for (const advice of [/Slide C left/, /Slide B down 2/, /Slide A right 3/]) {
    await press(page, "Hint");
    await shows(page, "#message", advice);
    await press(page, "Do it");
  }
  await shows(page, "#message", /Perfect/);
});

test("Solve plays the answer, which can be stepped, scrubbed and taken over", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Solve");
  await page.locator("#board.solved").waitFor();
  await shows(page, "#message", /Solved in 3 moves/);
  await press(page, "Step back");
  assert.equal(await placeOf(page, "Target car A"), "0");
  await page.locator("#scrubber").fill("0");
  assert.equal(await placeOf(page, "Car B"), "0");
  await page.locator("#moves li").nth(1).click();
  assert.equal(await placeOf(page, "Car B"), "2");
  await drag(page, "#board", [1, 0], [1, 1]);
  await press(page, "Solve");
  await shows(page, "#message", /Solved in 1 move from here/);
});

test("a drawn board is solved, and lives in the link", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Draw");
  await press(page, "Clear all");
  await page.locator("#rows").fill("4");
  await page.locator("#rows").blur();
  await drag(page, "#canvas", [1, 0], [1, 1]);
  await drag(page, "#canvas", [1, 3], [0, 3]);
  await page.getByRole("radio", { name: "Wall" }).check();
  await drag(page, "#canvas", [3, 0], [3, 1]);
  assert.deepEqual(await linkOf(page), { board: "...B./AA.B./...../xx...", target: "A" });
  await press(page, "Solve");
  await shows(page, "#message", /Solved in 2 moves/);
});

test("the keyboard alone draws, chooses a target and an exit, erases and undoes", async (t) => {
  const page = await visitLot(t, "AA./.../...");
  const useTool = async (name, ...keys) => {
    await page.getByRole("radio", { name }).press("Space");
    await page.locator("#canvas").focus();
    await type(page, ...keys);
  };
  await button(page, "Draw").press("Enter");
  await useTool("Car", "ArrowDown", "Enter", "ArrowDown", "Enter");
  await useTool("Target", "Enter");
  await page.locator("#exit").selectOption("up");
  assert.deepEqual(await linkOf(page), { board: "AA./B../B..", target: "B", exit: "up" });
  await shows(page, "#optimum", "2");
  await useTool("Erase", "Enter");
  await shows(page, "#message", /No car has to get out/);
  await type(page, "Control+z");
  await shows(page, "#optimum", "2");
});

test("a generated puzzle has the difficulty that was asked for", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Generate");
  await page.locator("#generate-moves").fill("7");
  await page.locator("#generate .primary").click();
  await shows(page, "#optimum", "7");
});

test("every example takes the moves that its caption says", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  const examples = page.locator("#example-list button");
  let index = 0;
  do {
    await press(page, "Examples");
    const caption = await examples.nth(index).locator("small").textContent();
    await examples.nth(index).click();
    await shows(page, "#optimum", `${parseInt(caption)}`);
  } while (++index < (await examples.count()));
  assert.ok(index > 1);
});

test("a board of 32 by 32 with 128 cars is drawn and solved", async (t) => {
  const cars = Array.from({ length: 128 }, (_, i) => {
    return { id: i, row: i % 32, col: 4 * (i >> 5), length: 2, orientation: "h" };
  });
  const page = await visitLot(t, JSON.stringify({ rows: 32, cols: 32, cars, target: 127 }));
  assert.equal(await page.locator("#board .car").count(), 128);
  await press(page, "Solve");
  await shows(page, "#moves li", /127 right 18/);
});
