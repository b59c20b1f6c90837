package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in points in time, and in the sorts and slices that page through them. */
public final class PointInTimeTraits {
  /**
   * The API is {@code _search/point_in_time} and not {@code _pit}, with its own responses, settings
   * and limits.
   */
  public static final Trait OPENSEARCH_API = Trait.since(OS2);

  /**
   * Opening takes {@code index_filter} and {@code allow_partial_search_results}, and reports {@code
   * _shards}.
   */
  public static final Trait OPENS_WITH_OPTIONS = Trait.since(ES8);

  /**
   * Shards that were missing at the opening are left out of later searches. Elsewhere they fail.
   */
  public static final Trait FORGETS_MISSING_SHARDS = Trait.since(OS2);

  /**
   * A search fails as a whole if one of its indices has been deleted. Elsewhere those shards fail.
   */
  public static final Trait NEEDS_EVERY_INDEX = Trait.since(OS2);

  /** {@code _shard_doc} is a sort key, and not the name of a field. */
  public static final Trait SHARD_DOC_SORT = Trait.since(ES7, OS3).droppedIn(OS2);

  /** A search may be sorted by {@code _shard_doc} without a point in time. */
  public static final Trait SHARD_DOC_IN_ANY_SEARCH = Trait.since(ES8);

  /** A sorted search of a point in time gets {@code _shard_doc} as its last key. */
  public static final Trait IMPLICIT_TIEBREAKER = Trait.since(ES7).droppedIn(OS2);

  /** So do the sorted inner hits of its {@code collapse}. */
  public static final Trait TIEBREAKER_IN_INNER_HITS = Trait.since(ES8);

  /**
   * {@code _shard_doc} and {@code slice} number all shards of a search. Elsewhere each index starts
   * from 0.
   */
  public static final Trait NUMBERS_SHARDS_ACROSS_INDICES = Trait.since(ES7).droppedIn(OS2);

  /**
   * Without a field, slices of a point in time split a shard into ranges of documents, and not by
   * id.
   */
  public static final Trait SLICES_BY_DOC_RANGE = Trait.since(ES7).droppedIn(OS2);

  private PointInTimeTraits() {}
}
