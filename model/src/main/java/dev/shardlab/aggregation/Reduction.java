package dev.shardlab.aggregation;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.memory.SearchBudget;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One step of merging partials. The last also counts the answer's buckets against the limit. */
public final class Reduction {
  public enum Phase {
    /** The slices of one shard: keeps {@code shard_size} buckets. */
    SLICES,
    /** A batch of shards: keeps all that the final phase could need. */
    BATCH,
    FINAL
  }

  /** A finished bucket with its key and its place in a list. */
  private static final int BYTES_PER_BUCKET = 128;

  private final Engine engine;
  private final Phase phase;
  private final boolean exact;
  private final long seed;
  private final int maxBuckets;
  private final SearchBudget budget;
  private long buckets;
  private int openGaps;
  private boolean isRepeated;
  private Sampling sampling = Sampling.NONE;
  private @Nullable Long bucketStart;

  public Reduction(
      Engine engine, Phase phase, boolean exact, long seed, int maxBuckets, SearchBudget budget) {
    this.engine = engine;
    this.phase = phase;
    this.exact = exact;
    this.seed = seed;
    this.maxBuckets = maxBuckets;
    this.budget = budget;
  }

  public Engine engine() {
    return engine;
  }

  public Phase phase() {
    return phase;
  }

  public boolean isFinal() {
    return phase == Phase.FINAL;
  }

  /** Whether this is the truth, for which the shards cut nothing. */
  public boolean exact() {
    return exact;
  }

  public long seed() {
    return seed;
  }

  /** The value of {@code search.max_buckets}. */
  public int maxBuckets() {
    return maxBuckets;
  }

  /** Checked at each level of each bucket. A step that can be long by itself must check it too. */
  public SearchBudget budget() {
    return budget;
  }

  /** Call from {@code finish}, before making that many buckets. */
  public void countBuckets(long more) {
    buckets += Math.min(more, Integer.MAX_VALUE);
    if (buckets > maxBuckets) {
      throw tooManyBuckets(engine, maxBuckets, buckets);
    }
    budget.reserve(more * BYTES_PER_BUCKET);
  }

  /**
   * Reduces or finishes the children of a bucket that no shard sent, and that only fills a
   * histogram's gap.
   */
  public <T> T inGap(Supplier<T> finish) {
    openGaps++;
    T finished = finish.get();
    openGaps--;
    return finished;
  }

  public boolean isInGap() {
    return openGaps > 0;
  }

  /** Merges buckets once more whose children the engines have already put in their final form. */
  public <T> T repeated(Supplier<T> merge) {
    boolean outer = isRepeated;
    isRepeated = isFinal() && !exact;
    T merged = merge.get();
    isRepeated = outer;
    return merged;
  }

  public boolean isRepeated() {
    return isRepeated;
  }

  /** Finishes the children of a {@code random_sampler}. */
  public <T> T inSample(Sampling sample, Supplier<T> finish) {
    sampling = sample;
    T finished = finish.get();
    sampling = Sampling.NONE;
    return finished;
  }

  /** What a metric's counts and sums must be scaled up by. Those of buckets are seen to. */
  public Sampling sampling() {
    return sampling;
  }

  /** Finishes the children of a date histogram's bucket that starts at this time. */
  public <T> T inDateBucket(@Nullable Long startMillis, Supplier<T> finish) {
    Long outer = bucketStart;
    bucketStart = startMillis;
    T finished = finish.get();
    bucketStart = outer;
    return finished;
  }

  /** Null outside {@link #inDateBucket}, and for a bucket of the documents without a date. */
  public @Nullable Long dateBucketStart() {
    return bucketStart;
  }

  /** The same step with a count of its own, for results that are not part of the answer. */
  public Reduction aside() {
    return aside(phase, maxBuckets);
  }

  public Reduction aside(Phase otherPhase, int otherMaxBuckets) {
    return new Reduction(engine, otherPhase, exact, seed, otherMaxBuckets, budget);
  }

  /**
   * For an aggregation that merges its buckets in several rounds. The engines treat every round as
   * the final one, and so cut the terms below it again and again. The truth cuts once.
   */
  public Reduction earlyRound() {
    return exact ? aside(Phase.BATCH, maxBuckets) : this;
  }

  public static EngineException tooManyBuckets(Engine engine, int limit, long count) {
    String reason =
        "Trying to create too many buckets. Must be less than or equal to: [%d] but was [%d]. This limit can be set by changing the [search.max_buckets] cluster level setting.";
    int status = engine.has(TermsTraits.TOO_MANY_BUCKETS_IS_A_BAD_REQUEST) ? 400 : 503;
    return new EngineException(status, "too_many_buckets_exception", reason.formatted(limit, count))
        .with("max_buckets", limit);
  }
}
