package dev.shardlab.field;

import dev.shardlab.format.ValueFormat;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How hits are sorted by a field.
 *
 * @param format reads {@code search_after}, and shows the keys
 * @param least for whole numbers, the key of a missing value that sorts before all others
 * @param conversion turns a stored long into its key; null if they are equal
 */
public record Sorting(
    KeyKind kind,
    ValueFormat format,
    long least,
    long greatest,
    @Nullable LongUnaryOperator conversion) {
  /** What is compared. */
  public enum KeyKind {
    TERMS,
    LONGS,
    FLOATS,
    DOUBLES
  }

  public Sorting(KeyKind kind, ValueFormat format) {
    this(kind, format, Long.MIN_VALUE, Long.MAX_VALUE, null);
  }

  /** Whole numbers whose missing values sort as the extremes of 32 bits. */
  public static Sorting integers(ValueFormat format) {
    return new Sorting(KeyKind.LONGS, format, Integer.MIN_VALUE, Integer.MAX_VALUE, null);
  }

  /** The kind, with whole numbers of 32 bits set apart. */
  public String keyType() {
    return greatest == Integer.MAX_VALUE ? "INTEGERS" : kind.name();
  }
}
