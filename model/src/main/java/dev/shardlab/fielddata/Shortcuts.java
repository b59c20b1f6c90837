package dev.shardlab.fielddata;

import java.util.Set;
import java.util.function.Consumer;

/**
 * Which shortcuts one search takes, and the thresholds from which each pays off.
 *
 * @param forced whether to take a shortcut wherever it is correct, whatever its threshold
 * @param listener is told whenever one is taken
 */
public record Shortcuts(Set<Shortcut> off, boolean forced, Consumer<Shortcut> listener) {
  public static final Shortcuts AUTOMATIC = new Shortcuts(Set.of(), false, taken -> {});
  public static final Shortcuts OFF = new Shortcuts(Set.of(Shortcut.values()), false, taken -> {});

  /** Fewer documents or values are scanned in about the time that a cache look-up takes. */
  public static final int MIN_DOCS = 4096;

  /** A table with an entry for each value may be this long, or else as long as its column. */
  public static final int SMALL_VALUE_TABLE = 4096;

  /** A range that matches more than one in so many documents is quicker to scan than to look up. */
  static final int INVERTED_RANGE_ONE_IN = 4;

  /** Sorting a column costs several scans, so it waits until the column is in regular use. */
  static final int SCANS_BEFORE_SORTING = 2;

  /** Subtracting beats counting while at most one in so many documents does not match. */
  public static final int SUBTRACTED_ONE_IN = 4;

  /** Looking up one term's documents costs about as much as scanning this many. */
  public static final int DOCS_PER_TERM_LOOK_UP = 64;

  /** Counts by block are kept for a field of at most so many terms. */
  public static final int MAX_BLOCK_TERMS = 32;

  /** Testing one term against a pattern costs about as much as walking past this many. */
  public static final int WALKED_TERMS_PER_TEST = 4;

  /** A histogram's table may have this many buckets, or else one for every so many documents. */
  public static final int SMALL_HISTOGRAM_TABLE = 128;

  public static final int DOCS_PER_HISTOGRAM_BUCKET = 64;

  /** Finding one bucket's bounds costs about as much as rounding this many values. */
  public static final int MATCHES_PER_HISTOGRAM_BUCKET = 4;

  /** Where a value repeats more often than this, hashing each distinct value once is quicker. */
  public static final int MAX_DOCS_PER_HASHED_VALUE = 4;

  /** Whether the search may take a shortcut. Report it to {@link #taken} if it then does. */
  public boolean allows(Shortcut shortcut, boolean paysOff) {
    return (paysOff || forced) && !off.contains(shortcut);
  }

  public void taken(Shortcut shortcut) {
    listener.accept(shortcut);
  }

  /** Both at once, for a caller that has checked everything else. */
  public boolean take(Shortcut shortcut, boolean paysOff) {
    boolean allowed = allows(shortcut, paysOff);
    if (allowed) {
      taken(shortcut);
    }
    return allowed;
  }
}
