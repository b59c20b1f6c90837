package dev.shardlab.field;

import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.NumericUtils;

/**
 * The terms of a range field: the lower end, then the upper, both inclusive and of equal length. An
 * open end holds the type's extreme.
 */
public final class Ranges {
  private Ranges() {}

  /** For numbers and dates, in the encoding of {@link FieldType#rangeEnds}. */
  public static long lower(BytesRef range) {
    return NumericUtils.sortableBytesToLong(range.bytes, range.offset);
  }

  public static long upper(BytesRef range) {
    return NumericUtils.sortableBytesToLong(range.bytes, range.offset + Long.BYTES);
  }
}
