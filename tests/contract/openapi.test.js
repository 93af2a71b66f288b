// The examples of the OpenAPI file are real, and real replies of every kind fit its schemas.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../support/server.js";
import { assertValid, call, resolved, spec } from "./openapi.js";

const BOARD = "..B./AAB./.CC./....";
const STUCK = "..../AA#./....";
const GARAGE = { initial: ["van", 7, null], final: [null, "van", 7] };
const CAR = { id: 1, row: 2, col: 0, length: 2, orientation: "h" };
const BOARD_FORMS = [
  { board: BOARD, id: "first", metric: "steps" },
  { board: BOARD.split("/"), states: false },
  {
    board: [
      [1, 1, 0],
      [0, null, "#"],
    ],
    target: 1,
    goal: [0, 2],
    id: 2,
  },
  { cars: [CAR], rows: 4, cols: 5, walls: [[0, 0]], target: 1, exit: "right" },
  {
    state: [
      ["*", [25, 26]],
      ["B", [20, 28]],
    ],
  },
];

// A sliding puzzle of 48 tiles, and a lot where 26 cars roam freely: too much to search.
const spots = Array.from({ length: 49 }, (_, spot) => spot);
const ENDLESS_GARAGE = {
  initial: spots,
  final: spots.map((spot) => (spot * 4) % 49),
  lanes: spots
    .flatMap((spot) => [
      [spot, spot + 1],
      [spot, spot + 7],
    ])
    .filter(([from, to]) => to < 49 && (to - from === 7 || to % 7)),
  time_limit_ms: 20,
};
const ENDLESS_LOT = {
  board: [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((id) => (id + id).padEnd(32, ".")),
  target: "A",
  time_limit_ms: 20,
};

const posts = Object.keys(spec.paths).filter((path) => spec.paths[path].post);
const singles = posts.filter((path) => !path.endsWith("/batch"));
const examplesOf = ({ content = {} }) =>
  Object.values(content).flatMap(({ examples = {} }) => Object.entries(examples));

async function serverFor(t, ...flags) {
  const server = await startServer(flags);
  t.after(() => server.stop("SIGKILL"));
  return server;
}

test("each request example gets the response example of its name", async (t) => {
  const server = await serverFor(t);
  for (const path of posts) {
    const { requestBody, responses } = spec.paths[path].post;
    const requests = examplesOf(requestBody);
    const replies = Object.values(responses).map(resolved).flatMap(examplesOf);
    assert.deepEqual(replies.map(([name]) => name).sort(), requests.map(([name]) => name).sort());
    for (const [name, request] of requests)
      await t.test(`${path} ${name}`, async () => {
        const { value, examples } = await call(server, path, request.value);
        assert.deepEqual(value, examples[name].value);
      });
  }
});

test("answers of each status, in JSON and as text", async (t) => {
  const server = await serverFor(t);
  const cases = [
    ...["/solve", "/hint", "/analyze"].flatMap((path) => [
      ...BOARD_FORMS.map((body) => [path, body, "solved"]),
      [path, STUCK, "unsolvable"],
    ]),
    ...BOARD_FORMS.map((body) => ["/parse", body]),
    ...BOARD_FORMS.map((body) => ["/check", { ...body, actions: [] }]),
    ["/check", { board: STUCK, actions: "A+2" }],
    ["/check", { ...GARAGE, actions: [{ from: 0, to: 1 }] }],
    ["/analyze", ENDLESS_LOT, "limit_reached"],
    ["/garage", GARAGE, "solved"],
    ["/garage", { initial: [1, 2], final: [2, 1] }, "unsolvable"],
    ["/garage", ENDLESS_GARAGE, "limit_reached"],
    ["/generate", { moves: 4, rows: 5, cols: 5, walls: 1 }, "solved"],
    ["/generate", { moves: 500, time_limit_ms: 100 }, "limit_reached"],
  ];
  for (const [path, body, status] of cases) {
    const reply = await call(server, path, body);
    assert.deepEqual([path, reply.status, reply.value.status], [path, 200, status]);
    await call(server, path, body, { Accept: "text/plain" });
  }
});

test("lines of a batch, good and bad", async (t) => {
  const server = await serverFor(t);
  const statuses = async (path, ...requests) => {
    const { lines } = await call(
      server,
      path,
      requests.map((line) => JSON.stringify(line)).join("\n"),
    );
    return lines.map((line) => line.status);
  };
  assert.deepEqual(await statuses("/solve/batch", { board: BOARD }, { board: STUCK }, { id: 3 }), [
    "solved",
    "unsolvable",
    "error",
  ]);
  assert.deepEqual(await statuses("/garage/batch", GARAGE, ENDLESS_GARAGE, {}), [
    "solved",
    "limit_reached",
    "error",
  ]);
});

test("a problem of each code, and each refusal at each endpoint", async (t) => {
  const server = await serverFor(t, "--max-body-mib=1", "--max-batch-mib=1");
  const small = await serverFor(t, "--memory-mib=32", "--max-body-mib=32");
  const { Problem } = spec.components.schemas;
  const problems = [];
  const expect = async (status, ...request) => {
    const reply = await call(...request);
    assert.equal(reply.status, status, request[1]);
    problems.push(reply.value);
  };
  for (const path of posts) {
    await expect(400, server, path, "");
    await expect(413, server, path, " ".repeat(2 ** 20 + 1));
    await expect(503, small, path, "A".repeat(2 ** 25));
  }
  for (const path of singles) {
    await expect(400, server, path, "{");
    await expect(422, server, path, { colour: "red" });
    await call(server, path, "{", { Accept: "text/plain" });
  }
  await expect(400, server, "/solve", new Blob([Uint8Array.of(0xff)]));
  await expect(422, server, "/garage", { initial: [1, 0], final: [2, 0] });
  for (const body of [
    { board: 5 },
    "AAB/.BB/...",
    "BB./...",
    "AA./XX./.../.../...",
    { board: BOARD, exit: "up" },
    { board: ["AA".padEnd(99, ".")] },
  ])
    await expect(422, server, "/solve", body);
  for (const path of ["/nowhere", "/solve"])
    problems.push(await (await fetch(server.url + path)).json());

  for (const problem of problems) assertValid(Problem, problem);
  assert.deepEqual(
    new Set(problems.map(({ code }) => code)),
    new Set(Problem.properties.code.enum),
  );
});

test("the pages, unchanged and while draining too", async (t) => {
  const server = await serverFor(t, "--drain-delay-ms=60000");
  for (const path of Object.keys(spec.paths).filter((name) => !posts.includes(name))) {
    const { status, headers } = await call(server, path);
    assert.equal(status, 200);
    if (spec.paths[path].get.responses[304])
      assert.equal(
        (await call(server, path, undefined, { "If-None-Match": headers.get("ETag") })).status,
        304,
      );
  }
  server.stop();
  let reply;
  for (let tries = 0; tries < 1000 && reply?.status !== 503; tries++)
    reply = await call(server, "/readyz");
  assert.equal(reply.status, 503);
});

test("a field that the schema does not describe is noticed", () => {
  const reply = { status: "unsolvable", reason: "", target: "A" };
  assertValid(spec.components.schemas.SolveReply, reply);
  assert.throws(() => assertValid(spec.components.schemas.SolveReply, { ...reply, extra: 1 }));
});
