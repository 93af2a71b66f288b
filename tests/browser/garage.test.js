import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, linkOf, press, shows, type, visit } from "./visit.js";

const BAY = [120, 330];
const carsOf = (page, name) => page.locator(`#${name}-scene .car title`).allTextContents();

test("a typed garage is solved and played to the end", async (t) => {
  const page = await visit(t, "/", { reducedMotion: "no-preference" });
  await page.getByRole("link", { name: "Garage" }).click();
  await page.locator("#initial").fill("van  cab . ");
  await page.locator("#final").fill('["cab", "van", null]');
  await press(page, "Solve");
  await shows(page, "#message", /Solved in 3 moves/);
  await shows(page, "#played", "3");
  assert.equal(await page.locator("#initial-scene .tick").count(), 2);
});

test("cars are swapped by dragging and by keyboard, and the link follows", async (t) => {
  const page = await visit(t, "/#garage?initial=1,2,0&final=1,2,0");
  await drag(page, "#initial-scene", [0, 0], [0, 2], BAY);
  await page.locator("#final-scene").focus();
  await type(page, "Enter", "ArrowRight", "Enter");
  assert.deepEqual(await linkOf(page), { initial: "0,2,1", final: "2,1,0" });
  await page.reload();
  assert.deepEqual(await carsOf(page, "initial"), ["2", "1"]);
});

test("arrangements that do not match are explained", async (t) => {
  const page = await visit(t, "/#garage?initial=1,2,0&final=1,3,0");
  await press(page, "Solve");
  await shows(page, "#message", /do not match/);
});

test("a large garage is shown a page at a time", async (t) => {
  const spots = Array.from({ length: 5000 }, (_, i) => i);
  const page = await visit(t, `/#garage?initial=${spots}&final=${[...spots.slice(1), 0]}`);
  await press(page, "Solve");
  await shows(page, "#message", /Solved in 4,999 moves/);
  await page.locator("#scrubber").fill("4999");
  await shows(page, "#initial-note", "Spots 4,952 to 4,999 of 5,000");
  assert.deepEqual(await carsOf(page, "initial"), spots.slice(4953).map(String));
  assert.ok((await page.locator("#moves li").count()) <= 100);
});
