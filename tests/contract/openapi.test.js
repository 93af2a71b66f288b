// The examples of the OpenAPI file are real, and real replies of every kind fit its schemas.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { startServer } from "../support/server.js";
import { assertValid, call, linesOf, resolved, spec } from "./openapi.js";

const BOARD = "..B./AAB./.CC./....";
const STUCK = "..../AA#./....";
const GARAGE = { initial: ["van", 7, null], final: [null, "van", 7] };
const GARAGE_FORMS = [
  GARAGE,
  { initial: "1 2 3 / 0 4 5", states: false },
  { initial: [1, 2, 0], final: ["*", "*", 2], lanes: [[1, 2]], method: "bfs", id: 7 },
  { initial: [["a", "b", 0]], retrieve: ["b", "a"], exits: [[0, 2]], drive: true },
];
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
  { board: "car,row,col,length,orientation\nX,3,1,2,H", origin: 1 },
  { cars: [CAR], rows: 4, cols: 5, walls: [[0, 0]], target: 1, exit: "right" },
  {
    state: [
      ["*", [25, 26]],
      ["B", [20, 28]],
    ],
  },
];
const EVERY_WISH = {
  moves: [4, 6],
  cars: [4, 6],
  lengths: [2],
  exit: "up",
  target_line: 3,
  metric: "steps",
};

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
const batches = posts.filter((path) => path.endsWith("/batch"));
const singles = posts.filter((path) => !batches.includes(path));
const examplesOf = ({ content = {} }) =>
  Object.values(content).flatMap(({ examples = {} }) => Object.entries(examples));

async function serverFor(t, ...flags) {
  const server = await startServer(flags);
  t.after(() => server.stop("SIGKILL"));
  return server;
}

// Another release may make another puzzle from a seed, so any real puzzle will do as an example.
async function assertRealPuzzles(server, shown, made) {
  const outline = (puzzle) => [Object.keys(puzzle), puzzle.status, puzzle.seed, puzzle.moves];
  assert.deepEqual(shown.map(outline), made.map(outline));
  for (const { board, target, exit, actions, moves, fingerprint } of shown) {
    const verdict = (await call(server, "/check", { board, target, exit, actions })).value;
    assert.deepEqual([verdict.solved, verdict.optimal_moves], [true, moves]);
    const analysis = (await call(server, "/analyze", { board, target, exit })).value;
    assert.equal(analysis.fingerprint, fingerprint);
  }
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
        const { value, lines, examples } = await call(server, path, request.value);
        const shown = examples[name].value;
        if (!path.startsWith("/generate")) assert.deepEqual(value, shown);
        else await assertRealPuzzles(server, lines ? linesOf(shown) : [shown], lines ?? [value]);
      });
  }
});

test("an endpoint takes just the fields that its schema and its parameters name", async (t) => {
  const server = await serverFor(t);
  const fieldsOf = (schema) =>
    resolved(schema).oneOf?.flatMap(fieldsOf) ?? Object.keys(resolved(schema).properties);
  const described = singles.map((path) => {
    const { requestBody, parameters } = spec.paths[path].post;
    const fields = fieldsOf(requestBody.content["application/json"].schema);
    return { path, fields: [...fields, ...parameters.map((each) => resolved(each).name)] };
  });
  for (const field of new Set(described.flatMap(({ fields }) => fields)))
    for (const { path, fields } of described) {
      const { code } = (await call(server, path, { [field]: {} })).value;
      assert.equal(code !== "unknown_field", fields.includes(field), `${field} at ${path}`);
    }
});

test("answers of each status, in JSON and as text", async (t) => {
  const server = await serverFor(t);
  const cases = [
    ...["/solve", "/hint", "/analyze"].flatMap((path) => [
      ...BOARD_FORMS.map((body) => [path, body, "solved"]),
      [path, STUCK, "unsolvable"],
    ]),
    ...["/garage", "/hint"].flatMap((path) => [
      ...GARAGE_FORMS.map((body) => [path, body, "solved"]),
      [path, { initial: [1, 2], final: [2, 1] }, "unsolvable"],
      [path, ENDLESS_GARAGE, "limit_reached"],
    ]),
    ...[...BOARD_FORMS, ...GARAGE_FORMS].flatMap((body) => [
      ["/parse", body],
      ["/check", { ...body, actions: [], optimum: false }],
      ["/picture", { ...body, solve: true }],
    ]),
    ["/check", { board: STUCK, actions: "A+2" }],
    ["/check", { ...GARAGE, actions: [{ from: 0, to: 1 }] }],
    ["/check?retrieve=a,b&exits=0,2&drive=true&actions=0 -> out", "a b 0"],
    [`/picture?board=${BOARD}&goal=1,3&actions=C left 1`],
    ["/picture?initial=1,2,0&final=0,1,2&solve=true"],
    ["/analyze", ENDLESS_LOT, "limit_reached"],
    ["/generate", { moves: 4, rows: 5, cols: 5, walls: 1, seed: 2 ** 40 }, "solved"],
    ["/generate", EVERY_WISH, "solved"],
    ["/generate", { moves: 500, time_limit_ms: 100 }, "limit_reached"],
  ];
  for (const [path, body, status] of cases) {
    const reply = await call(server, path, body);
    assert.deepEqual([path, body, reply.status, reply.value.status], [path, body, 200, status]);
    await call(server, path, body, { Accept: "text/plain" });
  }
});

