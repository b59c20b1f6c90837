package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.ES9;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in metric aggregations. */
public final class MetricTraits {
  /** Percentiles come from t-digest 3.2's tree digest. */
  public static final Trait TREE_DIGEST = Trait.since(ES7).droppedIn(ES8, OS3);

  /** Percentiles are exact while values are few, and an {@code execution_hint} picks the digest. */
  public static final Trait HYBRID_DIGEST = Trait.since(ES8);

  /** HdrHistogram 2.1 rounds a percentile's position to the nearest value, not up. */
  public static final Trait HDR_ROUNDS_TO_NEAREST = Trait.since(ES7).droppedIn(OS2);

  public static final Trait REFUSES_REPEATED_PERCENTS = Trait.since(ES8);

  /** {@code cardinality} takes the hints {@code direct} and {@code ordinals}. */
  public static final Trait TWO_CARDINALITY_HINTS = Trait.since(OS2);

  /** {@code cardinality} takes five hints, from {@code direct} to {@code save_time_heuristic}. */
  public static final Trait FIVE_CARDINALITY_HINTS = Trait.since(ES8);

  /** {@code cardinality} hashes an {@code unsigned_long} as the nearest double. */
  public static final Trait HASHES_UNSIGNED_AS_DOUBLE = Trait.since(OS2);

  /** A {@code missing} point is used as written, not rounded as a stored one is. */
  public static final Trait UNROUNDED_MISSING_POINT = Trait.since(ES7).droppedIn(ES8);

  /** {@code min} and {@code max} take their format from a shard that maps the field. */
  public static final Trait EXTREMES_SKIP_UNMAPPED_FORMAT = Trait.since(ES8);

  /** {@code matrix_stats} lists fields in hash order, and breaks its ties by name. */
  public static final Trait SORTS_MATRIX_FIELDS = Trait.since(OS3);

  /** X-Pack's {@code boxplot}, {@code rate}, {@code string_stats} and {@code top_metrics}. */
  public static final Trait ANALYTICS_METRICS = Trait.since(ES7).droppedIn(OS2);

  /** A negative value in {@code hdr} is an illegal argument. */
  public static final Trait HDR_CHECKS_SIGN = Trait.since(ES9);

  private MetricTraits() {}
}
