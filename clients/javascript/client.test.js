// The official JavaScript client against the server at SHARDLAB_URL.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Client, errors } from "@elastic/elasticsearch";

const client = new Client({ node: process.env.SHARDLAB_URL });
const orders = [
  { city: "Lima", price: 5 },
  { city: "Oslo", price: 10 },
  { city: "Oslo", price: 30 },
];

before(async () => {
  await client.indices.create({ index: "orders", settings: { number_of_shards: 3 } });
  await client.helpers.bulk({
    datasource: orders,
    onDocument: () => ({ index: { _index: "orders" } }),
    refreshOnCompletion: true,
  });
});

after(() => client.close());

test("a search gives aggregations", async () => {
  const cities = { terms: { field: "city.keyword" }, aggs: { price: { avg: { field: "price" } } } };
  const found = await client.search({ index: "orders", aggs: { cities } });
  assert.deepEqual(
    found.aggregations.cities.buckets.map((each) => [each.key, each.price.value]),
    [["Oslo", 20], ["Lima", 5]],
  );
});

test("the scroll helper pages through every document", async () => {
  const seen = [];
  for await (const order of client.helpers.scrollDocuments({ index: "orders", size: 1, sort: "price" })) {
    seen.push(order);
  }
  assert.deepEqual(seen, orders);
});

test("a missing document is the client's own error", () =>
  assert.rejects(client.get({ index: "orders", id: "absent" }), errors.ResponseError));
