package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.engine.PointInTimeTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The order of hits. Ties go to the earlier shard, and then to the earlier document. */
public record Sort(List<SortKey> keys) {
  private static final Set<String> DISTANCE_NAMES = Set.of("_geo_distance", "_geoDistance");
  private static final int MAX_KEYS = 100;

  public static final Sort RELEVANCE = new Sort(List.of(new ScoreSort(true)));

  private enum Order {
    ASC,
    DESC
  }

  /** Each entry is a name, or an object from names to an order or to options. */
  public static Sort parse(List<JsonNode> entries, ParseContext context) {
    List<SortKey> keys = new ArrayList<>();
    for (JsonNode entry : entries) {
      if (entry.isTextual()) {
        keys.add(key(entry.asText(), Json.object(), context));
      } else if (entry.isObject()) {
        entry.forEachEntry((name, body) -> keys.add(key(name, body, context)));
      } else {
        throw EngineException.illegalArgument(
            "malformed sort format, expected a field's name or an object, found "
                + entry.getNodeType());
      }
    }
    if (keys.size() > MAX_KEYS) {
      throw EngineException.illegalArgument("a sort may have at most [" + MAX_KEYS + "] keys");
    }
    return keys.isEmpty() ? RELEVANCE : new Sort(List.copyOf(keys));
  }

  /** Hits in this order show no {@code sort}. */
  public boolean isRelevance() {
    return equals(RELEVANCE);
  }

  public boolean startsWithRelevance() {
    return keys.get(0).equals(RELEVANCE.keys.get(0));
  }

  public boolean usesShardDoc() {
    return keys.stream().anyMatch(key -> key instanceof DocSort sort && sort.withShard());
  }

  public boolean usesScores() {
    return keys.stream().anyMatch(ScoreSort.class::isInstance);
  }

  /** Top-level documents have no values in a nested field, which one engine refuses. */
  public void checkForTopLevel(ShardContext context) {
    for (SortKey key : keys) {
      if (key instanceof FieldSort sort
          && sort.nested() == null
          && context.engine().has(HitsTraits.NESTED_SORT_NEEDS_PATH)) {
        Field field = context.reader().field(sort.field());
        if (field != null && field.nestedPath() != null) {
          throw context
              .queries()
              .refusal(
                  "it is mandatory to set the [nested] context on the nested sort field: [%s]."
                      .formatted(sort.field()));
        }
      }
    }
  }

  /** For hits from two shards. */
  public void requireSameTypes(RankedDoc one, RankedDoc other, Engine engine) {
    for (int i = 0; i < keys.size(); i++) {
      String left = one.values().get(i).typeName();
      String right = other.values().get(i).typeName();
      boolean overlooked =
          (one.values().get(i).isMissing() || other.values().get(i).isMissing())
              && !engine.has(HitsTraits.CHECKS_TYPES_OF_MISSING_KEYS);
      if (!left.equals(right) && !overlooked && keys.get(i) instanceof FieldSort key) {
        throw EngineException.illegalArgument(
            "Can't sort on field [%s]; the field has incompatible sort types: [%s] and [%s] across shards!"
                .formatted(key.field(), left, right));
      }
    }
  }

  /** Compares documents of different shards. */
  public int compare(RankedDoc left, RankedDoc right) {
    for (int i = 0; i < keys.size(); i++) {
      int order = left.values().get(i).compareTo(right.values().get(i));
      if (order != 0) {
        return keys.get(i).descending() ? -Integer.signum(order) : order;
      }
    }
    return 0;
  }

  static boolean isDescending(Options options, boolean byDefault) {
    return options.choice("order", byDefault ? Order.DESC : Order.ASC) == Order.DESC;
  }

  private static SortKey key(String name, JsonNode body, ParseContext context) {
    if (name.equals(DocSort.SHARD_DOC) && context.engine().has(PointInTimeTraits.SHARD_DOC_SORT)) {
      return new DocSort(((DocSort) key("_doc", body, context)).descending(), true);
    }
    return Options.read(
        "sort on " + name,
        body.isTextual() || DISTANCE_NAMES.contains(name) ? Options.PARSING : Options.X_CONTENT,
        body.isTextual() ? Json.object().set("order", body) : body,
        options ->
            switch (name) {
              case "_score" -> new ScoreSort(isDescending(options, true));
              case "_doc" ->
                  new DocSort(FieldSort.parse(name, options, context).descending(), false);
              case "_geo_distance", "_geoDistance" -> DistanceSort.parse(options, context);
              case "_script" -> ScriptSort.parse(options, context);
              default -> FieldSort.parse(name, options, context);
            });
  }
}
