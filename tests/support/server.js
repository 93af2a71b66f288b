// Runs the built server, which the variable UNPARK names, for the tests written in JavaScript.
import { spawn } from "node:child_process";
import { once } from "node:events";

/**
 * Starts a server, on a free port unless the flags name one, and waits until it listens.
 * `stop` resolves to its exit status.
 * @param {string[]} flags
 */
export async function startServer(flags = []) {
  const child = spawn(process.env.UNPARK ?? "unpark", flags, {
    env: { UNPARK_PORT: "0", ...process.env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exit = once(child, "exit");
  let output = "";
  const url = await new Promise((resolve, reject) => {
    const read = (/** @type {Buffer} */ text) => {
      output += text;
      const found = output.match(/http:\/\/[\d.]+:\d+(?=\D)/);
      if (!found) return;
      for (const stream of [child.stdout, child.stderr]) stream.off("data", read).resume();
      resolve(found[0]);
    };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", read);
    exit.then(() => reject(new Error(`unpark did not start: ${output}`)), reject);
  });
  return {
    url,
    /** @param {NodeJS.Signals} signal */
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      const [status] = await exit;
      return status;
    },
  };
}
