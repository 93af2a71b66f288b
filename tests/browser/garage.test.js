import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BAY,
  button,
  copied,
  drag,
  linksTo,
  parks,
  PHONE,
  press,
  runCurl,
  shows,
  SPOT,
  swipe,
  tap,
  type,
  useTool,
  visit,
  visitGarage,
} from "./visit.js";

const SCENE = "#initial-scene";

test("a typed garage is solved on Enter and played to the end", async (t) => {
  const page = await visitGarage(t, "initial=1,0&final=0,1", { reducedMotion: "no-preference" });
  await page.getByLabel("Start").fill("van  cab . ");
  await page.locator("#final").fill('["cab", "van", null]');
  await page.locator("#final").press("Enter");
  await shows(page, "#message", /Solved in 3 moves/);
  await shows(page, "#played", "3");
  assert.equal(await page.locator("#initial-scene .tick").count(), 2);
});

test("the fields are read as people type them", async (t) => {
  const page = await visitGarage(t, "initial=1,0&final=0,1");
  for (const [text, cars] of [
    ["(1,2,0)", "1 2 ."],
    ["['a', None]", "a ."],
    ['"Smith, J", b, 0', ["Smith, J", "b", "."]],
    ["[12345678901234567, 12345678901234568, 0]", "12345678901234567 12345678901234568 ."],
    ["1 2\n3 0", "1 2 3 ."],
    ["4, #, 5 / 0, 6, 7", "4 . 5 . 6 7"],
  ]) {
    await page.getByLabel("Start").fill(text);
    await parks(page, cars);
  }
});

test("the text that the page writes for odd ids reads back the same", async (t) => {
  const ids = ["a b", "x,y", "None", "07", "it's", "a/b"];
  const page = await visitGarage(t, new URLSearchParams({ initial: JSON.stringify([...ids, 0]) }));
  await page.getByLabel("Start").press("End");
  await page.getByLabel("Start").press("Space");
  await shows(page, "#message", /do not match/);
  await parks(page, [...ids, "."]);
});

