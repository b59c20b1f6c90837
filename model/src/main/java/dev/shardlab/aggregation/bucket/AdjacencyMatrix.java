package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.SortedMerge;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.settings.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;

/**
 * A bucket for each query and for each pair of them, where it holds documents. The key of a pair is
 * {@code first * names.size() + second}, and a query alone is paired with itself.
 */
public record AdjacencyMatrix(
    List<String> names,
    List<Query> queries,
    String separator,
    boolean onlyPairs,
    Aggregations children)
    implements Aggregation<KeyedBuckets> {
  /** The fewest clauses that an engine without the setting allows a query. */
  private static final int MAX_FILTERS = 1024;

  static AdjacencyMatrix parse(Options options, Definition definition) {
    JsonNode filters = options.required("filters");
    if (!filters.isObject() || filters.isEmpty()) {
      throw options.invalid("filters", "an object of one or more named queries");
    }
    Map<String, Query> byName =
        options.parsing(() -> Filters.parseNamed(filters, options, definition));
    return new AdjacencyMatrix(
        List.copyOf(byName.keySet()),
        List.copyOf(byName.values()),
        options.string("separator", "&"),
        definition.engine().has(BucketTraits.ONLY_INTERSECTING_OPTION)
            && options.flag("show_only_intersecting", false),
        definition.children());
  }

  @Override
  public Stream<FieldRead> reads() {
    return queries.stream().flatMap(Query::reads);
  }

  @Override
  public Collector<KeyedBuckets> collector(ShardContext shard, int owners) {
    checkLimit(shard);
    int size = queries.size();
    var matches = FilterMatches.of(shard, queries);
    BucketCollector buckets =
        new BucketCollector(children, shard, owners, 0, (long) size * size - 1);

    RowBlock inFirst = new RowBlock();
    Consumer<RowBlock> collect =
        block -> {
          List<FixedBitSet> sets = matches.get(block.segment());
          for (int first = 0; first < size; first++) {
            inFirst.select(block, sets.get(first));
            for (int second = onlyPairs ? first + 1 : first;
                second < size && inFirst.count() > 0;
                second++) {
              buckets.addMatching(inFirst, sets.get(second), (long) first * size + second);
            }
          }
        };
    return new SegmentFilterCounts(
        KeyedBuckets.collector(buckets, collect),
        shard.shortcuts(),
        buckets,
        segment -> countPairs(matches.get(segment)));
  }

  private int[] countPairs(List<FixedBitSet> sets) {
    int size = sets.size();
    int[] docCounts = new int[size * size];
    for (int first = 0; first < size; first++) {
      for (int second = onlyPairs ? first + 1 : first; second < size; second++) {
        docCounts[first * size + second] =
            (int) FixedBitSet.intersectionCount(sets.get(first), sets.get(second));
      }
    }
    return docCounts;
  }

  @Override
  public boolean followsNumbering() {
    return !children.aggregations().isEmpty();
  }

  /**
   * The engines build the children in the order of the owners' numbers, and hand them out in turn.
   */
  @Override
  public List<KeyedBuckets> misnumber(List<KeyedBuckets> partials, int[] numbered) {
    Iterator<Partials> built =
        Arrays.stream(numbered)
            .mapToObj(partials::get)
            .flatMap(owner -> Arrays.stream(singlesFirst(owner)).mapToObj(owner.children()::get))
            .iterator();
    List<KeyedBuckets> mixed = new ArrayList<>();
    for (KeyedBuckets owner : partials) {
      List<Partials> given = new ArrayList<>(owner.children());
      for (int position : singlesFirst(owner)) {
        given.set(position, built.next());
      }
      mixed.add(new KeyedBuckets(owner.keys(), owner.docCounts(), given, owner.empty()));
    }
    return mixed;
  }

  /** The positions of the buckets of one query, and then those of the pairs. */
  private int[] singlesFirst(KeyedBuckets owner) {
    IntPredicate isPair = position -> owner.keys()[position] % (names.size() + 1) != 0;
    return IntStream.concat(
            IntStream.range(0, owner.size()).filter(isPair.negate()),
            IntStream.range(0, owner.size()).filter(isPair))
        .toArray();
  }

  @Override
  public KeyedBuckets reduce(List<KeyedBuckets> partials, Reduction reduction) {
    return KeyedBuckets.merge(partials, SortedMerge.STABLE, children, reduction);
  }

  @Override
  public Result finish(KeyedBuckets reduced, Reduction reduction) {
    reduction.countBuckets(reduced.size());
    List<Bucket> buckets = new ArrayList<>();
    for (int i = 0; i < reduced.size(); i++) {
      int first = (int) (reduced.keys()[i] / names.size());
      int second = (int) (reduced.keys()[i] % names.size());
      String name =
          first == second ? names.get(first) : names.get(first) + separator + names.get(second);
      Results below = children.finish(reduced.children().get(i), reduction);
      buckets.add(
          new Bucket(name, name, reduced.docCounts()[i], Json.object().put("key", name), below));
    }
    buckets.sort(Comparator.comparing(Bucket::label));
    return new Result.Buckets("adjacency_matrix", Json.object(), buckets, false);
  }

  private void checkLimit(ShardContext shard) {
    boolean settable = shard.engine().has(BucketTraits.ADJACENCY_LIMIT_SETTING);
    int limit =
        settable ? shard.reader().settings().integer(Setting.MAX_ADJACENCY_FILTERS) : MAX_FILTERS;
    if (queries.size() > limit) {
      throw EngineException.illegalArgument(
          "Number of filters is too large, must be less than or equal to: [%d] but was [%d]."
                  .formatted(limit, queries.size())
              + (settable
                  ? "This limit can be set by changing the [index.max_adjacency_matrix_filters] index level setting."
                  : ""));
    }
  }
}
