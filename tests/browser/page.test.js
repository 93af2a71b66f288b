import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { test } from "node:test";
import axe from "axe-core";
import {
  follow,
  holdSearches,
  PHONE,
  press,
  runCurl,
  server,
  shows,
  THREE_MOVES,
  type,
  visit,
  visitLot,
} from "./visit.js";

async function listen(t, handler) {
  const other = createServer(handler).listen(0, "127.0.0.1");
  await once(other, "listening");
  t.after(() => other.close().closeAllConnections());
  return `http://127.0.0.1:${other.address().port}`;
}

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`),
    [],
  );
}

test("an id full of markup and quotes stays text, on the page and in the shell", async (t) => {
  const id = `<img src=x onerror="alert(1)">'; echo $(echo oops) \`echo\` \\ &amp;`;
  const page = await visitLot(
    t,
    JSON.stringify({
      board: [
        [id, id, 0],
        [0, 0, 0],
      ],
      target: id,
    }),
  );
  await press(page, "Solve");
  await shows(page, "#moves li", /<img src/);
  assert.equal(await page.locator("#board .car title").textContent(), id);
  assert.equal(await page.locator("main img").count(), 0);
  const reply = await runCurl(page);
  assert.equal(JSON.parse(reply).actions[0].car, id);
  assert.equal(await page.locator("#reply").textContent(), reply);
});

test("a page on another origin can call the API and read its headers", async (t) => {
  const page = await visit(t, await listen(t, (_, response) => response.end("A game")));
  const seen = await page.evaluate(
    async ([url, board]) => {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(url, {
        method: "POST",
        headers,
        body: JSON.stringify({ board }),
      });
      return { timing: response.headers.get("Server-Timing"), ...(await response.json()) };
    },
    [`${server.url}/solve`, THREE_MOVES],
  );
  assert.equal(seen.moves, 3);
  assert.match(seen.timing, /solve;dur=/);
});

test("the page works under a path prefix, and asks for nothing outside it", async (t) => {
  const strays = [];
  const proxy = await listen(t, (incoming, outgoing) => {
    if (!incoming.url.startsWith("/games/")) strays.push(incoming.url);
    const { method, headers } = incoming;
    const upstream = request(server.url + incoming.url.replace("/games", ""), { method, headers });
    upstream.on("response", (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(upstream.on("error", () => outgoing.destroy()));
  });
  const page = await visit(t, `${proxy}/games/`);
  await page.getByRole("slider", { name: "Target car" }).waitFor();
  await press(page, "Solve");
  await shows(page, "#message", /Solved in/);
  await page.getByRole("link", { name: "API reference" }).click();
  await page.getByRole("heading", { name: "post /garage/batch" }).waitFor();
  assert.deepEqual(strays, []);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`axe finds no fault in any view: ${colorScheme}, ${width} wide`, async (t) => {
    const page = await visitLot(t, THREE_MOVES, { colorScheme, viewport: { width, height: 800 } });
    await press(page, "Solve");
    await page.locator("#board.solved").waitFor();
    await assertAccessible(page);
    await press(page, "Draw");
    await assertAccessible(page);
    for (const name of ["Examples", "Generate", "Paste", "Save picture"]) {
      await press(page, name);
      await page.getByRole("dialog").waitFor();
      await assertAccessible(page);
      await press(page, "Close");
    }
    await page.getByRole("link", { name: "Garage" }).click();
    await shows(page, "#message", /Drive B out/);
    await assertAccessible(page);
    await press(page, "Draw");
    await page.getByLabel("Task").selectOption("rearrange");
    await assertAccessible(page);
    await page.getByRole("link", { name: "API reference" }).click();
    await page.getByRole("heading", { name: "Overview" }).waitFor();
    await assertAccessible(page);
  });
}

for (const [width, height] of [
  [375, 553],
  [667, 331],
]) {
  test(`the board, the message and the controls fit on a phone of ${width} by ${height}`, async (t) => {
    const page = await visitLot(t, THREE_MOVES, { ...PHONE, viewport: { width, height } });
    const assertOnScreen = async (...selectors) => {
      for (const selector of selectors) {
        const box = await page.locator(selector).boundingBox();
        const fits = box.y >= 0 && box.y + box.height <= height && box.x + box.width <= width;
        assert.ok(fits, `${selector} is at ${JSON.stringify(box)}`);
      }
    };
    await holdSearches(page, "solve");
    await press(page, "Solve");
    await shows(page, "#offer", "Cancel");
    await assertOnScreen("#board", "#status", "#offer", "#undo", "#toggle");
    await press(page, "Draw");
    await assertOnScreen("#canvas", "#status", "#undo", "#lot-tools");
    await follow(page, "Garage");
    await shows(page, "#message", /Drive B out/);
    await assertOnScreen("#initial-scene", "#status", "#undo", "#speed");
  });
}

for (const tab of ["Lot", "Garage"]) {
  test(`every example of the ${tab} tab takes the moves that its caption says`, async (t) => {
    const page = await visit(t, `/#${tab.toLowerCase()}`);
    await shows(page, "#optimum", /\d/);
    const examples = page.locator("#examples[open] #example-list button");
    let [index, count] = [0, 1];
    for (; index < count; index++) {
      await press(page, "Examples");
      const caption = await examples.nth(index).locator("small").textContent();
      count = await examples.count();
      await examples.nth(index).click();
      await press(page, "Solve");
      await shows(page, "#message", new RegExp(`Solved in ${caption}No solution is shorter`));
    }
    assert.ok(index > 1);
  });

  test(`the ${tab} tab saves its picture, still or animated`, async (t) => {
    const page = await visit(t, `/#${tab.toLowerCase()}`);
    await shows(page, "#optimum", /\d/);
    await press(page, "Solve");
    await shows(page, "#message", /Solved in/);
    for (const [choice, isAnimated] of [
      ["This position", false],
      ["All the moves, animated", true],
    ]) {
      await press(page, "Save picture");
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, choice)]);
      const picture = readFileSync(await download.path(), "utf8");
      assert.equal(download.suggestedFilename(), `unpark-${tab.toLowerCase()}.svg`);
      assert.match(picture, /<svg /);
      assert.equal(/<animate|@keyframes/.test(picture), isAnimated);
    }
  });
}

test("the reference's examples can be copied by keyboard, and run", async (t) => {
  const page = await visit(t, "/playground/reference.html");
  await page.locator('[id="post/solve"] summary').first().focus();
  await type(page, "Tab", "Tab", "Enter");
  await shows(page, "#announcer", "Copied");
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const reply = execFileSync("sh", ["-c", command], { stdio: "pipe" });
  assert.equal(JSON.parse(reply).status, "solved");
});
