// Calls every endpoint through a client whose types openapi-typescript made, with tsc watching.
import assert from "node:assert/strict";
import { test } from "node:test";
import createClient from "openapi-fetch";
import { startServer } from "../../support/server.js";

/** @import { paths, operations } from "../../../build/client/api.js" */
/** @typedef {import("openapi-fetch").Client<paths, `application/${string}json`>} Client */

const board = "..B./AAB./.CC./....";

/**
 * @param {Extract<keyof paths, `${string}/batch`>} path
 * @param {string} body
 * @param {RegExp} expected
 * @returns {(client: Client) => Promise<void>}
 */
const batch = (path, body, expected) => async (client) => {
  const { data } = await client.POST(path, {
    body,
    params: { query: { states: false } },
    bodySerializer: (text) => text,
    parseAs: "text",
  });
  assert.match(data ?? "", expected);
};

/**
 * The type checker refuses this table if it lacks an operation.
 * @type {Record<keyof operations, (client: Client) => Promise<void>>}
 */
const calls = {
  async solve(client) {
    const { data } = await client.POST("/solve", { body: { board, metric: "steps" } });
    assert.ok(data?.status === "solved");
    assert.equal(data.actions[0].direction, "left");
    // @ts-expect-error: the types know the metrics.
    const { error } = await client.POST("/solve", { body: { board, metric: "miles" } });
    assert.equal(error?.code, "invalid_field");
  },
  async garage(client) {
    const { data } = await client.POST("/garage", {
      body: { initial: ["van", null], final: [0, "van"] },
    });
    assert.ok(data?.status === "solved");
    assert.equal(data.actions?.[0].to, 1);
  },
  solveBatch: batch("/solve/batch", board, /"moves":3/),
  garageBatch: batch("/garage/batch", '{"initial": [1, 0], "final": [0, 1]}', /"moves":1/),
  checkBatch: batch("/check/batch", JSON.stringify({ board, actions: "B+2" }), /"legal":false/),
  hintBatch: batch("/hint/batch", board, /"moves_left":2/),
  analyzeBatch: batch("/analyze/batch", board, /"reachable":7/),
  async generatePack(client) {
    const body = { moves: [3, 4], count: 2 };
    const { data } = await client.POST("/generate/pack", { body, parseAs: "text" });
    assert.match(data ?? "", /"moves":3.*\n.*"moves":4/);
  },
  async picture(client) {
    const body = { initial: [[1, 0]], final: [[0, 1]], solve: true };
    const { data } = await client.POST("/picture", { body, parseAs: "text" });
    assert.match(data ?? "", /^<svg.*shortest/);
  },
  async getPicture(client) {
    const params = { query: { board, goal: "1,3", actions: "C-1 B+2" } };
    const { data } = await client.GET("/picture", { params, parseAs: "text" });
    assert.match(data ?? "", /^<svg.*<animate/);
  },
  async parse(client) {
    const { data } = await client.POST("/parse", { body: { board } });
    assert.ok(data && "cars" in data);
    const { cars, rows, cols, target } = data;
    assert.ok((await client.POST("/solve", { body: { cars, rows, cols, target } })).data);
  },
  async check(client) {
    const solution = (await client.POST("/solve", { body: { board } })).data;
    assert.ok(solution?.status === "solved");
    const { data } = await client.POST("/check", { body: { board, actions: solution.actions } });
    assert.equal(data?.solved, true);
  },
  async hint(client) {
    const { data } = await client.POST("/hint", { body: { board } });
    assert.equal(data?.hints[0].moves_left, 2);
  },
  async analyze(client) {
    const { data } = await client.POST("/analyze", { body: { board: "AA../...." } });
    assert.deepEqual(data?.distances, [1, 2]);
  },
  async generate(client) {
    const { data } = await client.POST("/generate", { body: { moves: 5, seed: 1 } });
    assert.ok(data?.status === "solved");
    assert.equal(data.actions.length, 5);
  },
  async health(client) {
    assert.equal((await client.GET("/healthz")).data?.status, "ok");
  },
  async readiness(client) {
    assert.equal((await client.GET("/readyz")).data?.status, "ok");
  },
  async metrics(client) {
    assert.match((await client.GET("/metrics", { parseAs: "text" })).data ?? "", /^unpark_/m);
  },
  async openapi(client) {
    assert.ok("paths" in ((await client.GET("/openapi.json")).data ?? {}));
  },
  async playground(client) {
    assert.match((await client.GET("/", { parseAs: "text" })).data ?? "", /<html/);
  },
};

test("the generated client", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const client = /** @type {Client} */ (createClient({ baseUrl: server.url }));
  for (const [name, call] of Object.entries(calls)) await t.test(name, () => call(client));
});
