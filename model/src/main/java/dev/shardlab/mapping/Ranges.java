package dev.shardlab.mapping;

import java.util.Arrays;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.NumericUtils;

/**
 * The terms of a range field: the lower end, then the upper, both inclusive and of equal length. A
 * number or date is a long in the bound's {@link Field#encoding(FieldType)}. An open end holds the
 * type's extreme.
 */
public final class Ranges {
  private Ranges() {}

  public static BytesRef of(long lower, long upper) {
    byte[] bytes = new byte[2 * Long.BYTES];
    NumericUtils.longToSortableBytes(lower, bytes, 0);
    NumericUtils.longToSortableBytes(upper, bytes, Long.BYTES);
    return new BytesRef(bytes);
  }

  public static BytesRef of(BytesRef lower, BytesRef upper) {
    byte[] bytes = Arrays.copyOfRange(lower.bytes, lower.offset, lower.offset + 2 * lower.length);
    System.arraycopy(upper.bytes, upper.offset, bytes, lower.length, upper.length);
    return new BytesRef(bytes);
  }

  public static long lower(BytesRef range) {
    return NumericUtils.sortableBytesToLong(range.bytes, range.offset);
  }

  public static long upper(BytesRef range) {
    return NumericUtils.sortableBytesToLong(range.bytes, range.offset + Long.BYTES);
  }

  public static BytesRef lowerAddress(BytesRef range) {
    return new BytesRef(range.bytes, range.offset, range.length / 2);
  }

  public static BytesRef upperAddress(BytesRef range) {
    return new BytesRef(range.bytes, range.offset + range.length / 2, range.length / 2);
  }
}
