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
  /** Turns of loops and calls of functions. The engines allow as many. */
  public static final int MAX_STEPS = 1_000_000;

  /** Characters and elements that are made, copied or scanned. */
  public static final int MAX_WORK = 20_000_000;

  /** Characters in one string, or elements in one collection. */
  public static final int MAX_SIZE = 1_000_000;

  /** What an element costs beside a character, roughly as their bytes compare. */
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
   * Pays for a walk through all that a value holds. Call before hashing, comparing or printing it:
   * a small list can hold itself, or hold another twice at each of sixty levels.
   */
  public <T> T weigh(T value) {
    weigh(value, 0);
    return value;
  }

  public @Nullable Object weighOrNull(@Nullable Object value) {
    weigh(value, 0);
    return value;
  }

  /**
   * A key that holds other values is compared with the keys of the container, which may have grown.
   */
  public @Nullable Object weighKey(@Nullable Object container, @Nullable Object key) {
    boolean hashes = container instanceof Set || container instanceof Map;
    if (hashes
        && (key instanceof Collection
            || key instanceof Map
            || key instanceof Map.Entry
            || key instanceof Optional)) {
      weigh(container, 0);
    }
    return weighOrNull(key);
  }

  public String text(@Nullable Object value) {
    weigh(value, 0);
    return String.valueOf(value);
  }

  private void weigh(@Nullable Object value, int depth) {
    if (value instanceof String text) {
      spend(text.length());
    } else if (value == null || value instanceof Number) {
      spend(ELEMENT);
    } else if (depth > Json.MAX_DEPTH) {
      throw new Exceeded(
          "A list or map holds itself, or is nested more than " + Json.MAX_DEPTH + " levels deep.");
    } else if (value instanceof Collection<?> elements) {
      spend(ELEMENT + elements.size());
      elements.forEach(element -> weigh(element, depth + 1));
    } else if (value instanceof Map<?, ?> map) {
      weigh(map.entrySet(), depth - 1);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      weigh(entry.getKey(), depth + 1);
      weigh(entry.getValue(), depth + 1);
    } else if (value instanceof Optional<?> optional) {
      weigh(optional.orElse(null), depth + 1);
    } else {
      spend(value instanceof CharSequence text ? text.length() : ELEMENT);
    }
  }

  /** The text as a regular expression must see it, so that backtracking is paid for. */
  public CharSequence metered(CharSequence text) {
    return new MeteredText(text, this::spend);
  }
}
