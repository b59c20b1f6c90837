package dev.shardlab.input.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.json.Json;
import dev.shardlab.query.SliceSettings;
import dev.shardlab.time.Durations;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A real cluster. Every request that Shardlab ever sends to one is in this file. They go one at a
 * time, and none changes a document or a setting.
 */
public final class RemoteCluster {
  private static final int MOST_ATTEMPTS = 5;
  private static final long FIRST_PAUSE_MILLIS = 500;
  private static final long LONGEST_PAUSE_MILLIS = 30_000;
  private static final Set<Integer> BUSY = Set.of(429, 503);

  private final ClusterUrl url;
  private final RemoteOptions options;
  private final Connection connection;
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<String, JsonNode> settings = new HashMap<>();
  private @Nullable JsonNode clusterSettings;
  private ClusterCost cost = ClusterCost.NONE;
  private @Nullable Engine engine;

  public RemoteCluster(ClusterUrl url, RemoteOptions options) {
    this.url = url;
    this.options = options;
    this.connection = new Connection(url, options);
  }

  public String nameOf(String target) {
    return new ClusterUrl(url.cluster(), target, null).toString();
  }

  public RemoteOptions options() {
    return options;
  }

  public ClusterCost cost() {
    return cost;
  }

  /** What had to be done without, and what that cost. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  public void note(String sentence) {
    notes.add(sentence);
  }

  /** The engine that is most like the cluster. */
  public Engine engine() {
    if (engine == null) {
      Connection.Reply root = send("GET", "/", null, false);
      if (root.status() == HttpURLConnection.HTTP_UNAUTHORIZED) {
        connection.require(root, "");
      }
      engine =
          new EngineRecognition(connection, this::note)
              .recognise(root, () -> settingsOf(url.index().isEmpty() ? "_all" : url.index()));
    }
    return engine;
  }

  /** The answer of {@code _field_caps}, or null if it is forbidden. */
  public @Nullable JsonNode fieldCapabilities(String target, Collection<String> fields) {
    // A name with a comma in it is found by a pattern.
    String names =
        fields.stream()
            .map(field -> encode(field.replace(',', '*')))
            .collect(Collectors.joining(","));
    Connection.Reply reply =
        send("GET", path(target, "_field_caps?include_unmapped=true&fields=" + names), null, false);
    return reply.status() == HttpURLConnection.HTTP_FORBIDDEN
        ? null
        : connection.require(reply, "the fields of " + target);
  }

  /** By index, as far as the settings show it. */
  public Map<String, Integer> shardCounts(String target) {
    Map<String, Integer> counts = new TreeMap<>();
    settingsOf(target)
        .forEachEntry(
            (index, own) -> counts.put(index, own.at("/settings/index/number_of_shards").asInt()));
    counts.values().removeIf(count -> count < 1);
    return counts;
  }

  /** The cores of the largest data node, if the cluster tells. */
  public OptionalInt cores() {
    Connection.Reply reply =
        send(
            "GET", "/_nodes/data:true/os?filter_path=nodes.*.os.allocated_processors", null, false);
    return reply.body().findValues("allocated_processors").stream()
        .mapToInt(JsonNode::asInt)
        .filter(cores -> cores > 0)
        .max();
  }

  /** As far as the cluster tells. Of several indices, the last one counts. */
  public SliceSettings sliceSettings(String target) {
    if (clusterSettings == null) {
      clusterSettings = send("GET", "/_cluster/settings?flat_settings=true", null, false).body();
    }
    JsonNode all = clusterSettings;
    SliceSettings ofCluster =
        SliceSettings.of(
            name ->
                all.path("transient")
                    .path(name)
                    .asText(all.path("persistent").path(name).asText(null)));
    JsonNode last =
        settingsOf(target)
            .propertyStream()
            .max(Map.Entry.comparingByKey())
            .map(index -> index.getValue().path("settings"))
            .orElseGet(Json::object);
    return ofCluster.under(name -> last.at("/" + name.replace('.', '/')).asText(null));
  }

