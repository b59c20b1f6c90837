package dev.shardlab.script.runtime;

import dev.shardlab.analysis.MeteredText;
import dev.shardlab.json.Json;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Bounds the time and memory of one run of a script. */
public final class Budget {
  /** Iterations of loops and calls of functions. The engines allow as many. */
  public static final int MAX_STEPS = 1_000_000;

  /** Characters and elements that are made, copied or scanned. */
  public static final int MAX_WORK = 20_000_000;

  /** Characters in one string, or elements in one collection. */
  public static final int MAX_SIZE = 1_000_000;

  /** The cost of one element, where a character costs 1. */
  public static final int ELEMENT = 4;

  /** A script cannot catch this. */
  public static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Exceeded(String reason) {
      super(reason);
    }
  }

  private int steps;
  private long work;

  public void reset() {
    steps = 0;
    work = 0;
  }

  public void step() {
    if (++steps >= MAX_STEPS) {
      throw new Exceeded(
          "The maximum number of statements that can be executed in a loop has been reached.");
    }
  }

  public void spend(long amount) {
    work += amount;
    if (work > MAX_WORK) {
      throw new Exceeded(
          "The script handled more than " + MAX_WORK + " characters and elements in one run.");
    }
  }

  /** Call before making a string or a collection of this size. */
  public void allocate(long size) {
    requireSize(size);
    spend(Math.max(size, 0));
  }

  public void requireSize(long size) {
    if (size > MAX_SIZE) {
      throw new Exceeded(
          "A string or collection in a script cannot grow beyond a size of " + MAX_SIZE + ".");
    }
  }

  /**
   * Charges for visiting all that a value holds. Call before hashing, comparing or printing it: a
   * small list can hold itself, or hold another twice at each of sixty levels.
   */
  public <T> T charge(T value) {
    charge(value, 0);
    return value;
  }

  public @Nullable Object chargeOrNull(@Nullable Object value) {
    charge(value, 0);
    return value;
  }

  /** Charges for a look-up. A collection as the key may be compared with every other key. */
  public @Nullable Object chargeKey(@Nullable Object container, @Nullable Object key) {
    boolean hashes = container instanceof Set || container instanceof Map;
    if (hashes
        && (key instanceof Collection
            || key instanceof Map
            || key instanceof Map.Entry
            || key instanceof Optional)) {
      charge(container, 0);
    }
    return chargeOrNull(key);
  }

  public String text(@Nullable Object value) {
    charge(value, 0);
    return String.valueOf(value);
  }

  private void charge(@Nullable Object value, int depth) {
    if (value instanceof String text) {
      spend(text.length());
    } else if (value == null || value instanceof Number) {
      spend(ELEMENT);
    } else if (depth > Json.MAX_DEPTH) {
      throw new Exceeded(
          "A list or map holds itself, or is nested more than " + Json.MAX_DEPTH + " levels deep.");
    } else if (value instanceof Collection<?> elements) {
      spend(ELEMENT + elements.size());
      elements.forEach(element -> charge(element, depth + 1));
    } else if (value instanceof Map<?, ?> map) {
      charge(map.entrySet(), depth - 1);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      charge(entry.getKey(), depth + 1);
      charge(entry.getValue(), depth + 1);
    } else if (value instanceof Optional<?> optional) {
      charge(optional.orElse(null), depth + 1);
    } else {
      spend(value instanceof CharSequence text ? text.length() : ELEMENT);
    }
  }

  /** Wraps the input of a regular expression, so that backtracking is charged. */
  public CharSequence metered(CharSequence text) {
    return new MeteredText(text, this::spend);
  }
}
