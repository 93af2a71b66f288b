// A seeded walk through everything that can be pressed and dragged. Wherever it ends, the link has
// to open the same puzzle for another visitor, and Undo has to lead all the way back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { copied, visit } from "./visit.js";

const STEPS = 60;
const BUTTONS = "#controls button, .tools input, .toolbar .segments button, #shuffle";

/** Does one thing at random, inside the page. A drag is returned for the mouse to make. */
function act([selector, dice]) {
  const pick = (items) => items[Math.floor(dice.pop() * items.length)];
  const shown = (which) => [...document.querySelectorAll(which)].filter((e) => e.checkVisibility());
  const roll = dice.pop();
  if (roll < 0.45) return pick(shown(selector)).click();
  if (roll < 0.55) {
    const field = pick(shown("#controls select, #controls [type=number]"));
    const values = field.options ? [...field.options].filter((o) => !o.disabled) : [1, 3, 4, 7];
    const choice = pick(values);
    field.value = choice?.value ?? choice;
    return void field.dispatchEvent(new Event("change"));
  }
  const { x, y, width, height } = pick(
    shown(".stage .scene, #final-scene"),
  ).getBoundingClientRect();
  const point = () => [x + dice.pop() * width, y + dice.pop() * height];
  const from = point();
  return [from, roll < 0.75 ? from : point()];
}

const shareable = async (page) => new URL(await copied(page, "Copy link")).hash;

for (const [name, link] of [
  ["a lot", "#lot?board=.C..D/.CBBD/AAHG./E.HG./EFF..&target=A"],
  ["a valet lot", "#garage?initial=A,B,0,C,%23,0,D,E,0&cols=3&retrieve=A,D&exits=5&drive=1"],
  ["a row of bays", "#garage?initial=D,0,A,C,B&final=A,B,C,D,0"],
]) {
  test(`a walk through ${name} breaks nothing and loses nothing`, async (t) => {
    const page = await visit(t, `/${link}`, { viewport: { width: 1280, height: 1200 } });
    await page.locator(".stage .car").first().waitFor();
    let seed = link.length;
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    for (let step = 0; step < STEPS; step++) {
      const stroke = await page.evaluate(act, [BUTTONS, Array.from({ length: 8 }, random)]);
      if (!stroke) continue;
      await page.mouse.move(...stroke[0]);
      await page.mouse.down();
      await page.mouse.move(...stroke[1]);
      await page.mouse.up();
    }
    await page.locator("#mode-draw").click();
    const reached = await shareable(page);
    const other = await visit(t, `/${reached}`);
    await other.locator("[data-view$=draw]").waitFor();
    assert.equal(await shareable(other), reached);

    await page.locator("#undo").evaluate((undo) => {
      while (undo.ariaDisabled !== "true") undo.click();
    });
    assert.equal((await shareable(page)).replace(/&(helped|mode|solver)=\w+/g, ""), link);
  });
}
