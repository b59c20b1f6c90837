package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.PerSegment;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.registry.Queries;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;

/**
 * A bucket for each query, and perhaps one more for the documents that match none.
 *
 * @param names of the buckets; one more than the queries if there is that other bucket
 */
public record Filters(List<String> names, List<Query> queries, Naming naming, Aggregations children)
    implements Aggregation<KeyedBuckets> {
  /** Where the answer shows a bucket's name. */
  public enum Naming {
    OBJECT_KEY,
    KEY_FIELD,
    NOWHERE
  }

  static Filters parse(Options options, Definition definition) {
    JsonNode filters = options.node("filters");
    Map<String, Query> byName =
        filters == null ? Map.of() : parseNamed(filters, options, definition);
    String otherName = options.string("other_bucket_key");
    List<String> names = new ArrayList<>(byName.keySet());
    if (EngineException.renamingPlain(
        Options.PARSING, () -> options.flag("other_bucket", otherName != null))) {
      names.add(Objects.requireNonNullElse(otherName, "_other_"));
    }
    boolean keyed =
        !definition.engine().has(BucketTraits.FILTERS_KEYED_OPTION) || options.flag("keyed", true);
    if (filters == null || filters.isEmpty()) {
      throw options.missing("[filters] cannot be empty.");
    }
    Naming naming =
        filters.isArray() ? Naming.NOWHERE : keyed ? Naming.OBJECT_KEY : Naming.KEY_FIELD;
    return new Filters(
        List.copyOf(names), List.copyOf(byName.values()), naming, definition.children());
  }

  /** An object's queries in the order of their names, or an array's under their positions. */
  static Map<String, Query> parseNamed(JsonNode filters, Options options, Definition definition) {
    if (!filters.isContainerNode()) {
      throw options.invalid("filters", "an object or an array of queries");
    }
    Map<String, Query> byName = filters.isArray() ? new LinkedHashMap<>() : new TreeMap<>();
    if (filters.isArray()) {
      filters.forEach(
          query ->
              byName.put(
                  String.valueOf(byName.size()), Queries.parse(query, definition.context())));
    }
    filters.forEachEntry(
        (name, query) -> byName.put(name, Queries.parse(query, definition.context())));
    return byName;
  }

  @Override
  public Stream<FieldRead> reads() {
    return queries.stream().flatMap(Query::reads);
  }

  @Override
  public Collector<KeyedBuckets> collector(ShardContext shard, int owners) {
    var matches = FilterMatches.of(shard, queries);
    var sets =
        names.size() > queries.size()
            ? new PerSegment<>(segment -> withOthers(matches.get(segment)))
            : matches;
    BucketCollector buckets = new BucketCollector(children, shard, owners, 0, names.size() - 1);

    Consumer<RowBlock> collect =
        block -> {
          for (int key = 0; key < names.size(); key++) {
            buckets.addMatching(block, sets.get(block.segment()).get(key), key);
          }
        };
    return new SegmentFilterCounts(
        KeyedBuckets.collector(buckets, collect),
        shard.shortcuts(),
        buckets,
        segment -> sets.get(segment).stream().mapToInt(FixedBitSet::cardinality).toArray());
  }

  /** These sets, then the documents that are in none of them. */
  private static List<FixedBitSet> withOthers(List<FixedBitSet> sets) {
    FixedBitSet others = new FixedBitSet(sets.get(0).length());
    sets.forEach(others::or);
    others.flip(0, others.length());
    return Stream.concat(sets.stream(), Stream.of(others)).toList();
  }

  @Override
  public KeyedBuckets reduce(List<KeyedBuckets> partials, Reduction reduction) {
    return KeyedBuckets.mergeFixed(partials, children, reduction);
  }

  @Override
  public Result finish(KeyedBuckets reduced, Reduction reduction) {
    reduction.countBuckets(names.size());
    List<Bucket> buckets = new ArrayList<>();
    for (int key = 0; key < names.size(); key++) {
      String name = names.get(key);
      ObjectNode fields =
          naming == Naming.KEY_FIELD ? Json.object().put("key", name) : Json.object();
      buckets.add(
          new Bucket(
              name,
              name,
              reduced.docCountOf(key),
              fields,
              children.finish(reduced.childrenOf(key), reduction)));
    }
    return new Result.Buckets("filters", Json.object(), buckets, naming == Naming.OBJECT_KEY);
  }
}
