package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.ES9;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in matching and scoring. */
public final class QueryTraits {
  /** BM25 keeps the factor k1 + 1 that Lucene dropped, so scores are 2.2 times Lucene's. */
  public static final Trait BM25_TIMES_K1_PLUS_ONE = Trait.since(ES7).droppedIn(OS3);

  /** A term of a keyword field scores its boost, not BM25. */
  public static final Trait CONSTANT_KEYWORD_SCORES = Trait.since(OS3);

  /** A field pattern leaves out the fields that cannot be searched. Otherwise they are an error. */
  public static final Trait PATTERNS_SKIP_UNSEARCHABLE = Trait.since(ES8).droppedIn(OS2);

  /** A field with {@code index: false} is searched through its doc values. */
  public static final Trait SEARCHES_DOC_VALUES = Trait.since(ES8, OS2);

  /** A term outside an integer type's range matches nothing, and is no error. */
  public static final Trait LENIENT_NUMBER_TERMS = Trait.since(ES8);

  /** With a JSON number in a range of dates, both ends are milliseconds: not years, nor dates. */
  public static final Trait NUMBERS_ARE_EPOCH_MILLIS = Trait.since(ES8);

  /** The limit on boolean clauses grows with the heap, from 1,024. */
  public static final Trait CLAUSE_LIMIT_FOLLOWS_HEAP = Trait.since(ES8);

  /** A {@code terms} or {@code range} query that picks one boolean is scored as a term. */
  public static final Trait SINGLE_BOOLEAN_IS_TERM_QUERY = Trait.since(OS2);

  /** In a regular expression, {@code ~} is a complement unless {@code flags} leave that out. */
  public static final Trait REGEXP_COMPLEMENT_BY_DEFAULT = Trait.since(ES7).droppedIn(OS3);

  /** {@code ids} takes the mapping {@code type} of its documents. */
  public static final Trait TYPED_IDS = Trait.since(ES7).droppedIn(ES8, OS2);

  /** The bounds of a range on a {@code scaled_float} are rounded as its values are. */
  public static final Trait ROUNDS_SCALED_BOUNDS = Trait.since(OS3);

  /** A shard that has no value of a date field does not read the bounds of a range on it. */
  public static final Trait DATE_BOUNDS_UNREAD_WITHOUT_VALUES = Trait.since(ES7).droppedIn(OS2);

  /**
   * {@code range} takes {@code from}, {@code to}, {@code include_lower} and {@code include_upper}.
   */
  public static final Trait OLD_RANGE_OPTIONS = Trait.since(ES7).droppedIn(ES9);

  /** A {@code match} of a field that is not analysed is rewritten as a {@code term}. */
  public static final Trait REWRITES_MATCH_AS_TERM = Trait.since(ES7).droppedIn(OS2);

  /** A decay function takes a {@code scaled_float}. */
  public static final Trait DECAYS_SCALED_FLOATS = Trait.since(ES7).droppedIn(OS2);

  /** A fuzzy term that is no longer than its {@code prefix_length} matches only itself. */
  public static final Trait WHOLE_PREFIX_IS_EXACT = Trait.since(ES7).droppedIn(ES8, OS2);

  /** {@code has_child} takes a {@code min_children} of 0, which means 1. */
  public static final Trait MIN_CHILDREN_MAY_BE_ZERO = Trait.since(ES7).droppedIn(ES8);

  /**
   * On a {@code geo_point} field, {@code geo_shape} takes every relation, and lines and points too.
   */
  public static final Trait ANY_SHAPE_QUERY_ON_POINTS = Trait.since(ES7).droppedIn(OS2);

  /** {@code intervals} has a {@code regexp} rule. */
  public static final Trait REGEXP_INTERVALS = Trait.since(ES8, OS2);

  /** {@code intervals} has a {@code range} rule. */
  public static final Trait RANGE_INTERVALS = Trait.since(ES8);

  /** The rules of {@code intervals} take a {@code mode}. */
  public static final Trait INTERVAL_MODES = Trait.since(OS2);

  /** A {@code combined_fields} query without fields is refused. Otherwise it matches nothing. */
  public static final Trait COMBINED_FIELDS_NEEDS_FIELDS = Trait.since(ES7).droppedIn(OS2);

  /** There is a {@code combined_fields} query. */
  public static final Trait COMBINED_FIELDS = Trait.since(ES7, OS3).droppedIn(OS2);

  /**
   * The vertices of a {@code geo_shape} query and of a bounding box are rounded as indexed ones
   * are.
   */
  public static final Trait QUERY_SHAPES_ON_GRID = Trait.since(ES8);

  /**
   * A range on an {@code unsigned_long} refuses a negative end, and {@code lt} its greatest value
   * matches nothing.
   */
  public static final Trait FAULTY_UNSIGNED_RANGES = Trait.since(OS2);

  /** {@code minimum_should_match} applies to a {@code combined_fields} query of one word too. */
  public static final Trait COMBINED_MINIMUM_FOR_ONE_WORD = Trait.since(OS3);

  /** {@code geo_bounding_box} refuses a box without width or height. */
  public static final Trait REFUSES_FLAT_BOXES = Trait.since(ES7).droppedIn(ES8);

  /**
   * {@code combined_fields} adds up the lengths of only those fields that have the word in a
   * segment.
   */
  public static final Trait COMBINED_LENGTH_OF_MATCHING_FIELDS =
      Trait.since(ES7).droppedIn(ES8, OS2);

  /** The words that a fuzzy {@code match} finds in a {@code match_only_text} are scored by BM25. */
  public static final Trait SCORES_FUZZY_MATCH_ONLY_TEXT = Trait.since(OS2);

  /** Nested {@code intervals} rules with the same order are taken as one. */
  public static final Trait FLATTENS_INTERVALS = Trait.since(ES7).droppedIn(ES8, OS3);

  private QueryTraits() {}
}
