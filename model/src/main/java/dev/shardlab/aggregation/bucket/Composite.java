package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.MergedLists;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.Slicing;
import dev.shardlab.aggregation.SortedMerge;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.OptionValues;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.SliceTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** One page of every combination of several sources' keys, in order. No count is partial. */
public record Composite(
    List<CompositeSource> sources, int size, @Nullable JsonNode after, Aggregations children)
    implements Aggregation<List<Composite.Entry>> {
  private static final Set<String> ALLOWED_PARENTS =
      Set.of("filter", "nested", "reverse_nested", "random_sampler");

  /** Keys are combined by recursion. */
  private static final int MAX_SOURCES = 1000;

  /**
   * One source's part of a key: a term, a number or neither, and how the answer shows it.
   *
   * @param isRefused whether the engine will not show it, since it could not read it back
   */
  public record Part(@Nullable BytesRef term, JsonNode number, JsonNode shown, boolean isRefused) {
    Part(@Nullable BytesRef term, JsonNode number, JsonNode shown) {
      this(term, number, shown, false);
    }

    static final Part MISSING = new Part(null, NullNode.instance, NullNode.instance);
  }

  /** One bucket. */
  public record Entry(List<Part> key, long docCount, Partials children) {}

  static Composite parse(Options options, Definition definition) {
    for (String parent : definition.parentTypes()) {
      if (!ALLOWED_PARENTS.contains(parent)) {
        throw EngineException.illegalArgument(
            "[composite] aggregation cannot be used with a parent aggregation of type: [%s]"
                .formatted(parent));
      }
    }
    options.required("sources");
    List<CompositeSource> sources =
        options.list("sources").stream()
            .map(source -> CompositeSource.parse(source, definition))
            .toList();
    if (sources.isEmpty()) {
      throw options.error("Composite [sources] cannot be null or empty");
    }
    if (sources.size() > MAX_SOURCES) {
      throw options.invalid("sources", "at most " + MAX_SOURCES + " sources");
    }
    List<String> names = sources.stream().map(CompositeSource::name).toList();
    List<String> repeated =
        names.stream().filter(name -> Collections.frequency(names, name) > 1).distinct().toList();
    if (!repeated.isEmpty()) {
      throw options.error("Composite source names must be unique, found duplicates: " + repeated);
    }
    JsonNode after = options.node("after");
    if (after != null) {
      checkAfter(after, sources, options);
    }
    return new Composite(
        sources, OptionValues.positive(options, "size", 10), after, definition.children());
  }

  private static void checkAfter(JsonNode after, List<CompositeSource> sources, Options options) {
    if (!after.isObject()) {
      throw options.invalid("after", "an object with a key for each source");
    }
    if (after.size() != sources.size()) {
      throw EngineException.illegalArgument(
          "[after] has " + after.size() + " value(s) but [sources] has " + sources.size());
    }
    for (CompositeSource source : sources) {
      JsonNode key = after.get(source.name());
      if (key == null) {
        throw EngineException.illegalArgument("Missing value for [after." + source.name() + "]");
      }
      if (key.isContainerNode() || (key.isNull() && source.missingSign() == 0)) {
        throw EngineException.illegalArgument(
            "Invalid value for [after.%s], expected comparable, got [%s]"
                .formatted(source.name(), key));
      }
    }
  }

  @Override
  public boolean allowsSlices(ShardContext shard) {
    return (!shard.engine().has(SliceTraits.PARALLEL_COLLECTION)
            || sources.stream()
                .filter(source -> source.keys() instanceof CompositeSource.Terms)
                .allMatch(
                    source -> source.values().knownCardinality(shard) <= Slicing.MOST_TERMS_BY_KEY))
        && children.allowSlices(shard);
  }

  @Override
  public boolean defersChildren(ShardContext shard) {
    return true;
  }

  @Override
  public Stream<FieldRead> reads() {
    return sources.stream().flatMap(CompositeSource::reads);
  }

  @Override
  public Collector<List<Entry>> collector(ShardContext shard, int owners) {
    return new SortedComposite(new CompositeCollector(this, shard, owners));
  }

  @Override
  public List<Entry> reduce(List<List<Entry>> partials, Reduction reduction) {

    SortedMerge merge =
        reduction.engine().has(BucketTraits.COMPOSITE_MERGES_BY_JDK_HEAP)
            ? SortedMerge.JDK_HEAP
            : SortedMerge.LUCENE_HEAP;
    MergedLists runs = merge.runs(partials, Entry::key, this::compare);
    List<Entry> page = new ArrayList<>();
    for (int run = 0; run < Math.min(size, runs.count()); run++) {
      List<Entry> same = runs.items(run, partials);
      long docCount = 0;
      List<Partials> below = new ArrayList<>(same.size());
      for (Entry entry : same) {
        docCount += entry.docCount;
        below.add(entry.children);
      }
      page.add(new Entry(same.get(0).key, docCount, children.reduce(below, reduction)));
    }
    return page;
  }

  @Override
  public Result finish(List<Entry> reduced, Reduction reduction) {
    reduction.aside().countBuckets(size); // The engines refuse such a page even if it is not full.
    reduction.countBuckets(reduced.size());
    ObjectNode header = Json.object();
    List<Bucket> buckets = new ArrayList<>();
    for (Entry entry : reduced) {
      ObjectNode shown = Json.object();
      Map<String, Object> key = new LinkedHashMap<>();
      for (int i = 0; i < sources.size(); i++) {
        JsonNode part = entry.key.get(i).shown;
        if (entry.key.get(i).isRefused) {
          throw EngineException.illegalArgument(
              "The format of [%s] shows [%s] as [%s], which it could not read back as an [after] key"
                  .formatted(sources.get(i).name(), entry.key.get(i).number, part.asText()));
        }
        shown.set(sources.get(i).name(), part);
        key.put(
            sources.get(i).name(),
            part.isNumber() ? part.numberValue() : part.isTextual() ? part.asText() : part);
      }
      header.set("after_key", shown);
      buckets.add(
          new Bucket(
              key,
              key.toString(),
              entry.docCount,
              Json.object().set("key", shown),
              reduction.inDateBucket(
                  dateOf(entry), () -> children.finish(entry.children, reduction))));
    }
    return new Result.Buckets("composite", header, buckets, false);
  }

  private int compare(List<Part> left, List<Part> right) {
    int order = 0;
    for (int i = 0; i < sources.size() && order == 0; i++) {
      order = compare(sources.get(i), left.get(i), right.get(i));
    }
    return order;
  }

  private static int compare(CompositeSource source, Part left, Part right) {
    if (left.shown.isNull() || right.shown.isNull()) {
      return source.compareMissing(left.shown.isNull(), right.shown.isNull());
    }
    if (left.term != null && right.term != null) {
      return source.directed(left.term.compareTo(right.term));
    }
    if (left.term != null || right.term != null) {
      throw EngineException.illegalArgument(
          "The source [" + source.name() + "] is a string in one index and a number in another");
    }
    int rough = Double.compare(left.number.asDouble(), right.number.asDouble());
    boolean whole = left.number.isIntegralNumber() && right.number.isIntegralNumber();
    return source.directed(
        rough == 0 && whole
            ? left.number.bigIntegerValue().compareTo(right.number.bigIntegerValue())
            : rough);
  }

  /** The start of an entry's period in the first source of dates, if it has one. */
  private @Nullable Long dateOf(Entry entry) {
    for (int i = 0; i < sources.size(); i++) {
      if (sources.get(i).keys() instanceof CompositeSource.Dates
          && entry.key.get(i).number.isNumber()) {
        return entry.key.get(i).number.asLong();
      }
    }
    return null;
  }
}
