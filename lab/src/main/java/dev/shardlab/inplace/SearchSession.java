package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cause.FieldNames;
import dev.shardlab.cause.Indices;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.Place;
import dev.shardlab.input.remote.RemoteCluster;
import dev.shardlab.input.remote.SearchFailure;
import dev.shardlab.input.remote.ServerResource;
import dev.shardlab.json.Json;
import dev.shardlab.json.Wildcards;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.text.Words;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The searches for one question on a real cluster. They share a budget, and all see the same
 * documents.
 */
public final class SearchSession implements Indices, AutoCloseable {
  private final RemoteCluster cluster;
  private final String target;
  private final int firstSearch;
  private final FieldCapabilities fields;
  private final Question question;
  private final SearchRequest parsed;
  private @Nullable ServerResource pointInTime;
  private long matched = -1;
  private long documents = -1;
  private int shards;
  private int failedShards;
  private List<String> failedIndices = List.of();
  private @Nullable SearchFailure stopped;

  public SearchSession(RemoteCluster cluster, String target, Question asked, long nowMillis) {
    this.cluster = cluster;
    this.target = target;
    this.firstSearch = cluster.cost().searches();
    this.parsed = new LenientParser(cluster.engine()).parse(asked.body());
    this.fields =
        new FieldCapabilities(
            cluster,
            target,
            asked.source().node(),
            parsed.reads().filter(read -> !read.isPattern()).map(FieldRead::name).toList());
    if (!fields.isForbidden() && fields.indices().isEmpty()) {
      throw Place.of(cluster.nameOf(target)).error("no index has this name");
    }
    FixedNow now =
        new FixedNow(nowMillis, field -> !fields.isAlways(field, ".*keyword|.*text|wildcard"));
    this.question =
        new Question(
            asked
                .source()
                .with(asked.source().blame(() -> now.in((ObjectNode) asked.source().node()))));
  }

  /** Opens the point in time, and sends the question as it is. */
  public JsonNode start() {
    boolean mayBeAlias =
        !fields.indices().stream()
            .allMatch(
                index ->
                    Stream.of(target.split(",", -1))
                        .anyMatch(name -> Wildcards.matches(name, index)));
    pointInTime = cluster.openPointInTime(target);
    if (pointInTime != null
        && mayBeAlias
        && cluster.engine().product().equals(Engine.OS2.product())) {
      keepPointInTimeOnlyIfFiltered();
    }
    JsonNode answer = send(question.body());
    matched = total(answer);
    shards = answer.at("/_shards/total").asInt();
    failedShards = RemoteCluster.failedShards(answer);
    if (fields.isForbidden()) {
      ObjectNode body = Json.object().put("size", 0);
      body.putObject("aggs")
          .putObject("indices")
          .putObject("terms")
          .put("field", MetaFields.INDEX)
          .put("size", 10_000);
      fields.learnIndices(
          send(body).at("/aggregations/indices/buckets").findValuesAsText("key").stream()
              .sorted()
              .toList());
    } else {
      findDerivedFields();
      FieldNames.requireAggregated(question, parsed, this);
    }
    return answer;
  }

  public RemoteCluster cluster() {
    return cluster;
  }

  public String target() {
    return target;
  }

  /** With {@code now} fixed. */
  public Question question() {
    return question;
  }

  public SearchRequest parsed() {
    return parsed;
  }

  FieldCapabilities fields() {
    return fields;
  }

  public long matched() {
    return matched;
  }

  public int shards() {
    return Math.max(1, shards);
  }

  boolean hasPointInTime() {
    return pointInTime != null;
  }

  public int searchesLeft() {
    return stopped != null
        ? 0
        : cluster.options().maxSearches() - (cluster.cost().searches() - firstSearch);
  }

  /** All the target's documents, whatever the query. */
  public long documents() {
    if (documents < 0) {
      documents = matched;
      try {
        if (!question.selection().equals(counting())) {
          documents = total(send(counting()));
        }
      } catch (SearchFailure unknown) {
        cluster.note("The documents that do not match were not counted.");
      }
    }
    return documents;
  }

  /**
   * From now on the searches are about these documents: all that match, or those of the indices
   * that answered.
   */
  void expect(long count, List<String> without) {
    matched = count;
    failedIndices = without;
  }

  /** A search of the question's documents, to add aggregations to. */
  ObjectNode selection() {
    ObjectNode body = question.selection();
    if (!failedIndices.isEmpty()) {
      ObjectNode others = Json.object();
      failedIndices.forEach(
          others
                  .putObject("bool")
                  .putObject("must_not")
                  .putObject("terms")
                  .putArray(MetaFields.INDEX)
              ::add);
      narrow(body, others);
    }
    return body;
  }

  static void narrow(ObjectNode body, JsonNode filter) {
    JsonNode query =
        body.has("query") ? body.path("query") : Json.object().set("match_all", Json.object());
    body.putObject("query").putObject("bool").<ObjectNode>set("must", query).set("filter", filter);
  }

