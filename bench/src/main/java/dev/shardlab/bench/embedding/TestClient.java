package dev.shardlab.bench.embedding;

import dev.shardlab.bench.support.Server;

/** The requests of one small test, on a connection that stays open, as a client keeps it. */
record TestClient(Server server) {
  private static final String INDEX = "/shardlab-embedding";
  private static final String DEFINITION =
      "{\"mappings\": {\"properties\": {\"city\": {\"type\": \"keyword\"}}}}";
  private static final String SEARCH =
      "{\"aggs\": {\"cities\": {\"terms\": {\"field\": \"city\"}}}}";

  void create() {
    send("PUT", "", DEFINITION);
  }

  void indexAndSearch() {
    send("PUT", "/_doc/1?refresh=true", "{\"city\": \"Oslo\"}");
    String answer = send("POST", "/_search", SEARCH);
    if (!answer.contains("{\"key\":\"Oslo\",\"doc_count\":1}")) {
      throw new IllegalStateException(server + " gave a wrong answer: " + answer);
    }
  }

  void delete() {
    send("DELETE", "", "");
  }

  void cycle() {
    create();
    indexAndSearch();
    delete();
  }

  private String send(String method, String target, String body) {
    return server.require(method, INDEX + target, body).text();
  }
}
