import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { Client } from "@elastic/elasticsearch";
import { startShardlab } from "./shardlab.js";

const shardlab = await startShardlab({ engine: "es8" });
const client = new Client({ node: shardlab.url });
await client.index({ index: "orders", id: "1", document: { city: "Oslo" } });
await shardlab.save("loaded");

afterEach(() => shardlab.restore("loaded"));
after(() => shardlab.stop());

for (const city of ["Lima", "Pune"]) {
  test(`${city} joins the one order`, async () => {
    await client.index({ index: "orders", document: { city }, refresh: true });
    assert.equal((await client.count({ index: "orders" })).count, 2);
  });
}
