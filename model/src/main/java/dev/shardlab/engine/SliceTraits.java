package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in ordering a shard's segments, and in searching them concurrently. */
public final class SliceTraits {
  /** Settings decide the slices. Each slice is cut at {@code shard_size}, and so is their merge. */
  public static final Trait CONCURRENT_SEGMENT_SEARCH = Trait.since(OS2);

  /** That is on unless it is turned off, with a slice for every two cores. */
  public static final Trait CONCURRENT_BY_DEFAULT = Trait.since(OS3);

  /** A segment goes to the smallest slice. Elsewhere the slices take turns. */
  public static final Trait BALANCED_SLICES = Trait.since(OS3);

  /** A large shard is searched in slices, unless that would cut a list of terms. */
  public static final Trait PARALLEL_COLLECTION = Trait.since(ES8);

  /**
   * Segments are ordered by {@code @timestamp} only if it has doc values, in a sorted index too.
   */
  public static final Trait TIME_ORDER_NEEDS_DOC_VALUES = Trait.since(ES7).droppedIn(OS2);

  /**
   * An ascending sort on {@code @timestamp} reads such segments backwards, which decides its ties.
   */
  public static final Trait OLDEST_FIRST_FOR_ASCENDING_SORT = Trait.since(OS2);

  private SliceTraits() {}
}
