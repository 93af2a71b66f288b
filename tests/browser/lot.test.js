import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  drag,
  linksTo,
  PHONE,
  placeOf,
  press,
  runCurl,
  shows,
  swipe,
  tap,
  THREE_MOVES,
  type,
  useTool,
  visit,
  visitLot,
} from "./visit.js";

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
  await shows(page, "#message", /Solved in 3 moves. Perfect/);
});

test("letter keys pick a car from anywhere, and sliding on is the same move", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await shows(page, "#optimum", "3");
  await type(page, "a", "ArrowRight", "c", "ArrowLeft", "ArrowLeft", "ArrowLeft", "b", "ArrowDown");
  await shows(page, "#played", "3");
  await type(page, "Control+z", "ArrowDown", "ArrowDown", "a", "ArrowRight", "ArrowRight");
  await shows(page, "#message", /Solved in 4 movesFrom the start, it can be done in 3/);
});

test("a finger drags a car without scrolling the page", async (t) => {
  const page = await visitLot(t, "...B./AA.B./...../...../.....", PHONE);
  await swipe(
    page,
    "#board",
    [0, 1, 2, 3].map((row) => [row, 3]),
  );
  await shows(page, "#moves li", /B down 3/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("hints lead to a shortest solution", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await shows(page, "#optimum", "3");
  for (const advice of [/Move C left/, /Move B down 2/, /Move A right 3/]) {
    await press(page, "Hint");
    await shows(page, "#message", advice);
    await press(page, "Do it");
  }
  await shows(page, "#message", /3 moves, with helpNo solution is shorter/);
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
  await shows(page, "#message", /Solved in 3 moves/);
});

test("a drawn board is solved, and lives in the link", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Draw");
  await press(page, "Clear all");
  await page.locator("#rows").fill("4");
  await page.locator("#rows").blur();
  await drag(page, "#canvas", [1, 0], [1, 1]);
  await drag(page, "#canvas", [1, 3], [0, 3]);
  await useTool(page, "Wall");
  await drag(page, "#canvas", [3, 0], [3, 1]);
  await linksTo(page, { board: "...B./AA.B./...../xx...", target: "A" });
  await press(page, "Solve");
  await shows(page, "#message", /Solved in 2 moves/);
});

test("the keyboard alone draws, chooses a target and an exit, erases and undoes", async (t) => {
  const page = await visitLot(t, "AA./.../...");
  const useKeys = async (name, ...keys) => {
    await page.getByRole("radio", { name }).press("Space");
    await page.locator("#canvas").focus();
    await type(page, ...keys);
  };
  await button(page, "Draw").press("Enter");
  await useKeys("Car", "ArrowDown", "Enter", "ArrowDown", "Enter");
  await useKeys("Target", "Enter");
  await page.locator("#exit").selectOption("up");
  await linksTo(page, { board: "AA./B../B..", target: "B", exit: "up" });
  await shows(page, "#optimum", "2");
  await useKeys("Erase", "Enter");
  await shows(page, "#message", /No car has to get out/);
  await type(page, "Control+z");
  await shows(page, "#optimum", "2");
});

test("a stray tap does not take over the next drag, and the first car is said to be the target", async (t) => {
  const page = await visitLot(t, "AA../..../....");
  await press(page, "Draw");
  await press(page, "Clear all");
  await shows(page, "#message", /The first car becomes the target/);
  await tap(page, "#canvas", [2, 3]);
  await drag(page, "#canvas", [0, 0], [0, 1]);
  await tap(page, "#canvas", [1, 3]);
  await tap(page, "#canvas", [2, 3]);
  await linksTo(page, { board: "AA../...B/...B", target: "A" });
});

test("a generated puzzle has what was asked for, and its curl command makes it again", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Generate");
  await page.locator("#generate-moves").fill("7");
  await page.getByText("More options").click();
  await page.locator("#generate-cars").fill("9");
  await page.locator("#generate-lengths").selectOption("2");
  await page.locator("#generate-exit").selectOption("up");
  await page.locator("#generate-line").fill("1");
  await page.locator("#generate-start").click();
  await shows(page, "#optimum", "7");
  const { board } = JSON.parse(await runCurl(page));
  await linksTo(page, { board, exit: "up" });
  assert.equal(board.match(/[A-Z]/g).length, 2 * 9);
  assert.equal(board.indexOf("A") % 7, 1);
});

test("a puzzle that is generated by its steps is scored in steps", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Generate");
  await page.locator("#generate-moves").fill("9");
  await page.getByText("More options").click();
  await page.locator("#generate-metric").selectOption("steps");
  await page.locator("#generate-start").click();
  await shows(page, "#optimum", "9");
  await page.reload();
  await press(page, "Solve");
  await shows(page, "#message", /Solved in 9 stepsNo solution is shorter/);
});

test("the Generate dialog states its limits, and stays open on a breach", async (t) => {
  const page = await visitLot(t, THREE_MOVES);
  await press(page, "Generate");
  await page.locator("#generate-rows").fill("3");
  await page.locator("#generate-cols").fill("4");
  await page.getByLabel(/Walls \(?0–3/).fill("4");
  await page.locator("#generate-start").click();
  await page.locator("#generate[open] #generate-walls:invalid").waitFor();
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
