package dev.shardlab.aggregation.result;

import java.util.List;
import java.util.function.IntFunction;

/**
 * The true buckets that rank below {@code size}, best first. There may be millions, so each is
 * finished only when it is asked for.
 *
 * @param keys as {@link Bucket#key} gives them
 * @param bucket finishes the bucket at a position of {@code keys}
 */
public record Cut(List<Object> keys, IntFunction<Bucket> bucket) {
  public static final Cut NOTHING = new Cut(List.of(), List.<Bucket>of()::get);
}
