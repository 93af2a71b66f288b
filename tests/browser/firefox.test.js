// A short pass in Firefox, over WebDriver BiDi. The other files test in depth, in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { startServer } from "../support/server.js";

let server, browser, page;
const faults = [];

before(async () => {
  server = await startServer();
  const found = execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"]);
  const executablePath = found.toString().trim();
  browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  await page.setViewport({ width: 1280, height: 900 });
});

after(async () => {
  await browser?.close();
  await server?.stop();
  assert.deepEqual(faults, []);
});

function shows(selector, text) {
  const holds = (where, what) => document.querySelector(where)?.textContent.startsWith(what);
  return page.waitForFunction(holds, { polling: 50 }, selector, text);
}

test("in Firefox, a lot is played by mouse and keyboard across a reload", async () => {
  await page.goto(`${server.url}/#lot?board=...B./AA.B./...B./..CC./.....&target=A`);
  await shows("#optimum", "3");
  const car = await (await page.$("[aria-label='Car C']")).boundingBox();
  const [x, y] = [car.x + car.width / 2, car.y + car.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - car.width / 2, y, { steps: 3 });
  await page.mouse.up();
  await shows("#played", "1");
  await page.reload();
  await shows("#played", "1");
  for (const key of [
    "b",
    "ArrowDown",
    "ArrowDown",
    "a",
    "ArrowRight",
    "ArrowRight",
    "ArrowRight",
  ]) {
    await page.keyboard.press(key);
  }
  await shows("#message", "Solved in 3 moves. Perfect!");
});

test("in Firefox, the valet lot drives out, and a garage is typed key by key", async () => {
  await page.goto(`${server.url}/#garage`);
  await shows("#message", "Drive B out");
  await page.select("#speed", "20");
  await page.click("#solve");
  await page.waitForSelector("#initial-scene.solved");
  await page.evaluate(() => (location.hash = "garage?initial=1,0&final=2,1,0"));
  await shows("#message", "The start and the goal do not match");
  await page.$eval("#initial", (field) => (field.focus(), field.select()));
  await page.keyboard.type("(1, 2, 0)");
  await page.keyboard.press("Enter");
  await shows("#message", "Solved in 3 moves");
});

test("in Firefox, a garage that is too large for the address is solved", async () => {
  const cars = Array.from({ length: 2400 }, (_, car) => `${car}`.padStart(250, "n"));
  const request = { initial: [0, ...cars], final: [cars[0], 0, ...cars.slice(1)] };
  await page.goto(`${server.url}/#garage?initial=1,2,0&final=0,1,2`);
  await shows("#optimum", "2");
  await page.click("#open-paste");
  await page.$eval(
    "#paste-text",
    (field, text) => void (field.value = text),
    JSON.stringify(request),
  );
  await page.click("#paste-form .primary");
  await shows("#optimum", "1");
  await page.reload();
  await shows("#optimum", "1");
});

test("in Firefox, the reference is drawn", async () => {
  await page.goto(`${server.url}/playground/reference.html`);
  await shows('[id="post/solve"] .command', "curl");
});
