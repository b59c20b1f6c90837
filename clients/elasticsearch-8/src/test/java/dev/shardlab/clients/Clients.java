package dev.shardlab.clients;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.json.jackson.JacksonJsonpMapper;
import co.elastic.clients.transport.rest_client.RestClientTransport;
import org.apache.http.HttpHost;
import org.elasticsearch.client.RestClient;

/** How version 8 connects. */
final class Clients {
  private Clients() {}

  static ElasticsearchClient connect(String url) {
    RestClient http = RestClient.builder(HttpHost.create(url)).build();
    return new ElasticsearchClient(new RestClientTransport(http, new JacksonJsonpMapper()));
  }
}
