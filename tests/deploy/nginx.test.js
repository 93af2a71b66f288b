// The real nginx with a plain proxy_pass, which speaks HTTP/1.0 to the server.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { startServer } from "../support/server.js";
import { checkThatLeavingStopsSearch, freePort, runDuring, until } from "./proxy.js";

// Each reply repeats its id, so together they are more than the sockets on the way can hold.
const LINES = 25_000;
const BATCH = `${JSON.stringify({ board: "AAB/..B/...", id: "x".repeat(1000) })}\n`.repeat(LINES);

async function startBehindNginx(t) {
  const server = await startServer(["--drain-grace-ms", "0"]);
  t.after(() => server.stop("SIGKILL"));
  const folder = mkdtempSync(join(tmpdir(), "unpark-nginx-"));
  const address = `127.0.0.1:${await freePort()}`;
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid pid; error_log stderr emerg; events {}
     http {
       access_log off; client_max_body_size 32m;
       ${temporary.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
       server { listen ${address}; location / { proxy_pass ${server.url}; } }
     }`,
  );
  runDuring(t, "nginx", ["-p", folder, "-e", "stderr", "-c", "nginx.conf"]);
  t.after(() => rmSync(folder, { recursive: true }));
  await until("nginx listens", () => fetch(`http://${address}/healthz`));
  return { server, url: `http://${address}` };
}

const postBatch = (url) => fetch(`${url}/solve/batch`, { method: "POST", body: BATCH });

test("a whole batch ends cleanly, with a line for each board and no other", async (t) => {
  const { url } = await startBehindNginx(t);
  const text = await (await postBatch(url)).text();
  assert.equal(text.split("\n").length - 1, LINES);
});

for (const signal of ["SIGTERM", "SIGKILL"])
  test(`a batch that ${signal} cuts short is an error to its client`, async (t) => {
    const { server, url } = await startBehindNginx(t);
    const response = await postBatch(url);
    assert.equal(response.status, 200);
    await server.stop(signal);
    await assert.rejects(response.text());
  });

test("a client that leaves nginx stops its search", async (t) => {
  const { server, url } = await startBehindNginx(t);
  await checkThatLeavingStopsSearch(url, server);
});
