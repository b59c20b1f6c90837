// Runs Shardlab for a Node test suite, with any test runner. Copy this file into your project.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Starts a `shardlab serve` of its own, on a free port of 127.0.0.1. */
export async function startShardlab({ engine = "es7", command = process.env.SHARDLAB ?? "shardlab" } = {}) {
  const options = ["serve", "--port", "0", "--engine", engine, "--format", "json"];
  // A test run is over before the JVM's optimising compiler has repaid its time.
  const java = `-XX:TieredStopAtLevel=1 ${process.env.SHARDLAB_JAVA_OPTIONS ?? ""}`;
  const env = { ...process.env, SHARDLAB_JAVA_OPTIONS: java };
  const server = spawn(command, options, { env, stdio: ["ignore", "pipe", "inherit"] });
  const kill = () => server.kill();
  process.once("exit", kill);
  const ended = once(server, "close").finally(() => process.off("exit", kill));
  const [greeting] = await Promise.race([
    once(createInterface(server.stdout), "line"),
    ended.then(([status]) => Promise.reject(new Error(`shardlab serve ended with status ${status}`))),
  ]);
  const { url } = JSON.parse(greeting);

  async function send(method, name, action) {
    const response = await fetch(`${url}/_shardlab/checkpoint/${encodeURIComponent(name)}${action}`, { method });
    const answer = await response.json();
    if (!response.ok) {
      throw new Error(answer.error.reason);
    }
  }

  return {
    url,
    /** Saves all that the cluster holds, after a refresh. */
    save: (name) => send("PUT", name, ""),
    /** Returns to what was saved under this name. */
    restore: (name) => send("POST", name, "/_restore"),
    async stop() {
      kill();
      await ended;
    },
  };
}