test("what a reply gives can be played back: its actions, its states and its hints", async (t) => {
  const server = await serverFor(t);
  for (const [path, forms] of Object.entries({ "/solve": BOARD_FORMS, "/garage": GARAGE_FORMS }))
    for (const form of forms) {
      const body = { ...form, states: true };
      const { actions, states } = (await call(server, path, body)).value;
      const { hints } = (await call(server, "/hint", body)).value;
      for (const answer of [actions, states, hints.slice(0, 1)]) {
        const { value } = await call(server, "/check", { ...body, actions: answer });
        assert.equal(value.legal, true, JSON.stringify([body, answer, value]));
      }
    }
});

test("a reply that would be huge says what it omits", async (t) => {
  const server = await serverFor(t);
  const cars = Array.from({ length: 70000 }, (_, car) => String(car).padStart(220, "n"));
  const body = { initial: [0, ...cars], final: [...cars, 0] };
  const roomy = await serverFor(t, "--max-body-mib=64");
  assert.equal((await call(server, "/garage", body)).status, 413);
  const { value } = await call(roomy, "/garage", body);
  assert.deepEqual([value.actions_omitted, value.states_omitted], [true, true]);
});

test("lines of a batch, good and bad, and of a pack that runs out", async (t) => {
  const server = await serverFor(t);
  const boards = [{ board: BOARD }, { board: STUCK }];
  const garages = [GARAGE, ENDLESS_GARAGE];
  const cases = {
    "/solve/batch": [boards, "solved", "unsolvable"],
    "/garage/batch": [garages, "solved", "limit_reached"],
    "/check/batch": [[boards[0], GARAGE].map((body) => ({ ...body, actions: [] })), true, true],
    "/hint/batch": [[boards[1], GARAGE], "unsolvable", "solved"],
    "/analyze/batch": [[boards[0], ENDLESS_LOT], "solved", "limit_reached"],
  };
  for (const path of batches) {
    const [requests, ...expected] = cases[path];
    const body = [...requests, { id: 3 }].map((line) => JSON.stringify(line)).join("\n");
    const { lines } = await call(server, path, body);
    const outcomes = lines.map((line) => line.status ?? line.legal);
    assert.deepEqual(outcomes, [...expected, "error"]);
  }
  const { lines } = await call(server, "/generate/pack", { moves: 1, count: 9, rows: 3, cols: 3 });
  assert.equal(lines.at(-1).limit, "distinct");
});

test("a hard request is refused while the heavy lane is full", async (t) => {
  const server = await serverFor(t, "--workers=1", "--heavy-queue=0");
  const hard = { time_limit_ms: 60000 };
  const garage = { ...ENDLESS_GARAGE, ...hard };
  call(server, "/garage", garage).catch(() => "the server is killed first");
  const isBusy = /^unpark_busy_threads\{lane="heavy"\} 1/m;
  while (!isBusy.test((await call(server, "/metrics")).value)) await setTimeout(10);
  const requests = {
    "/garage": garage,
    "/hint": garage,
    "/check": { ...garage, actions: [] },
    "/picture": { ...garage, solve: true },
    "/generate": { moves: 500, ...hard },
  };
  await Promise.all(
    Object.entries(requests).map(async ([path, body]) => {
      const { value } = await call(server, path, body);
      assert.deepEqual([path, value.code], [path, "overloaded"]);
    }),
  );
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
    await expect(413, small, path, "A".repeat(2 ** 23));
    await expect(422, server, `${path}?time_limit_ms=0`, BOARD);
    await expect(431, server, path, BOARD, { "X-Padding": "a".repeat(30 * 1024) });
  }
  for (const path of singles) {
    await expect(400, server, path, "{");
    await expect(422, server, path, { colour: "red" });
    await call(server, path, "{", { Accept: "text/plain" });
  }
  await expect(400, server, "/picture");
  await expect(422, server, "/picture?board=AA.&actions=A-1");
  await expect(422, server, "/parse", "AA./.B/...");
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
  // The one has a test of its own, and no request can cause the other.
  assert.deepEqual(
    new Set([...problems.map(({ code }) => code), "overloaded", "solver_fault"]),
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

test("the schemas keep to what generators of clients can read", () => {
  JSON.stringify(spec, (key, value) => {
    if (value?.type === "array") assert.ok(value.items, `${key} has no items`);
    // They disagree on how to write an array in a query.
    if (value?.in === "query") assert.notEqual(resolved(value.schema).type, "array", value.name);
    return value;
  });
  for (const path of posts) {
    const { content } = spec.paths[path].post.requestBody;
    assert.ok(content["application/json"] ?? content["application/octet-stream"], path);
  }
});

test("a field that the schema does not describe is noticed", () => {
  const reply = { status: "unsolvable", reason: "", target: "A" };
  assertValid(spec.components.schemas.SolveReply, reply);
  assert.throws(() => assertValid(spec.components.schemas.SolveReply, { ...reply, extra: 1 }));
});
