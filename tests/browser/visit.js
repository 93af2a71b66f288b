// One server and one Chromium for a test file, and a fresh page for each test.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "../support/server.js";

export let server;
let browser;

before(async () => {
  server = await startServer();
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

/** Opens a page. The test fails on an uncaught error, or a breach of the security policy. */
export async function visit(t, path = "/", options = {}) {
  const context = await browser.newContext({
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(new URL(path, server.url).href);
  return page;
}

/** Opens a board, and waits until it can be played. */
export async function visitLot(t, board, options) {
  const page = await visit(t, `/#lot?${new URLSearchParams({ board })}`, options);
  await page.getByRole("slider", { name: "Target car" }).waitFor();
  return page;
}

/** Opens a garage, and waits until it is drawn. */
export async function visitGarage(t, query, options) {
  const page = await visit(t, `/#garage?${query}`, options);
  await page.locator("#initial-scene .kerb").first().waitFor();
  return page;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const press = (page, name) => button(page, name).click();

/** Waits until an element's text is `text`, or matches it. */
export function shows(page, selector, text) {
  const hasText = typeof text === "string" ? new RegExp(`^${text}$`) : text;
  return page.locator(selector).filter({ hasText }).waitFor();
}

export async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Waits until the address, which is written a moment after a change, has these fields. */
export function linksTo(page, fields) {
  return page.waitForFunction((expected) => {
    const query = new URLSearchParams(location.hash.split("?")[1]);
    return Object.entries(expected).every(([name, value]) => query.get(name) === value);
  }, fields);
}

export async function copied(page, name) {
  await press(page, name);
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Runs the page's curl command in a shell. */
export async function runCurl(page) {
  const command = await copied(page, "Copy as curl");
  return execFileSync("sh", ["-c", command], { stdio: "pipe" }).toString();
}

export const follow = (page, name) => page.getByRole("link", { name }).click();

export const useTool = (page, name) => page.getByRole("radio", { name }).check();

export const placeOf = (page, name) =>
  page.getByRole("slider", { name }).getAttribute("aria-valuenow");

/** Waits until a garage's picture shows these cars, as in "A . B". A dot is a spot without one. */
export function parks(page, expected, scene = "#initial-scene") {
  return page.waitForFunction(
    ([selector, ids]) => {
      const cars = [...document.querySelectorAll(`${selector} .car`)];
      const idOf = (car) => car.querySelector("title").textContent;
      const count = ids.filter((id) => id !== ".").length;
      return cars.length === count && cars.every((car) => ids[car.dataset.spot] === idOf(car));
    },
    [scene, Array.isArray(expected) ? expected : expected.split(" ")],
  );
}

/** The size of a spot in a garage's grid, and in its row of bays. */
export const SPOT = [160, 112];
export const BAY = [120, 330];

export const PHONE = { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true };

/** Where on the screen the middle of a cell is. */
export function pointAt(page, scene, [row, col], [width, height] = [100, 100]) {
  return page
    .locator(scene)
    .evaluate(
      (element, [x, y]) => new DOMPoint(x, y).matrixTransform(element.getScreenCTM()).toJSON(),
      [(col + 0.5) * width, (row + 0.5) * height],
    );
}

export async function drag(page, scene, from, to, cellSize) {
  const start = await pointAt(page, scene, from, cellSize);
  const end = await pointAt(page, scene, to, cellSize);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await page.mouse.up();
}

export async function tap(page, scene, cell, cellSize) {
  const { x, y } = await pointAt(page, scene, cell, cellSize);
  await page.mouse.click(x, y);
}

/** Draws a finger through these cells. */
export async function swipe(page, scene, cells, cellSize) {
  const session = await page.context().newCDPSession(page);
  const points = await Promise.all(cells.map((cell) => pointAt(page, scene, cell, cellSize)));
  for (const [index, { x, y }] of points.entries()) {
    const phase = index === 0 ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", { type: phase, touchPoints: [{ x, y }] });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Keeps back the requests that the user starts, as a long search would, until they are released. */
export async function holdSearches(page, endpoint) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/${endpoint}`, async (route) => {
    if (!route.request().postDataJSON().time_limit_ms) await released;
    await route.continue().catch(() => {}); // The page may have given up on it.
  });
  return release;
}

/** C has to move left before B can move down and let A out. */
export const THREE_MOVES = "...B./AA.B./...B./..CC./.....";
