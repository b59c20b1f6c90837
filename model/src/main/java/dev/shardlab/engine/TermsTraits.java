package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.ES9;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in collecting and merging terms. */
public final class TermsTraits {

  /** Only the first shard with an error can turn a bucket's bound into "unknown". */
  public static final Trait FIRST_ERROR_DECIDES_BOUND = Trait.since(OS2);

  /** One list that is reduced by itself has the bound 0, even if it had another before. */
  public static final Trait LONE_LIST_FORGETS_BOUND = Trait.since(ES7).droppedIn(ES8, OS2);

  /** An error of 0 from an earlier reduction is kept, not estimated again. */
  public static final Trait KEEPS_ERROR_OF_ZERO = Trait.since(ES7).droppedIn(OS2);

  /** {@code _term} and {@code _time} are accepted for {@code _key} in an order. */
  public static final Trait OLD_KEY_ORDER_NAMES = Trait.since(ES7).droppedIn(ES8);

  /** The {@code terms} of unsigned longs have a type of their own under {@code typed_keys}. */
  public static final Trait UNSIGNED_TERMS_TYPE = Trait.since(OS2);

  /** {@code include} may be a pattern while {@code exclude} is a list, or the other way round. */
  public static final Trait MIXED_TERM_FILTERS = Trait.since(ES7).droppedIn(OS2);

  /** A significant term replaces an earlier one that has the same score. */
  public static final Trait LATER_TERM_WINS_A_TIE = Trait.since(ES7).droppedIn(ES8, OS2);

  /** Passing {@code search.max_buckets} is a 400, not a 503. */
  public static final Trait TOO_MANY_BUCKETS_IS_A_BAD_REQUEST = Trait.since(ES8);

  /**
   * Where there are nested fields, significant terms have only live top-level documents as their
   * background.
   */
  public static final Trait BACKGROUND_IS_LIVE_ROOTS = Trait.since(ES8);

  /** A keyword's background count is read from the index, and so includes deleted documents. */
  public static final Trait KEYWORD_BACKGROUND_FROM_STATISTICS = Trait.since(ES7).droppedIn(OS3);

  /**
   * In a gap, or with no value of a keyword, a shard gives its live documents as the background,
   * unfiltered.
   */
  public static final Trait NO_TERMS_MEANS_LIVE_BACKGROUND = Trait.since(OS2);

  /** A whole number in {@code missing} is not read through a double. */
  public static final Trait MISSING_KEEPS_EVERY_DIGIT = Trait.since(ES7).droppedIn(OS2);

  /** In the merged order, though not in a shard's, a metric without a value is the greatest. */
  public static final Trait NO_VALUE_MERGES_AS_GREATEST = Trait.since(ES8);

  /**
   * A {@code multi_terms} bucket's bound leaves out only the error of the first shard that sent it.
   */
  public static final Trait MULTI_TERMS_ERROR_FIRST_SHARD = Trait.since(OS2);

  /** Where the first shard has whole numbers, the terms of shards that have strings are lost. */
  public static final Trait NUMBERS_HIDE_STRINGS = Trait.since(ES8);

  /**
   * A batch of shards keeps only {@code size} terms in key order, if {@code min_doc_count} is 0.
   */
  public static final Trait BATCHES_PRUNE_BY_KEY = Trait.since(ES7).droppedIn(ES8);

  /** Each shard gives {@code multi_terms} the bound 0, whatever it cut. */
  public static final Trait MULTI_TERMS_BOUND_IS_ZERO = Trait.since(ES7).droppedIn(OS2);

  /** An order by an aggregation that is not among those inside is an {@code invalid_path}. */
  public static final Trait INVALID_PATH_ERRORS = Trait.since(ES8);

  /**
   * Significant terms are merged in a table with linear probing, whose order decides their ties.
   */
  public static final Trait SIGNIFICANCE_TIES_BY_PROBING = Trait.since(ES8);

  /**
   * {@code rare_terms} reads only the first half of the words that a document has in a text field.
   */
  public static final Trait RARE_TERMS_READ_HALF_A_TEXT = Trait.since(ES8).droppedIn(ES9);

  /** Aggregations read the name of the index in place of a {@code constant_keyword}'s value. */
  public static final Trait CONSTANT_KEYWORD_IS_INDEX_NAME = Trait.since(OS2);

  /** {@code rare_terms} skips a document's first number if that is {@link Long#MAX_VALUE}. */
  public static final Trait RARE_TERMS_SKIP_GREATEST_LONG = Trait.since(ES7).droppedIn(ES8);

  /** {@code rare_terms} orders and shows an {@code unsigned_long} as a signed one. */
  public static final Trait RARE_TERMS_ARE_SIGNED = Trait.since(OS2);

  /**
   * A shard builds its terms in the order in which they were first seen, unless they are ordered by
   * key.
   */
  public static final Trait TERMS_BUILT_AS_FILLED = Trait.since(OS3);

  /** If a shard has no value of a keyword, equal terms are merged in the order of the shards. */
  public static final Trait VALUELESS_SHARD_MAKES_MERGE_STABLE = Trait.since(ES8);

  /**
   * A shard sends its significant terms in the order of its heap, which decides ties in their
   * merge.
   */
  public static final Trait SIGNIFICANT_TERMS_SENT_UNSORTED = Trait.since(OS3);

  private TermsTraits() {}
}