  /** The mean over the primary shards, if the cluster tells. */
  public OptionalInt segmentsPerShard(String target) {
    JsonNode stats =
        send(
                "GET",
                path(target, "_stats/segments?filter_path=_all.primaries.segments.count"),
                null,
                false)
            .body();
    int shards = shardCounts(target).values().stream().mapToInt(Integer::intValue).sum();
    double segments = stats.at("/_all/primaries/segments/count").asDouble();
    return shards == 0 || segments == 0
        ? OptionalInt.empty()
        : OptionalInt.of((int) Math.max(1, Math.round(segments / shards)));
  }

  /** By index. */
  public Map<String, IndexDefinition> definitions(String target) {
    Map<String, IndexDefinition> definitions = new TreeMap<>();
    connection
        .require(send("GET", "/" + encode(target), null, false), "the mapping, which a copy needs,")
        .forEachEntry(
            (index, own) ->
                definitions.put(
                    index,
                    IndexDefinition.parse(
                        own.<ObjectNode>deepCopy().retain("settings", "mappings"),
                        Place.of(nameOf(index)))));
    return definitions;
  }

  /** Null, with a note, if the cluster gives none. */
  public @Nullable ServerResource openPointInTime(String target) {
    boolean isOpenSearch = engine().product().equals(Engine.OS2.product());
    String endpoint = isOpenSearch ? "_search/point_in_time" : "_pit";
    Connection.Reply reply =
        send("POST", path(target, endpoint + "?keep_alive=" + keepAlive()), null, false);
    String id = reply.body().path(isOpenSearch ? "pit_id" : "id").asText();
    if (!reply.isOk() || id.isEmpty()) {
      note(
          "There was no point in time "
              + connection.describe(reply)
              + ". So every search was checked to find as many documents, which an update can escape.");
      return null;
    }
    return new ServerResource(
        id,
        open ->
            connection.send(
                "DELETE",
                "/" + endpoint,
                isOpenSearch
                    ? Json.object().set("pit_id", Json.array().add(open))
                    : Json.object().put("id", open)));
  }

  /**
   * A search that stays out of the request cache and has a time-out. The answer may lack shards.
   *
   * @param parameters more for the URL, each starting with an ampersand
   */
  public JsonNode search(
      String target, @Nullable ServerResource pointInTime, String parameters, ObjectNode body) {
    ObjectNode sent =
        Json.object().put("timeout", options.timeout().toMillis() + "ms").setAll(body);
    if (pointInTime != null) {
      sent.putObject("pit").put("id", pointInTime.id()).put("keep_alive", keepAlive());
    }
    String endpoint = "_search?request_cache=false" + parameters;
    JsonNode answer = answer(pointInTime == null ? path(target, endpoint) : "/" + endpoint, sent);
    if (pointInTime != null) {
      pointInTime.renew(answer.path("pit_id"));
    }
    return answer;
  }

  /**
   * Hands on the {@code hits} object of each page of one shard number, and frees the scroll
   * whatever happens.
   */
  void scroll(String target, int shard, ObjectNode search, Consumer<JsonNode> pages) {
    JsonNode page =
        answer(
            path(target, "_search?scroll=" + keepAlive() + "&preference=_shards:" + shard), search);
    try (ServerResource scroll =
        new ServerResource(
            page.path("_scroll_id").asText(),
            id ->
                connection.send("DELETE", "/_search/scroll", Json.object().put("scroll_id", id)))) {
      for (requireEveryShard(page); !page.at("/hits/hits").isEmpty(); requireEveryShard(page)) {
        pages.accept(page.path("hits"));
        page =
            answer(
                "/_search/scroll",
                Json.object().put("scroll_id", scroll.id()).put("scroll", keepAlive()));
        scroll.renew(page.path("_scroll_id"));
      }
    }
  }

