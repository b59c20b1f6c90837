// The Node helper, beyond what its example shows.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startShardlab } from "./shardlab.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("the docs show the example that runs", () => {
  assert.ok(read("../../docs/python-and-node.md").includes(read("example.test.js")));
});

test("a server that cannot start says so", async () => {
  await assert.rejects(startShardlab({ engine: "no-such-engine" }), /ended with status 2/);
  await assert.rejects(startShardlab({ command: "./no-such-file" }), /ENOENT/);
});
