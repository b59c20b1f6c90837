package dev.shardlab.clients;

import co.elastic.clients.elasticsearch.ElasticsearchClient;

/** How version 9 connects. */
final class Clients {
  private Clients() {}

  static ElasticsearchClient connect(String url) {
    return ElasticsearchClient.of(client -> client.host(url));
  }
}
