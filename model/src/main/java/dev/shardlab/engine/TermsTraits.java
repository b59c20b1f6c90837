package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in collecting and merging terms. */
public final class TermsTraits {
  /** A shard is searched in slices of segments, and each slice is cut at {@code shard_size}. */
  public static final Trait SLICED_SEARCH = Trait.of(OS3);

  /** Only the first shard with an error can turn a bucket's bound into "unknown". */
  public static final Trait FIRST_ERROR_DECIDES_BOUND = Trait.of(OS2, OS3);

  /** {@code _term} and {@code _time} are accepted for {@code _key} in an order. */
  public static final Trait OLD_KEY_ORDER_NAMES = Trait.of(ES7, OS2, OS3);

  private TermsTraits() {}
}
