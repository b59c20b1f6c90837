package dev.shardlab.memory;

import dev.shardlab.engine.EngineException;
import java.util.function.BooleanSupplier;

/** The time and memory that one search or reduction may take. Confined to a thread. */
public final class SearchBudget {
  private static final int STEPS_PER_CHECK = 8;
  private static final int SMALL_BYTES = 1 << 18;

  /** The most values, or combinations of values, that one block of documents may expand to. */
  private static final int MAX_ROWS = 1 << 24;

  /** What a row takes in the arrays of one level of aggregations. */
  private static final int BYTES_PER_ROW = 48;

  private final BooleanSupplier checkIsDue;
  private final BooleanSupplier expired;
  private final MemoryBreaker breaker;
  private boolean checkedBefore;
  private int steps;

  /** {@code checkIsDue} throttles the checks, since they cost more than asking it does. */
  public SearchBudget(BooleanSupplier checkIsDue, BooleanSupplier expired, MemoryBreaker breaker) {
    this.checkIsDue = checkIsDue;
    this.expired = expired;
    this.breaker = breaker;
  }

  public static SearchBudget unlimited() {
    return new SearchBudget(() -> false, () -> false, MemoryBreaker.NONE);
  }

  public MemoryBreaker breaker() {
    return breaker;
  }

  /**
   * Throws {@link DeadlineExceeded} once time is up, and {@link HeapFull} once the heap is nearly
   * full. The first check skips the heap, so that a short search is not refused because of others.
   */
  public void check() {
    if (!checkIsDue.getAsBoolean()) {
      return;
    }
    if (expired.getAsBoolean()) {
      throw new DeadlineExceeded();
    }
    if (checkedBefore) {
      breaker.admitRequest(0);
    }
    checkedBefore = true;
  }

  /** A {@link #check} for steps that may cost less than reading the clock, such as one bucket. */
  public void step() {
    if (++steps % STEPS_PER_CHECK == 0) {
      check();
    }
  }

  /** Call it before allocating memory that can be large. */
  public void reserve(long bytes) {
    if (bytes >= SMALL_BYTES) {
      check();
      breaker.admitRequest(bytes);
    } else {
      step();
    }
  }

  /** Call it before a block expands to so many rows. Fields of many values multiply them. */
  public void reserveRows(double rows) {
    if (rows > MAX_ROWS) {
      throw EngineException.badRequest(
          "too_many_buckets_exception",
          "Trying to create too many buckets: the aggregations combine the values of a block of documents in more than [%s] ways"
              .formatted(MAX_ROWS));
    }
    reserve((long) (rows * BYTES_PER_ROW));
  }
}
