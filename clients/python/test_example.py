import pytest
from elasticsearch import Elasticsearch


@pytest.fixture(scope="session")
def client(shardlab_server):
    with Elasticsearch(shardlab_server.url) as client:
        client.index(index="orders", id="1", document={"city": "Oslo"})
        yield client


@pytest.mark.parametrize("city", ["Lima", "Pune"])
def test_each_starts_with_one_order(client, shardlab, city):
    client.index(index="orders", document={"city": city}, refresh=True)
    assert client.count(index="orders")["count"] == 2
