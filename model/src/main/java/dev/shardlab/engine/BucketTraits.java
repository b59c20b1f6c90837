package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in bucket aggregations other than terms. */
public final class BucketTraits {
  /** A date histogram takes {@code interval} as well as the calendar and the fixed one. */
  public static final Trait OLD_DATE_INTERVAL = Trait.since(ES7).droppedIn(ES8);

  /** A range's ends are rounded as the field rounds values, so 0.7 in a float is "from 0.7". */
  public static final Trait RANGE_ENDS_IN_FIELD_PRECISION = Trait.since(ES7).droppedIn(OS2);

  /** A range's ends on a field of whole numbers must be numbers that the field could hold. */
  public static final Trait RANGE_ENDS_MUST_FIT_FIELD = Trait.since(ES7).droppedIn(ES8, OS2);

  /** {@code geo_distance} sorts its ranges as {@code range} does, rather than keep their order. */
  public static final Trait SORTS_DISTANCE_RANGES = Trait.since(ES7).droppedIn(OS2);

  /** A composite bucket counts a document once for each of its values that fall there. */
  public static final Trait COMPOSITE_COUNTS_REPEATS = Trait.since(ES7).droppedIn(ES8);

  /** A composite refuses a date format that could not be read back as an {@code after} key. */
  public static final Trait COMPOSITE_KEYS_MUST_READ_BACK = Trait.since(ES7).droppedIn(OS2);

  /** A grid's {@code bounds} keep the whole of each cell that they touch, not just their points. */
  public static final Trait GRID_BOUNDS_KEEP_CELLS = Trait.since(ES7).droppedIn(OS2);

  /** {@code filters} takes {@code keyed}. */
  public static final Trait FILTERS_KEYED_OPTION = Trait.since(ES8);

  /** {@code adjacency_matrix} takes {@code show_only_intersecting}. */
  public static final Trait ONLY_INTERSECTING_OPTION = Trait.since(OS2);

  /** {@code index.max_adjacency_matrix_filters} limits an {@code adjacency_matrix}. */
  public static final Trait ADJACENCY_LIMIT_SETTING = Trait.since(ES7).droppedIn(ES8);

  /** A {@code nested} whose path is not below the enclosing one starts again from the top. */
  public static final Trait NESTED_RESTARTS_AT_ROOT = Trait.since(OS2);

  /** A {@code nested} path that names a plain object is like an unmapped one, not an error. */
  public static final Trait NESTED_IGNORES_OBJECTS = Trait.since(ES8);

  /** A composite's pages are merged through the JDK's heap, not Lucene's. */
  public static final Trait COMPOSITE_MERGES_BY_JDK_HEAP = Trait.since(OS2);

  /** A composite's {@code after} must be a string for a field that is not mapped. */
  public static final Trait UNMAPPED_COMPOSITE_KEY_IS_A_STRING = Trait.since(OS2);

  /**
   * An {@code ip_range} lists its ranges below an empty histogram bucket, as the other ranges do
   * everywhere.
   */
  public static final Trait IP_RANGES_IN_EMPTY_BUCKETS = Trait.since(ES8);

  public static final Trait RANDOM_SAMPLER = Trait.since(ES8);

  /** An {@code after} key that cannot be read is a {@code parse_exception}. */
  public static final Trait BAD_AFTER_IS_A_PARSE_ERROR = Trait.since(ES7).droppedIn(OS2);

  /**
   * An aggregation whose filter a shard rewrites gets an empty {@code meta}, and so do those above
   * it.
   */
  public static final Trait EMPTY_META_AFTER_REWRITE = Trait.since(ES7).droppedIn(ES8);

  /** A {@code min} of an unmapped field ends collection, which can leave its parent empty. */
  public static final Trait UNMAPPED_MIN_STOPS_PARENT = Trait.since(OS2);

  /** In a histogram's gap, a {@code date_histogram} adds its offset twice to find the next key. */
  public static final Trait DOUBLE_OFFSET_IN_GAPS = Trait.since(OS2);

  /**
   * A top-level {@code auto_date_histogram} starts from the unit that suits a range query on its
   * field.
   */
  public static final Trait AUTO_DATE_UNIT_FROM_QUERY = Trait.since(OS2);

  /** It does so even if it has children. */
  public static final Trait AUTO_DATE_UNIT_FROM_QUERY_WITH_CHILDREN = Trait.since(OS3);

  /** A filter for small unsigned longs misses a document that also has one from 2^63 up. */
  public static final Trait FILTERS_STOP_AT_LARGE_UNSIGNED = Trait.since(OS2);

  /**
   * On a shard without a composite's {@code after} term, {@code missing_order} decides whether the
   * next term is on the page.
   */
  public static final Trait MISSING_ORDER_DECIDES_AFTER = Trait.since(ES7).droppedIn(OS2);

  private BucketTraits() {}
}