  public static int failedShards(JsonNode answer) {
    JsonNode shards = answer.path("_shards");
    return Math.max(
        shards.path("failed").asInt(),
        shards.path("total").asInt() - shards.path("successful").asInt());
  }

  /** Why the first shard failed, fit to be printed. */
  public String shardFailure(JsonNode answer) {
    return connection.quote(
        answer.at("/_shards/failures/0/reason/reason").asText("a shard is not available"));
  }

  public void requireEveryShard(JsonNode answer) {
    if (failedShards(answer) > 0) {
      throw new SearchFailure(
          SearchFailure.Kind.REFUSED,
          "the cluster gave only part of an answer: " + shardFailure(answer));
    }
  }

  private JsonNode answer(String path, ObjectNode body) {
    Connection.Reply reply;
    try {
      reply = send("POST", path, body, true);
    } catch (InputException e) {
      throw new SearchFailure(
          SearchFailure.Kind.FINAL, String.valueOf(e.getMessage()).replace(url + ": ", ""));
    }
    if (reply.status() == HttpURLConnection.HTTP_UNAUTHORIZED) {
      connection.require(reply, "");
    }
    if (!reply.isOk() || !reply.body().has("hits")) {
      SearchFailure.Kind kind =
          hasTooManyBuckets(reply)
              ? SearchFailure.Kind.TOO_MANY_BUCKETS
              : reply.status() == 400 || reply.status() == 500
                  ? SearchFailure.Kind.REFUSED
                  : SearchFailure.Kind.FINAL;
      throw new SearchFailure(kind, "the cluster refused a search " + connection.describe(reply));
    }
    if (reply.body().path("timed_out").asBoolean()) {
      throw new SearchFailure(
          SearchFailure.Kind.FINAL,
          "a search did not finish within the --timeout of " + Durations.print(options.timeout()));
    }
    return reply.body();
  }

  /** Waits longer each time that the cluster is busy. */
  private Connection.Reply send(
      String method, String path, @Nullable JsonNode body, boolean isSearch) {
    for (int attempt = 1; ; attempt++) {
      Connection.Reply reply = connection.send(method, path, body);
      cost = cost.plus(reply, isSearch);
      // A page of a scroll that some shards gave cannot be asked for again.
      boolean isBusy =
          (BUSY.contains(reply.status()) && !hasTooManyBuckets(reply))
              || (!path.contains("scroll")
                  && reply.body().path("_shards").toString().contains("rejected_execution"));
      if (!isBusy || attempt == MOST_ATTEMPTS) {
        return reply;
      }
      try {
        Thread.sleep(
            Math.min(
                LONGEST_PAUSE_MILLIS,
                reply.retryAfter().matches("\\d{1,6}")
                    ? 1_000 * Long.parseLong(reply.retryAfter())
                    : FIRST_PAUSE_MILLIS << (attempt - 1)));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw connection.error("interrupted while the cluster was busy");
      }
    }
  }

  private static boolean hasTooManyBuckets(Connection.Reply reply) {
    return reply
        .body()
        .path("error")
        .findValuesAsText("type")
        .contains("too_many_buckets_exception");
  }

  private JsonNode settingsOf(String target) {
    return settings.computeIfAbsent(
        target,
        unused -> {
          Connection.Reply reply =
              send(
                  "GET",
                  path(
                      target,
                      "_settings?filter_path=*.settings.index.number_of_shards,*.settings.index.version.created,*.settings.index.search.concurrent*"),
                  null,
                  false);
          return reply.isOk() ? reply.body() : Json.object();
        });
  }

  /** Long enough for the slowest search and the pauses before it. */
  private String keepAlive() {
    return (2 * options.timeout().toSeconds() + 60) + "s";
  }

  private static String path(String target, String endpoint) {
    return "/" + encode(target) + "/" + endpoint;
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("%2C", ",");
  }
}
