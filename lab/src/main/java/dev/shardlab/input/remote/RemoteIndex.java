package dev.shardlab.input.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.json.Json;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** An index of a real cluster. Every request that Shardlab ever sends there is in this file. */
public final class RemoteIndex {
  private static final String KEEP_ALIVE = "2m";
  private static final int OLDEST_ELASTICSEARCH = 7;
  private static final int MOST_LISTED = 5;

  /** OpenSearch sets it in its version ids, to keep them apart from Elasticsearch's. */
  private static final int OPENSEARCH_BIT = 1 << 27;

  private static final int IDS_PER_MAJOR = 1_000_000;

  private final IndexUrl url;
  private final Connection connection;

  public RemoteIndex(IndexUrl url, Map<String, String> environment) {
    this.url = url;
    this.connection = new Connection(url, environment);
  }

  public String name() {
    return url.toString();
  }

  /**
   * The engine that is most like the cluster. Not every user may ask a cluster for its version, but
   * each index says which one made it.
   */
  public Engine engine() {
    Connection.Reply root = connection.send("GET", "/", null);
    JsonNode version = root.body().path("version");
    String number = version.path("number").asText();
    if (root.isOk() && number.matches("\\d{1,3}\\.[\\w.-]{1,30}")) {
      return nearest(version.path("distribution").asText().equals("opensearch"), number);
    }
    int id = describe().at("/settings/index/version/created").asInt();
    if (id <= 0) {
      throw connection.error("the cluster does not say what it is. Name it with --engine");
    }
    return nearest((id & OPENSEARCH_BIT) != 0, (id & ~OPENSEARCH_BIT) / IDS_PER_MAJOR + ".x");
  }

  /** The cluster's whole answer to a search. */
  public JsonNode search(JsonNode body) {
    return whole(
        connection.send("POST", "/" + url.index() + "/_search", body), "its answer to the search");
  }

  IndexDefinition definition() {
    ObjectNode sections = Json.object();
    describe().forEachEntry(sections::set);
    return IndexDefinition.parse(sections.retain("settings", "mappings"), Place.of(name()));
  }

  /** Only the cluster state has it, after a split or a shrink too. Not every user may read that. */
  OptionalInt routingShards() {
    String path =
        "/_cluster/state/metadata/"
            + url.index()
            + "?filter_path=metadata.indices.*.routing_num_shards";
    JsonNode count = connection.send("GET", path, null).body().findPath("routing_num_shards");
    return count.isInt() ? OptionalInt.of(count.asInt()) : OptionalInt.empty();
  }

  /** Hands on the {@code hits} object of each page, and frees the scroll whatever happens. */
  void scroll(JsonNode search, Consumer<JsonNode> pages) {
    Connection.Reply reply =
        connection.send("POST", "/" + url.index() + "/_search?scroll=" + KEEP_ALIVE, search);
    String id = "";
    try {
      while (true) {
        id = reply.body().path("_scroll_id").asText(id);
        JsonNode hits = whole(reply, "the documents").path("hits");
        if (hits.path("hits").isEmpty()) {
          return;
        }
        pages.accept(hits);
        reply =
            connection.send(
                "POST",
                "/_search/scroll",
                Json.object().put("scroll_id", id).put("scroll", KEEP_ALIVE));
      }
    } finally {
      free(id);
    }
  }

  private JsonNode describe() {
    JsonNode indices =
        connection.require(connection.send("GET", "/" + url.index(), null), "the index");
    if (indices.size() != 1) {
      List<String> names =
          indices.propertyStream().map(Map.Entry::getKey).limit(MOST_LISTED).toList();
      throw connection.error(
          indices.isEmpty()
              ? "no index has this name"
              : "this names "
                  + indices.size()
                  + " indices. Give one, such as "
                  + String.join(", ", names));
    }
    return indices.elements().next();
  }

  private Engine nearest(boolean isOpenSearch, String number) {
    String product = (isOpenSearch ? Engine.OS2 : Engine.ES7).product();
    if (!isOpenSearch && major(number) < OLDEST_ELASTICSEARCH) {
      throw connection.error(product + " " + number + " is too old to be imitated");
    }
    return Arrays.stream(Engine.values())
        .filter(engine -> engine.product().equals(product))
        .min(Comparator.comparingInt(engine -> Math.abs(major(engine.version()) - major(number))))
        .orElseThrow();
  }

  private void free(String scrollId) {
    try {
      if (!scrollId.isEmpty()) {
        connection.send("DELETE", "/_search/scroll", Json.object().put("scroll_id", scrollId));
      }
    } catch (InputException unreachable) {
      // The scroll expires by itself, and the failure that matters has already been thrown.
    }
  }

  private JsonNode whole(Connection.Reply reply, String what) {
    JsonNode answer = connection.require(reply, what);
    JsonNode shards = answer.path("_shards");
    if (answer.path("timed_out").asBoolean()
        || shards.path("successful").asInt() < shards.path("total").asInt()) {
      String reason =
          shards.at("/failures/0/reason/reason").asText("a shard is missing or too slow");
      throw connection.error(
          "the cluster gave only part of " + what + ": " + connection.quote(reason));
    }
    return answer;
  }

  private static int major(String version) {
    return Integer.parseInt(version.substring(0, version.indexOf('.')));
  }
}
