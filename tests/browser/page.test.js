import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { test } from "node:test";
import axe from "axe-core";
import { press, server, shows, THREE_MOVES, visit, visitLot } from "./visit.js";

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
  await shows(page, "#moves li", /<img src=/);
  assert.equal(await page.locator("#board .car title").textContent(), id);
  assert.equal(await page.locator("main img").count(), 0);
  await press(page, "Copy as curl");
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const reply = execFileSync("sh", ["-c", command], { stdio: "pipe" }).toString();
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
    for (const name of ["Examples", "Generate", "Paste"]) {
      await press(page, name);
      await page.getByRole("dialog").waitFor();
      await assertAccessible(page);
      await press(page, "Close");
    }
    await page.getByRole("link", { name: "Garage" }).click();
    await shows(page, "#message", /Turn the start/);
    await assertAccessible(page);
    await page.getByRole("link", { name: "API reference" }).click();
    await page.getByRole("heading", { name: "Overview" }).waitFor();
    await assertAccessible(page);
  });
}
