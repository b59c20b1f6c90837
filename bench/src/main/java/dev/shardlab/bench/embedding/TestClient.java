package dev.shardlab.bench.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;

/** The requests of one small test, over HTTP. */
record TestClient(URI url) {
  private static final String INDEX = "/shardlab-embedding";
  private static final String DEFINITION =
      "{\"mappings\": {\"properties\": {\"city\": {\"type\": \"keyword\"}}}}";
  private static final String SEARCH =
      "{\"aggs\": {\"cities\": {\"terms\": {\"field\": \"city\"}}}}";

  void create() throws IOException {
    send("PUT", "", DEFINITION);
  }

  void indexAndSearch() throws IOException {
    send("PUT", "/_doc/1?refresh=true", "{\"city\": \"Oslo\"}");
    String answer = send("POST", "/_search", SEARCH);
    if (!answer.contains("{\"key\":\"Oslo\",\"doc_count\":1}")) {
      throw new IllegalStateException(url + " gave a wrong answer: " + answer);
    }
  }

  void delete() throws IOException {
    send("DELETE", "", "");
  }

  void cycle() throws IOException {
    create();
    indexAndSearch();
    delete();
  }

  private String send(String method, String target, String body) throws IOException {
    var connection = (HttpURLConnection) url.resolve(INDEX + target).toURL().openConnection();
    connection.setRequestMethod(method);
    if (!body.isEmpty()) {
      connection.setRequestProperty("Content-Type", "application/json");
      connection.setDoOutput(true);
      connection.getOutputStream().write(body.getBytes(UTF_8));
    }
    try (InputStream answer = connection.getInputStream()) {
      return new String(answer.readAllBytes(), UTF_8);
    }
  }
}
