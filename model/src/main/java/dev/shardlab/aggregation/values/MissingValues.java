package dev.shardlab.aggregation.values;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.column.Dictionary;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.query.ShardContext;
import java.util.Objects;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Other values, with the value of {@code missing} for each document that has none. */
final class MissingValues extends Values {
  private final Values present;
  private final ValuesByRow runs;
  private final long missingValue;
  private int[] firstOfRow = {};

  /** Set if {@code missing} is a string that {@link #present} has no number for. */
  private final @Nullable BytesRef newTerm;

  private MissingValues(
      Values present, Encoding encoding, long missingValue, @Nullable BytesRef newTerm) {
    super(present.type(), encoding, present.format());
    this.present = present;
    this.runs = new ValuesByRow(present);
    this.missingValue = missingValue;
    this.newTerm = newTerm;
  }

  static Values of(Values present, JsonNode missing, ShardContext shard) {
    if (present.type() == ValueType.GEO_POINT) {
      return new MissingValues(present, Encoding.GEO_POINT, GeoPoint.parse(missing).encode(), null);
    }
    if (missing.isContainerNode() || !ValueType.TERMS.contains(present.type())) {
      throw EngineException.illegalArgument(
          "[missing] cannot be " + missing + " for values of the type " + present.type());
    }
    return present.encoding().hasDictionary()
        ? ofTerm(present, present.format().parseBytes(missing.asText()))
        : ofNumber(present, missing.asText(), shard);
  }

  private static Values ofTerm(Values present, BytesRef term) {
    if (present instanceof ScriptValues script) {
      return new MissingValues(present, present.encoding(), script.number(term), null);
    }
    Dictionary terms = Objects.requireNonNull(present.dictionary());
    int ordinal = terms.find(term);
    return ordinal >= 0
        ? new MissingValues(present, present.encoding(), ordinal, null)
        : new MissingValues(present, present.encoding(), terms.size(), term);
  }

  /** A fraction turns whole numbers into doubles, as in the engines. */
  private static Values ofNumber(Values present, String text, ShardContext shard) {
    ValueFormat format =
        present.type() == ValueType.NUMBER ? new ValueFormat.Raw() : present.format();
    double number = format.parseDouble(text, false, shard::nowMillis);
    if (present.encoding().isFloatingPoint() || number % 1 != 0) {
      return new MissingValues(present, Encoding.DOUBLE, Encoding.encodeDouble(number), null);
    }
    boolean unsigned = present.encoding().kind() == Encoding.Kind.UNSIGNED_LONG;
    // Where it is read through a double, an unsigned one stops at the greatest signed long.
    String digits =
        shard.engine().has(TermsTraits.MISSING_KEEPS_EVERY_DIGIT)
            ? text
            : Long.toString((long) number);
    long whole =
        unsigned
            ? new ValueFormat.UnsignedLong().parseLong(digits, false, shard::nowMillis)
            : whole(number, text, shard);
    return new MissingValues(present, present.encoding(), whole, null);
  }

  /** Some engines read it through a double, and so lose the last digits of a large number. */
  private static long whole(double number, String text, ShardContext shard) {
    boolean exact =
        shard.engine().has(TermsTraits.MISSING_KEEPS_EVERY_DIGIT) && text.matches("-?\\d{16,18}");
    return exact ? Long.parseLong(text) : (long) number;
  }

  @Override
  public RowBlock read(RowBlock block) {
    int found = runs.read(block);
    long[] values = present.longs();
    if (!present.encoding().equals(encoding())) {
      for (int i = 0; i < found; i++) {
        values[i] = convert(values[i]);
      }
    }
    if (runs.hasOneEach()) {
      longs = ArrayUtil.growNoCopy(longs, found);
      System.arraycopy(values, 0, longs, 0, found);
      return block;
    }
    fillGaps(block, runs.starts(), values);
    return rows;
  }

  @Override
  public long min() {
    return present.min() > present.max()
        ? missingValue
        : Math.min(missingValue, convertBound(present.min()));
  }

  @Override
  public long max() {
    return present.min() > present.max()
        ? missingValue
        : Math.max(missingValue, convertBound(present.max()));
  }

  @Override
  public BytesRef term(long value) {
    return newTerm != null && value == missingValue ? newTerm : present.term(value);
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return newTerm == null ? present.dictionary() : null;
  }

  @Override
  public int compare(long left, long right) {
    return newTerm != null && left != missingValue && right != missingValue
        ? Long.compare(left, right)
        : super.compare(left, right);
  }

  @Override
  public Values withoutMissing() {
    boolean apart = missingValue < present.min() || missingValue > present.max();
    return apart && present.encoding().equals(encoding()) ? present : this;
  }

  @Override
  public long missingValue() {
    return missingValue;
  }

  private void fillGaps(RowBlock block, int[] starts, long[] values) {
    firstOfRow = ArrayUtil.growNoCopy(firstOfRow, block.count());
    int count = 0;
    for (int row = 0; row < block.count(); row++) {
      firstOfRow[row] = count;
      count += Math.max(1, starts[row + 1] - starts[row]);
    }
    int[] origins = repeatRows(block, firstOfRow, count);
    longs = ArrayUtil.growNoCopy(longs, count);
    for (int i = 0; i < count; i++) {
      int row = origins[i];
      longs[i] =
          starts[row] == starts[row + 1] ? missingValue : values[starts[row] + i - firstOfRow[row]];
    }
    if (count > block.count()) {
      rows.markRepeats();
    }
  }

  private long convertBound(long bound) {
    return present.encoding().equals(encoding()) ? bound : convert(bound);
  }

  private long convert(long value) {
    return Encoding.encodeDouble(present.encoding().toDouble(value));
  }
}
