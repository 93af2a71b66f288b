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

export const linkOf = (page) =>
  page.evaluate(() => Object.fromEntries(new URLSearchParams(location.hash.split("?")[1])));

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

/** Keeps back the requests that the user starts, as a long search would, until they are released. */
export async function holdSearches(page, endpoint) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/${endpoint}`, async (route) => {
    if (!route.request().postDataJSON().time_limit_ms) await released;
    await route.continue();
  });
  return release;
}

/** C has to move left before B can move down and let A out. */
export const THREE_MOVES = "...B./AA.B./...B./..CC./.....";