  /**
   * An answer that has every shard, and that no slice has cut.
   *
   * @param findsAll false if the query has been narrowed, so that the total says nothing
   */
  public JsonNode prove(ObjectNode body, boolean findsAll) {
    // A limit on documents, however high, makes a shard search its segments as one. Slices make
    // OpenSearch's bounds too small.
    JsonNode answer = send(body.put("terminate_after", Integer.MAX_VALUE));
    List<String> failed = answer.at("/_shards/failures").findValuesAsText("index");
    if (failed.isEmpty() || !failedIndices.containsAll(failed)) {
      cluster.requireEveryShard(answer);
    }
    if (answer.path("terminated_early").asBoolean()) {
      throw new SearchFailure(
          SearchFailure.Kind.REFUSED, "a shard stopped before its last document");
    }
    if (findsAll && total(answer) != matched) {
      stopped =
          new SearchFailure(
              SearchFailure.Kind.FINAL,
              "the documents changed between two searches, from %s to %s%s"
                  .formatted(
                      Words.number((double) matched),
                      Words.number((double) total(answer)),
                      hasPointInTime()
                          ? ""
                          : ". Allow a point in time, or ask about a time range that is over"));
      throw stopped;
    }
    return answer;
  }

  /** A search as a user would send it. */
  public JsonNode send(ObjectNode body) {
    return send(body, "");
  }

  /** To the shard of this number in each index. */
  JsonNode sendToShard(ObjectNode body, int shard) {
    JsonNode answer = send(body, "&preference=_shards:" + shard);
    cluster.requireEveryShard(answer);
    return answer;
  }

  private JsonNode send(ObjectNode body, String parameters) {
    if (stopped != null) {
      throw stopped;
    }
    if (searchesLeft() <= 0) {
      throw new SearchFailure(
          SearchFailure.Kind.FINAL,
          "the budget of " + cluster.options().maxSearches() + " is spent (--max-searches)");
    }
    try {
      // A point in time cannot be narrowed to some shards.
      return cluster.search(target, parameters.isEmpty() ? pointInTime : null, parameters, body);
    } catch (SearchFailure e) {
      stopped = e.kind() == SearchFailure.Kind.FINAL ? e : null;
      throw e;
    }
  }

  /** By index. Where the settings hide them, each index's answer to a search shows its own. */
  public Map<String, Integer> shardCounts() {
    Map<String, Integer> counts = new TreeMap<>(cluster.shardCounts(target));
    counts.keySet().retainAll(names());
    for (String index : names()) {
      counts.computeIfAbsent(index, unused -> names().size() == 1 ? shards() : shardsOf(index));
    }
    return counts;
  }

  @Override
  public List<String> names() {
    return fields.indices();
  }

  @Override
  public Map<String, String> typesOf(String field) {
    if (fields.isForbidden()) {
      throw EngineException.unsupported("_field_caps");
    }
    return fields.typesOf(field);
  }

  @Override
  public Collection<String> fieldNames() {
    return fields.allNames();
  }

  @Override
  public @Nullable ZoneId zone() {
    return null;
  }

  @Override
  public boolean recordsLostValues() {
    return false;
  }

  @Override
  public Engine engine() {
    return cluster.engine();
  }

  @Override
  public JsonNode search(ObjectNode body) {
    try {
      JsonNode answer = send(body);
      if (RemoteCluster.failedShards(answer) > failedShards) {
        cluster.requireEveryShard(answer);
      }
      return answer;
    } catch (SearchFailure e) {
      throw EngineException.illegalArgument(e.reason());
    }
  }

  @Override
  public void close() {
    if (pointInTime != null) {
      pointInTime.close();
      pointInTime = null;
    }
  }

  public static long total(JsonNode answer) {
    return answer.at("/hits/total/value").asLong();
  }

  /**
   * {@code _field_caps} leaves out the derived fields of OpenSearch, which a search still finds.
   */
  private void findDerivedFields() {
    List<String> unknown =
        parsed
            .reads()
            .filter(read -> !read.isPattern() && fields.typesOf(read.name()).isEmpty())
            .map(FieldRead::name)
            .distinct()
            .toList();
    if (unknown.isEmpty() || !cluster.engine().product().equals(Engine.OS2.product())) {
      return;
    }
    ObjectNode body = question.selection();
    unknown.forEach(
        field ->
            body.withObjectProperty("aggs")
                .putObject(String.valueOf(unknown.indexOf(field)))
                .putObject("value_count")
                .put("field", field));
    JsonNode counts = send(body).path("aggregations");
    unknown.stream()
        .filter(field -> counts.at("/" + unknown.indexOf(field) + "/value").asLong() > 0)
        .forEach(fields::learnField);
  }

  private int shardsOf(String index) {
    if (searchesLeft() > names().size()) {
      ObjectNode nothing = Json.object().put("size", 0);
      nothing.putObject("query").putObject("match_none");
      return Math.max(1, cluster.search(index, null, "", nothing).at("/_shards/total").asInt());
    }
    cluster.note(
        "The settings are not readable, so the shards are taken to be spread evenly over the indices.");
    return Math.max(1, Math.round((float) shards() / names().size()));
  }

  /**
   * Older versions of OpenSearch forget an alias's filter in a point in time, which then has more
   * documents.
   */
  private void keepPointInTimeOnlyIfFiltered() {
    documents = total(send(counting()));
    long direct = total(cluster.search(target, null, "", counting()));
    if (documents > direct) {
      close();
      documents = direct;
      cluster.note(
          "The point in time has documents that the alias hides or that were deleted since, so it was not used.");
    }
  }

  private static ObjectNode counting() {
    return Json.object().put("size", 0).put("track_total_hits", true);
  }
}
