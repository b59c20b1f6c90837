package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.ES9;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in ranking hits and showing them. */
public final class HitsTraits {
  /** Every hit has a {@code _type}. */
  public static final Trait TYPED_HITS = Trait.since(ES7).droppedIn(ES8, OS2);

  /** A negative {@code from} or {@code size} stands for the default. */
  public static final Trait NEGATIVE_MEANS_DEFAULT = Trait.since(ES7).droppedIn(ES8, OS2);

  /** There is a {@code max_score} whenever the first sort key is the score. */
  public static final Trait MAX_SCORE_UNDER_SORT = Trait.since(OS3);

  /** A collapsed search has a {@code max_score}. */
  public static final Trait MAX_SCORE_UNDER_COLLAPSE = Trait.since(ES8, OS2);

  /** A sort takes {@code format} for the dates that it shows. */
  public static final Trait SORT_FORMAT = Trait.since(ES7).droppedIn(OS2);

  /** A sort takes {@code nested_path} and {@code nested_filter}. */
  public static final Trait OLD_NESTED_SORT_OPTIONS = Trait.since(ES7).droppedIn(ES8);

  /** A sort on a nested field must say so. Elsewhere it finds no values. */
  public static final Trait NESTED_SORT_NEEDS_PATH = Trait.since(ES8);

  /** A missing integer, short or byte sorts as the extreme of 32 bits, not of 64. */
  public static final Trait INTEGERS_SORT_IN_32_BITS = Trait.since(ES8, OS2);

  /** So does a missing boolean. */
  public static final Trait BOOLEANS_SORT_IN_32_BITS = Trait.since(OS2);

  /** The least sort value of a {@code date_nanos} is the epoch. */
  public static final Trait MISSING_NANOS_SORT_AS_ZERO = Trait.since(ES7).droppedIn(OS2);

  /** {@code fields} groups the values of each nested document. Elsewhere they are flat. */
  public static final Trait FIELDS_KEEP_NESTING = Trait.since(ES7).droppedIn(OS2);

  /** {@code fields} shows a half float as it was indexed, and serves metadata such as the id. */
  public static final Trait FIELDS_AS_INDEXED = Trait.since(ES7).droppedIn(OS2);

  /** Only the clauses that make a hit match are highlighted, and a phrase as one. */
  public static final Trait HIGHLIGHTS_WHOLE_PHRASES = Trait.since(ES8);

  /**
   * In a sort by a field, ties go to the shard whose values start first, not to the earlier one.
   */
  public static final Trait TIES_FOLLOW_SHARD_EXTREMES = Trait.since(OS2);

  /** A field that {@code docvalue_fields} names twice is shown in its last format only. */
  public static final Trait ONE_FORMAT_FOR_EACH_DOC_VALUE_FIELD = Trait.since(ES8);

  /** A hit with a routing lists its {@code _ignored} fields even if its source is not read. */
  public static final Trait ALWAYS_SHOWS_IGNORED = Trait.since(ES8);

  /** A fragment is cut around the middle of a match, and never through one. */
  public static final Trait CENTERS_HIGHLIGHTS = Trait.since(ES8);

  /** {@code fields} lists the values that were not indexed under {@code ignored_field_values}. */
  public static final Trait SHOWS_IGNORED_VALUES = Trait.since(ES7).droppedIn(OS2);

  /** {@code fields} and {@code highlight} see the values that {@code copy_to} gives a field. */
  public static final Trait SHOWS_COPIED_VALUES = Trait.since(ES7).droppedIn(OS2);

  /** {@code fields} lists values by their depth in arrays, not in the order written. */
  public static final Trait SHALLOW_FIELD_VALUES_FIRST = Trait.since(ES7).droppedIn(ES8);

  /** A nested top hit has an {@code _id} only if its source is read. */
  public static final Trait NESTED_TOP_HIT_ID_NEEDS_SOURCE = Trait.since(ES8);