test("text that cannot be read is kept, and blamed on its own field", async (t) => {
  const page = await visitGarage(t, "initial=1,2,0&final=0,1,2");
  await page.locator("#final").fill("[[1, 2], [0]]");
  await shows(page, "#message", /^Goal cannot be read/);
  assert.doesNotMatch(await page.locator("#message").textContent(), /`|initial|Start/);
  const other = await visit(t, await copied(page, "Copy link"));
  await other.locator("#final[aria-invalid=true]").waitFor();
  assert.equal(await other.locator("#final").inputValue(), "[[1, 2], [0]]");
});

test("cars that the start and the goal do not share are named and marked", async (t) => {
  const page = await visitGarage(t, "initial=1,2,0&final=1,3,0");
  await shows(page, "#message", /do not matchGoal has no spot for 2. Start is short of 3/);
  assert.equal(await page.locator(".garage .fault").count(), 2);
  await press(page, "Fit the goal");
  await parks(page, "1 2 .", "#final-scene");
});

test("retyping a start keeps its exits and the cars to fetch, and typing a goal ends them", async (t) => {
  const page = await visitGarage(t, "initial=A,B,0,0&cols=2&retrieve=A&exits=3");
  await page.getByLabel("Start").fill("B, 0");
  await shows(page, "#message", /no goal yet/);
  await page.getByLabel("Start").fill("B, 0 / A, 0");
  await shows(page, "#optimum", "2");
  await page.locator("#final").fill("0, B / A, 0");
  await shows(page, "#optimum", "1");
});

test("long names that begin alike look different", async (t) => {
  const ids = ["A level 1", "A level 2", "B level 1", "B level 2"].map((end) => `Customer ${end}`);
  const page = await visitGarage(t, new URLSearchParams({ initial: `${ids},0` }));
  assert.equal(new Set(await page.locator(`${SCENE} .plate`).allTextContents()).size, ids.length);
});

test("cars are swapped by dragging and by keyboard, and the link follows", async (t) => {
  const page = await visitGarage(t, "initial=1,2,0&final=1,2,0");
  await press(page, "Draw");
  await drag(page, SCENE, [0, 0], [0, 2], BAY);
  await page.locator("#final-scene").focus();
  await type(page, "Enter", "ArrowRight", "Enter");
  await linksTo(page, { initial: "0,2,1", final: "2,1,0" });
});

test("a grid is drawn with cars, a pillar, an exit and a car to fetch", async (t) => {
  const page = await visitGarage(t, "initial=A,0,0,0&cols=2&final=0,A,0,0&mode=draw");
  await page.locator("#garage-cols").fill("3");
  await page.locator("#garage-cols").press("Enter");
  await drag(page, SCENE, [0, 1], [0, 2], SPOT);
  await useTool(page, "Pillar");
  await tap(page, SCENE, [1, 0], SPOT);
  await linksTo(page, { initial: "A,B,C,#,0,0", final: "B,A,C,#,0,0", cols: "3" });
  await useTool(page, "Fetch");
  await tap(page, SCENE, [0, 0], SPOT);
  await shows(page, "#message", /no exit yet/);
  await useTool(page, "Exit");
  await tap(page, SCENE, [0, 2], SPOT);
  await shows(page, "#optimum", "5");
  await page.getByLabel("A move goes").selectOption("drive");
  await shows(page, "#optimum", "3");
  assert.deepEqual(JSON.parse(await runCurl(page)).actions.at(-1).path, [0, 1, 2]);
});

test("a tap slides a tile, and a drag makes a move for each spot", async (t) => {
  const page = await visitGarage(t, "initial=1,0,0,2,3,4&cols=3&final=2,0,1,0,3,4");
  await drag(page, SCENE, [0, 0], [0, 2], SPOT);
  await shows(page, "#played", "2");
  await tap(page, SCENE, [1, 0], SPOT);
  await shows(page, "#message", /Solved in 3 moves. Perfect/);
});

test("cars drive out in their order, by hand and by hint", async (t) => {
  const query = "initial=A,B,0,%23,0,C&cols=3&retrieve=A,C&exits=2&drive=1";
  const page = await visitGarage(t, query, { reducedMotion: "no-preference" });
  await shows(page, "#optimum", "3");
  await drag(page, SCENE, [1, 2], [0, 2], SPOT);
  await parks(page, "A B C . . .");
  await drag(page, SCENE, [0, 2], [1, 2], SPOT);
  await shows(page, "#played", "0");
  await press(page, "Hint");
  await shows(page, "#message", /Move B to spot 4That leaves 2 moves/);
  await page.locator(`${SCENE} rect.hint`).waitFor();
  await press(page, "Do it");
  await tap(page, SCENE, [0, 0], SPOT);
  await parks(page, ". . . . B C");
  const other = await visit(t, await copied(page, "Copy link"));
  await shows(other, "#message", /Drive C out/);
  await drag(other, SCENE, [1, 2], [0, 2], SPOT);
  await shows(other, "#message", /Solved in 3 moves, with help/);
});

test("a scroll that starts on a garage moves no car", async (t) => {
  const page = await visitGarage(
    t,
    "initial=0,1,2,3,4,5,6,7,8&cols=3&final=1,0,2,3,4,5,6,7,8&mode=draw",
    PHONE,
  );
  await swipe(
    page,
    SCENE,
    [2, 1.5, 1, 0.5, 0].map((row) => [row, 0]),
    SPOT,
  );
  await page.waitForFunction(() => scrollY > 0);
  await parks(page, ". 1 2 3 4 5 6 7 8");
  assert.ok(await button(page, "Undo").isDisabled());
});

test("a large garage is shown whole, and plays to its end at speed", async (t) => {
  const spots = Array.from({ length: 2000 }, (_, i) => i);
  const page = await visitGarage(t, `initial=${spots}&final=${[...spots.slice(1), 0]}`);
  const blocks = await page
    .locator(`${SCENE} .block`)
    .evaluateAll((paths) => paths.flatMap((path) => path.getAttribute("d").match(/M/g)).length);
  assert.equal(blocks, 1999);
  await page.getByLabel("Speed").selectOption("500");
  await press(page, "Solve");
  await shows(page, "#played", "1,999");
  assert.ok((await page.locator("#moves li").count()) <= 100);
});

test("a pasted garage opens from either tab, unless the page cannot draw it", async (t) => {
  const page = await visit(t);
  const paste = async (text) => {
    await page.locator("#paste-text").fill(text);
    await press(page, "Open");
  };
  await shows(page, "#optimum", "12");
  await press(page, "Paste");
  await paste(
    '{"initial": [[1, 2, 0], [3, "#", 4]], "retrieve": [4], "exits": [2], "drive": true}',
  );
  await parks(page, "1 2 . 3 . 4");
  await shows(page, "#optimum", "1");
  await press(page, "Paste");
  await paste('{"initial": [1, 2, 0], "final": [0, 1, 2], "lanes": [[0, 1], [1, 2]]}');
  await shows(page, "#paste-report", /cannot draw that garage/);
  await paste(await page.locator("#paste-text").getAttribute("placeholder"));
  await shows(page, "#optimum", "2");
  await press(page, "Paste");
  await paste("1 2 0\n2 1 0");
  await shows(page, "#optimum", "3");
});

test("the page says why a car stays, and how one leaves", async (t) => {
  const page = await visitGarage(t, "initial=A,B,0,0,C,D&cols=6&retrieve=B&exits=3");
  await tap(page, SCENE, [0, 0], SPOT);
  await shows(page, "#message", /^A is boxed in/);
  await drag(page, SCENE, [0, 1], [0, 5], SPOT);
  await shows(page, "#message", /^B cannot get there/);
  await drag(page, SCENE, [0, 1], [0, 3], SPOT);
  await shows(page, "#message", /tap it to leave/);
  await tap(page, SCENE, [0, 3], SPOT);
  await shows(page, "#message", /Solved in 3 moves/);
});

test("keys with Alt are left to the browser", async (t) => {
  const page = await visitGarage(t, "initial=1,2,0&final=0,1,2");
  await page.locator(SCENE).press("Alt+ArrowRight");
  await page.locator(SCENE).press("ArrowRight");
  await shows(page, "#announcer", "Spot 1: car 2.");
});

test("numbered tiles that are typed over another garage bring their own goal", async (t) => {
  const page = await visit(t, "/#garage");
  await page.getByLabel("Start").fill("1 2 3 / 0 4 5");
  await shows(page, "#optimum", "2");
  assert.equal(await page.locator("#final").inputValue(), "1, 2, 3 / 4, 5, 0");
});
