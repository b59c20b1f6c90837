package dev.shardlab.bench.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.bench.http.Http;
import java.net.URI;

/** The requests of one small test, over HTTP. */
record TestClient(URI url) {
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
      throw new IllegalStateException(url + " gave a wrong answer: " + answer);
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
    return new String(Http.demand(url, method, INDEX + target, body.getBytes(UTF_8)), UTF_8);
  }
}
