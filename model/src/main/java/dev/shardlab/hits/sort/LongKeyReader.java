package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.field.Sorting;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.query.ShardContext;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The keys of a field that is sorted as whole numbers: integers, dates and booleans. */
final class LongKeyReader implements KeyReader {
  private final FieldSort sort;
  private final ShardContext context;
  private final FieldReader reader;
  private final ValueFormat format;
  private final @Nullable LongUnaryOperator conversion;
  private final long absent;
  private final boolean isUnsigned;
  private final boolean skipsZero;

  LongKeyReader(
      FieldSort sort,
      ShardContext context,
      FieldReader reader,
      Encoding encoding,
      Sorting sorting) {
    this.sort = sort;
    this.context = context;
    this.reader = reader;
    this.format = sorting.format().on(context.engine());
    this.conversion = conversion(encoding, sorting, sort.numericType() != null);
    this.isUnsigned = encoding.equals(Encoding.UNSIGNED_LONG) && conversion == null;
    this.skipsZero =
        isUnsigned
            && sort.mode() == SortMode.MIN
            && sort.nested() == null
            && context.engine().has(HitsTraits.UNSIGNED_MIN_SKIPS_ZERO)
            && !context.exact();
    long extreme = sort.missingIsLeast() ? sorting.least() : sorting.greatest();
    this.absent =
        sort.missingIsValue()
            ? format.plain().parseLong(sort.missing(), false, context::nowMillis)
            : extreme;
  }

  @Override
  public long of(int segment, int doc) {
    int count = reader.read(segment, doc);
    long[] values = reader.values();
    for (int i = 0; conversion != null && i < count; i++) {
      values[i] = conversion.applyAsLong(values[i]);
    }
    if (skipsZero
        && count > 1
        && values[0] == Long.MIN_VALUE
        && values[1] < 0
        && values[count - 1] < 0) {
      return values[1];
    }
    if (count == 0) {
      return absent;
    }
    return isUnsigned ? sort.mode().ofUnsigned(values, count) : sort.mode().of(values, count);
  }

  @Override
  public void read(int segment, int[] docs, int count, long[] into) {
    if (conversion != null || !reader.readOneEach(segment, docs, count, into)) {
      KeyReader.super.read(segment, docs, count, into);
    }
  }

  @Override
  public long @Nullable [] leastRanks(int segment, int blockSize) {
    return reader.leastRanks(
        segment,
        blockSize,
        sort,
        conversion == null ? LongUnaryOperator.identity() : conversion,
        absent);
  }

  @Override
  public long missingKey() {
    return absent;
  }

  @Override
  public long parse(JsonNode value) {
    // A fraction is rounded towards zero.
    return value.isNumber()
        ? format.plain().parseLong(value.asText(), value.asDouble() < 0, context::nowMillis)
        : format.parseLong(value.asText(), false, context::nowMillis);
  }

  @Override
  public SortValue value(long key) {
    return SortValue.whole(key, (sort.format() == null ? format.plain() : format).toJson(key));
  }

  private static @Nullable LongUnaryOperator conversion(
      Encoding encoding, Sorting sorting, boolean hasNumericType) {
    if (encoding.isFloatingPoint()) {
      return stored -> (long) encoding.toDouble(stored);
    }
    return hasNumericType && encoding.equals(Encoding.UNSIGNED_LONG)
        ? stored -> stored < 0 ? stored ^ Long.MIN_VALUE : Long.MAX_VALUE
        : sorting.conversion();
  }
}
