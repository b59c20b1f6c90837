"""The official Python client against the server at SHARDLAB_URL."""

import os
import unittest

from elasticsearch import Elasticsearch, NotFoundError, helpers

ORDERS = [{"city": "Oslo", "price": 10}, {"city": "Oslo", "price": 30}, {"city": "Lima", "price": 5}]


class ClientTest(unittest.TestCase):
    def setUp(self):
        self.client = Elasticsearch(os.environ["SHARDLAB_URL"], http_compress=True)
        self.addCleanup(self.client.close)
        self.client.indices.create(index="orders", settings={"number_of_shards": 3})
        self.addCleanup(self.client.indices.delete, index="orders")
        helpers.bulk(self.client, ORDERS, index="orders", refresh=True)

    def test_search_gives_aggregations(self):
        cities = {"terms": {"field": "city.keyword"}, "aggs": {"price": {"avg": {"field": "price"}}}}
        found = self.client.search(index="orders", aggs={"cities": cities})
        self.assertEqual(
            [(each["key"], each["price"]["value"]) for each in found["aggregations"]["cities"]["buckets"]],
            [("Oslo", 20), ("Lima", 5)],
        )

    def test_scan_pages_through_every_document(self):
        hits = helpers.scan(self.client, index="orders", size=1)
        self.assertCountEqual([hit["_source"] for hit in hits], ORDERS)

    def test_missing_document_raises_the_clients_own_error(self):
        with self.assertRaises(NotFoundError):
            self.client.get(index="orders", id="absent")


if __name__ == "__main__":
    unittest.main()
