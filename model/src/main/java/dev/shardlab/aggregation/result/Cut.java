package dev.shardlab.aggregation.result;

import java.util.List;
import java.util.function.IntFunction;

/**
 * The true buckets that rank below {@code size}, best first. There may be millions, so each is
 * finished only when it is asked for.
 *
 * @param keys as {@link Bucket#key} gives them
 * @param bucket finishes the bucket at a position of {@code keys}
 * @param ranked how many of the keys are known to follow without a gap; the rest lie somewhere
 *     lower
 * @param mayTieFurther whether buckets that are not among those may be level with the last
 */
public record Cut(
    List<Object> keys, IntFunction<Bucket> bucket, int ranked, boolean mayTieFurther) {
  /** All the buckets that there are. */
  public Cut(List<Object> keys, IntFunction<Bucket> bucket) {
    this(keys, bucket, keys.size(), false);
  }

  public static final Cut NOTHING = new Cut(List.of(), List.<Bucket>of()::get);
}