  /** A {@code top_hits} without {@code fields} of its own shows those of the search. */
  public static final Trait TOP_HITS_INHERIT_FIELDS = Trait.since(ES7).droppedIn(OS2);

  /** Inner hits by relevance have a total of 0 once {@code from} has passed the last one. */
  public static final Trait NO_INNER_TOTAL_PAST_THE_END = Trait.since(ES7).droppedIn(ES9, OS3);

  /** {@code docvalue_fields} lists the unsigned longs from 2^63 up before the others. */
  public static final Trait UNSIGNED_DOC_VALUES_IN_SIGNED_ORDER = Trait.since(OS2);

  /** A sort merges whole numbers, floats and doubles from different indices. */
  public static final Trait SORTS_MIXED_NUMBERS = Trait.since(OS2);

  /**
   * Without {@code track_total_hits}, a segment whose values all precede {@code search_after} is
   * skipped, and with it its documents that have no value.
   */
  public static final Trait SEARCH_AFTER_SKIPS_SEGMENTS = Trait.since(OS2);

  /** {@code search_after} may be used with {@code collapse}. */
  public static final Trait PAGES_COLLAPSED_HITS = Trait.since(ES7, OS3).droppedIn(OS2);

  /** {@code rescore} can follow {@code collapse}. */
  public static final Trait RESCORES_COLLAPSED_HITS = Trait.since(ES8);

  /** Some sorts by a number skip documents that they should have ranked. */
  public static final Trait SORT_SKIPPING_LOSES_HITS = Trait.since(OS2);

  /** Highlighting takes {@code max_analyzer_offset}, not {@code max_analyzed_offset}. */
  public static final Trait MAX_ANALYZER_OFFSET = Trait.since(OS2);

  /** The unified highlighter takes {@code matched_fields} into account. */
  public static final Trait UNIFIED_MATCHED_FIELDS = Trait.since(ES8, OS3);

  /**
   * The plain highlighter orders fragments by their place. Elsewhere each value has its best first.
   */
  public static final Trait PLAIN_FRAGMENTS_IN_TEXT_ORDER = Trait.since(ES7).droppedIn(OS2);

  /** An unmapped name counts against {@code max_docvalue_fields_search}. */
  public static final Trait COUNTS_UNMAPPED_DOC_VALUE_FIELDS = Trait.since(OS2);

  /** Of several unsigned longs, a 0 is passed over as the least, if all are below 2^63. */
  public static final Trait UNSIGNED_MIN_SKIPS_ZERO = Trait.since(OS2);

  /**
   * The inner hits of a {@code collapse} without a name are refused at once, not only when there is
   * a hit.
   */
  public static final Trait CHECKS_NAME_OF_GROUP_HITS = Trait.since(ES8);

  /** The plain highlighter numbers the fragments of all values together. */
  public static final Trait PLAIN_FRAGMENTS_NUMBERED_THROUGH = Trait.since(ES8);

  /** The unified highlighter keeps the white space around a whole value. */
  public static final Trait WHOLE_HIGHLIGHTS_KEEP_SPACES = Trait.since(ES8);

  /** A sort refuses indices with different types even where a hit has no value. */
  public static final Trait CHECKS_TYPES_OF_MISSING_KEYS = Trait.since(ES8);

  /**
   * A shard without the field of the first sort key is never skipped, and so reports its failure.
   */
  public static final Trait UNMAPPED_SORT_PREVENTS_SKIP = Trait.since(OS2);

  /** The unified highlighter marks the words of a {@code more_like_this} query. */
  public static final Trait HIGHLIGHTS_SIMILAR_WORDS = Trait.since(ES8);

  /** A phrase prefix that nothing completes still has its first words highlighted. */
  public static final Trait HIGHLIGHTS_INCOMPLETE_PHRASES = Trait.since(ES7).droppedIn(ES8);

  private HitsTraits() {}
}
