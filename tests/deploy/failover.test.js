// The real HAProxy, with the shipped configuration, in front of two replicas that come and go.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "yaml";
import { startServer } from "../support/server.js";
import { checkThatLeavingStopsSearch, freePort, runDuring, until } from "./proxy.js";

const HOSTS = ["127.0.0.2", "127.0.0.3"];
const BOARD = "BB.C../...C../.AAC.D/.....D/..EEE./......";
const CLIENTS = 8;
const MOST_REQUESTS_EACH = 30_000;
const compose = parse(readFileSync("deploy/compose.yaml", "utf8"));

/** Starts HAProxy, and a name server that gives the replicas' addresses as Compose's does. */
async function startBalancer(t, replicaPort) {
  const dnsPort = await freePort();
  runDuring(t, "dnsmasq", [
    ...["--no-daemon", "--conf-file=/dev/null", "--no-resolv", "--no-hosts"],
    ...["--bind-interfaces", "--listen-address=127.0.0.1", `--port=${dnsPort}`],
    ...HOSTS.map((host) => `--host-record=unpark,${host}`),
  ]);
  const address = `127.0.0.1:${await freePort()}`;
  runDuring(t, "haproxy", ["-db", "-f", "deploy/haproxy.cfg"], {
    LISTEN_ADDRESS: address,
    DNS_ADDRESS: `127.0.0.1:${dnsPort}`,
    REPLICA_PORT: replicaPort,
  });
  return `http://${address}`;
}

async function startReplica(t, host, port) {
  const delay = compose.services.unpark.environment.UNPARK_DRAIN_DELAY_MS;
  const replica = await startServer(["--host", host, "--port", port, "--drain-delay-ms", delay]);
  t.after(() => replica.stop("SIGKILL"));
  return replica;
}

async function solvedBy(replica) {
  const metrics = await (await fetch(`${replica.url}/metrics`)).text();
  return Number(metrics.match(/^unpark_requests_total.*"\/solve".*"solved"} (\d+)/m)?.[1] ?? 0);
}

async function untilServing(replica) {
  const before = await solvedBy(replica);
  await until(`${replica.url} is serving`, async () => (await solvedBy(replica)) > before + 200);
}

async function solve(url) {
  const response = await fetch(`${url}/solve`, { method: "POST", body: BOARD });
  return `${response.status} ${await response.text()}`;
}

/** Posts until the returned function is called, which gives a count of each distinct outcome. */
function startLoad(t, url) {
  const outcomes = new Map();
  let running = true;
  const clients = Array.from({ length: CLIENTS }, async () => {
    for (let sent = 0; running && !t.signal.aborted && sent < MOST_REQUESTS_EACH; sent++) {
      const outcome = await solve(url).catch((error) => String(error.cause));
      outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
      await sleep(1);
    }
  });
  return async () => {
    running = false;
    await Promise.all(clients);
    return outcomes;
  };
}

test("no request fails while each replica restarts and one is killed", async (t) => {
  const port = String(await freePort());
  const replicas = await Promise.all(HOSTS.map((host) => startReplica(t, host, port)));
  const url = await startBalancer(t, port);
  const answer = await solve(replicas[0].url);
  assert.match(answer, /^200 .*"solved"/);
  await until("HAProxy is ready", async () => (await solve(url)) === answer);

  const stopLoad = startLoad(t, url);
  for (const replica of replicas) await untilServing(replica);
  for (const [index, host] of HOSTS.entries()) {
    assert.equal(await replicas[index].stop(), 0);
    replicas[index] = await startReplica(t, host, port);
    await untilServing(replicas[index]);
  }
  await replicas[0].stop("SIGKILL");
  await untilServing(replicas[1]);

  const outcomes = await stopLoad();
  assert.deepEqual([...outcomes.keys()], [answer]);
  t.diagnostic(`${outcomes.get(answer)} requests`);
});

test("a client that leaves HAProxy stops its search", async (t) => {
  const port = String(await freePort());
  const replica = await startReplica(t, HOSTS[0], port);
  const url = await startBalancer(t, port);
  await until("HAProxy is ready", async () => (await solve(url)).startsWith("200"));
  await checkThatLeavingStopsSearch(url, replica);
});

test("HAProxy hides the metrics, and with no replica refuses as one would", async (t) => {
  const url = await startBalancer(t, await freePort());
  await until("HAProxy listens", () => fetch(url));
  for (const path of ["/metrics", "/%6detrics", "/metrics%00%", "/%6detrics%00%"])
    assert.equal((await fetch(url + path)).status, 404);

  const refusal = await fetch(`${url}/solve`, { method: "POST", body: BOARD });
  assert.equal(refusal.status, 503);
  assert.equal(refusal.headers.get("Retry-After"), "1");
  assert.equal(refusal.headers.get("Access-Control-Allow-Origin"), "*");
  assert.equal((await refusal.json()).code, "overloaded");
});
