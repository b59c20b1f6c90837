package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code sampler} and {@code diversified_sampler}: the best-scoring documents of each shard. The
 * truth takes every document.
 *
 * @param diversity null for a plain {@code sampler}
 * @param global whether it is below {@code global}, where the search's query gives no scores
 */
public record Sampler(
    int shardSize, @Nullable Diversity diversity, boolean global, Aggregations children)
    implements Aggregation<Sampler.Partial> {
  private static final int DEFAULT_SHARD_SIZE = 100;

  /** At most so many of a sample's documents may share a value. */
  public record Diversity(
      ValuesSource source, int maxDocsPerValue, @Nullable String executionHint) {}

  /** If no shard maps the diversifying field, the answer has no sub-aggregations. */
  public record Partial(long docCount, Partials children, boolean mapped) {}

  static Sampler parse(Options options, Definition definition) {
    if (options.has("shard_size") && !options.required("shard_size").isNumber()) {
      throw options.invalid("shard_size", "a number");
    }
    return of(options.integer("shard_size", DEFAULT_SHARD_SIZE), null, definition);
  }

  static Sampler parseDiversified(Options options, Definition definition) {
    if (options.has("format")) {
      throw options.error("unknown field [format]");
    }
    int shardSize = count(options, "shard_size", DEFAULT_SHARD_SIZE);
    int maxDocsPerValue = count(options, "max_docs_per_value", 1);
    String hint = options.string("execution_hint");
    return of(
        shardSize,
        new Diversity(ValuesSource.parse(options, definition), maxDocsPerValue, hint),
        definition);
  }

  @Override
  public boolean defersChildren(ShardContext shard) {
    return true;
  }

  @Override
  public Stream<FieldRead> reads() {
    return diversity == null ? Stream.empty() : diversity.source().reads(FieldRead.Use.GROUP);
  }

  @Override
  public boolean isHeavy() {
    return true;
  }

  @Override
  public boolean allowsSlices(ShardContext shard) {
    return false;
  }

  @Override
  public Collector<Partial> collector(ShardContext shard, int owners) {
    return new SamplerCollector(this, shard, owners);
  }

  @Override
  public Partial reduce(List<Partial> partials, Reduction reduction) {
    return new Partial(
        partials.stream().mapToLong(Partial::docCount).sum(),
        children.reduce(partials.stream().map(Partial::children).toList(), reduction),
        partials.stream().anyMatch(Partial::mapped));
  }

  @Override
  public Result finish(Partial reduced, Reduction reduction) {
    return new Result.Single(
        "sampler",
        reduced.docCount(),
        reduced.mapped() ? children.finish(reduced.children(), reduction) : Results.NONE);
  }

  private static Sampler of(int shardSize, @Nullable Diversity diversity, Definition definition) {
    if (shardSize < 1) {
      throw EngineException.illegalArgument(
          "[shard_size] of [" + definition.name() + "] must be greater than 0");
    }
    if (definition.children().aggregations().isEmpty()) {
      throw EngineException.illegalArgument(
          "Sampler aggregation must be used with child aggregations.");
    }
    return new Sampler(
        shardSize, diversity, definition.parentTypes().contains("global"), definition.children());
  }

  private static int count(Options options, String name, int fallback) {
    int count = options.integer(name, fallback);
    if (count < 0) {
      throw options.invalid(name, "a number greater than or equal to 0");
    }
    return count;
  }
}
