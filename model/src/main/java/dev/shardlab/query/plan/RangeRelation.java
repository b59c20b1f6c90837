package dev.shardlab.query.plan;

import dev.shardlab.column.Dictionary;
import dev.shardlab.fielddata.FieldData;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** The stored ranges that stand in a relation to the one asked for, encoded as they are. */
public record RangeRelation(String path, Relation relation, BytesRef asked) implements ColumnPlan {
  public enum Relation {
    INTERSECTS,
    CONTAINS,
    WITHIN
  }

  @Override
  public FixedBitSet docs(FieldData data) {
    Dictionary ranges = data.column().dictionary();
    return data.anyOf(
        IntStream.range(0, ranges.size())
            .filter(ordinal -> accepts(ranges.term(ordinal)))
            .asLongStream()
            .toArray());
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COSTLY;
  }

  private boolean accepts(BytesRef stored) {
    return switch (relation) {
      case INTERSECTS -> atMost(stored, 0, asked, 1) && atMost(asked, 0, stored, 1);
      case CONTAINS -> atMost(stored, 0, asked, 0) && atMost(asked, 1, stored, 1);
      case WITHIN -> atMost(asked, 0, stored, 0) && atMost(stored, 1, asked, 1);
    };
  }

  /** Compares two ends of ranges: 0 is a lower end, and 1 an upper. */
  private static boolean atMost(BytesRef left, int leftEnd, BytesRef right, int rightEnd) {
    int length = left.length / 2;
    int leftStart = left.offset + leftEnd * length;
    int rightStart = right.offset + rightEnd * length;
    return Arrays.compareUnsigned(
            left.bytes, leftStart, leftStart + length, right.bytes, rightStart, rightStart + length)
        <= 0;
  }
}
