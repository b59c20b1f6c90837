package dev.shardlab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.http.HttpEndpoint;
import dev.shardlab.rest.RestApi;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;

/**
 * Runs a scenario, an audit, a measurement and a few requests over HTTP. The launcher archives the
 * classes that this loads, which makes every later start quicker.
 */
final class WarmUp {
  private static final String DEFINITION =
      "{\"mappings\": {\"properties\": {\"city\": {\"type\": \"keyword\"}}}}";
  private static final String SEARCH =
      "{\"query\": {\"match\": {\"note\": \"warm\"}}, \"aggs\": {\"a\": {\"terms\": {\"field\": \"city\"}}}}";

  private WarmUp() {}

  /** The arguments are the scenario's file, and the folder of the bundled examples. */
  public static void main(String[] arguments) throws IOException {
    try (Cluster cluster = Cluster.start(ClusterOptions.defaults());
        HttpEndpoint endpoint = HttpEndpoint.start(new RestApi(cluster), 0)) {
      String index = endpoint.url() + "/notes";
      send("PUT", index, DEFINITION);
      send("PUT", index + "/_doc/1?refresh=true", "{\"city\": \"Oslo\"}");
      send("POST", index + "/_bulk?refresh=true", "{\"index\": {}}\n{\"note\": \"warm\"}\n");
      send("POST", index + "/_search", SEARCH);
      send("DELETE", index, "");
    }
    Path scenario = Path.of(arguments[0]);
    Main.execute(Terminal.system(), "--help");
    Main.execute(
        Terminal.system(),
        "audit",
        arguments[1] + "/shop.csv",
        arguments[1] + "/shop-dashboard.ndjson");
    Main.execute(
        Terminal.system(),
        "measure",
        scenario.resolveSibling("warm-up.csv").toString(),
        "--query",
        scenario.resolveSibling("warm-up.search.json").toString(),
        "--shards=2");
    Main.main(new String[] {"run", arguments[0]});
  }

  private static void send(String method, String url, String body) throws IOException {
    var connection = (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
    connection.setRequestMethod(method);
    connection.setRequestProperty("Content-Type", "application/json");
    connection.setDoOutput(true);
    connection.getOutputStream().write(body.getBytes(UTF_8));
    connection.getInputStream().close();
  }
}
