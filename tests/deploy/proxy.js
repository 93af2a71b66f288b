// For tests that run a real proxy in front of the server.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  listener.close();
  return port;
}

export function runDuring(t, program, flags, env = {}) {
  const child = spawn(program, flags, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "inherit"],
  });
  t.after(() => child.kill());
}

export async function until(what, holds) {
  for (let tries = 0; !(await holds().catch(() => false)); tries++) {
    assert.ok(tries < 300, `gave up waiting until ${what}`);
    await sleep(100);
  }
}

/** A sliding puzzle of 48 tiles, which no search finishes. */
const ENDLESS_GARAGE = JSON.stringify({
  initial: Array.from({ length: 49 }, (_, spot) => spot),
  final: Array.from({ length: 49 }, (_, spot) => (spot + 24) % 49),
  lanes: Array.from({ length: 49 }, (_, spot) => [
    ...(spot % 7 ? [[spot - 1, spot]] : []),
    ...(spot >= 7 ? [[spot - 7, spot]] : []),
    ...(spot === 8 ? [[0, spot]] : []),
  ]).flat(),
  time_limit_ms: 60_000,
});

/** Fails unless a client that leaves the proxy at `url` stops its search on the server. */
export async function checkThatLeavingStopsSearch(url, server) {
  const hasSearches = async (count) =>
    (await (await fetch(`${server.url}/metrics`)).text()).includes(
      `unpark_busy_threads{lane="heavy"} ${count}\n`,
    );
  const client = new AbortController();
  const request = { method: "POST", body: ENDLESS_GARAGE, signal: client.signal };
  const reply = fetch(`${url}/garage`, request);
  await until("the search runs", () => hasSearches(1));
  client.abort();
  await assert.rejects(reply);
  await until("the search stops", () => hasSearches(0));
}
