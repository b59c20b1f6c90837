package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.BitMixer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.PerSegment;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.Sampling;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.MissReason;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Snapshot;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * {@code random_sampler}: takes each document with one probability, and scales up the counts and
 * sums inside. Its own {@code doc_count} stays that of the sample. The truth takes every document.
 *
 * @param seed null to draw another sample in each search
 * @param shardSeed null to draw each shard's sample from its name and number too
 */
public record RandomSampler(
    double probability, @Nullable Integer seed, @Nullable Integer shardSeed, Aggregations children)
    implements SingleBucket {
  private static final double MAX_PROBABILITY = 0.5;

  private static final Set<String> NOT_SAMPLED =
      Set.of(
          "missing",
          "nested",
          "reverse_nested",
          "children",
          "parent",
          "sampler",
          "diversified_sampler",
          "variable_width_histogram");

  static RandomSampler parse(Options options, Definition definition) {
    definition.requireEngineWith(BucketTraits.RANDOM_SAMPLER, "Elasticsearch 8");
    double probability = options.number("probability", 1);
    if (!(probability == 1 || (probability > 0 && probability <= MAX_PROBABILITY))) {
      throw options.invalid("probability", "a number above 0 and at most 0.5, or exactly 1");
    }
    if (!options.has("probability")) {
      throw options.missing("aggregation [" + definition.name() + "] must have [probability] set");
    }
    if (!definition.parents().isEmpty()) {
      throw refusal(definition, "cannot have a parent aggregation");
    }
    if (definition.children().aggregations().isEmpty()) {
      throw refusal(definition, "must have sub-aggregations");
    }
    requireSampling(definition.children(), definition);
    return new RandomSampler(
        probability,
        optional(options, "seed"),
        optional(options, "shard_seed"),
        definition.children());
  }

  @Override
  public String type() {
    return "random_sampler";
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.empty();
  }

  @Override
  public Collector<KeyedBuckets> collector(ShardContext shard, int owners) {
    if (shard.exact() || probability == 1) {
      return SingleBucket.super.collector(shard, owners);
    }
    if (seed == null) {
      shard.forbidCaching(MissReason.RANDOM_SCRIPT);
    }
    PerSegment<FixedBitSet> sample = new PerSegment<>(segment -> draw(shard, segment));
    return SingleBucket.super.collector(shard.sampled(sample::get), owners);
  }

  @Override
  public Consumer<RowBlock> selector(ShardContext shard, BucketCollector bucket) {
    IntFunction<FixedBitSet> sample = shard.sample();
    return sample == null
        ? block -> bucket.addAll(block, 0)
        : block -> bucket.addMatching(block, sample.apply(block.segment()), 0);
  }

  @Override
  public Result finish(KeyedBuckets reduced, Reduction reduction) {
    Map<String, JsonNode> header = new LinkedHashMap<>();
    header.put("seed", IntNode.valueOf(seedOr(reduction.seed())));
    if (shardSeed != null) {
      header.put("shard_seed", IntNode.valueOf(shardSeed));
    }
    header.put("probability", DoubleNode.valueOf(probability));
    Results inside =
        reduction.inSample(
            reduction.exact() ? Sampling.NONE : new Sampling(probability),
            () -> children.finish(reduced.childrenOf(0), reduction));
    return new Result.Single(type(), reduced.docCountOf(0), inside, header);
  }

  /** The gaps between drawn documents are geometric, so only those cost a random number. */
  private FixedBitSet draw(ShardContext shard, int segment) {
    Snapshot snapshot = shard.reader().snapshot();
    long ofShard =
        shardSeed != null ? shardSeed : Objects.hash(snapshot.indexName(), snapshot.shard());
    SplittableRandom random =
        new SplittableRandom(
            BitMixer.mix64(
                BitMixer.mix64(BitMixer.mix64(seedOr(shard.seed())) + ofShard) + segment));
    FixedBitSet docs = new FixedBitSet(shard.reader().segment(segment).docCount());
    double meanGap = -1 / Math.log1p(-probability);
    for (double doc = Math.floor(random.nextExponential() * meanGap);
        doc < docs.length();
        doc += 1 + Math.floor(random.nextExponential() * meanGap)) {
      docs.set((int) doc);
    }
    return docs;
  }

  private int seedOr(long ofSearch) {
    return seed != null ? seed : (int) ofSearch;
  }

  private static @Nullable Integer optional(Options options, String name) {
    return options.has(name) ? options.integer(name, 0) : null;
  }

  private static void requireSampling(Aggregations level, Definition definition) {
    for (Aggregations.Named<Aggregation<?>> child : level.aggregations()) {
      if (NOT_SAMPLED.contains(child.type())) {
        throw refusal(
            definition,
            "does not support sampling [%s] aggregation [%s]"
                .formatted(child.type(), child.name()));
      }
      requireSampling(child.step().children(), definition);
    }
  }

  private static EngineException refusal(Definition definition, String what) {
    return EngineException.illegalArgument(
        "[random_sampler] aggregation [" + definition.name() + "] " + what);
  }
}
