package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.query.ShardContext;
import dev.shardlab.time.DateFormat;
import dev.shardlab.time.Instants;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The keys of a field that is sorted as whole numbers: integers, dates and booleans. */
final class WholeKeys implements Keys {
  private final FieldSort sort;
  private final ShardContext context;
  private final FieldReader reader;
  private final ValueFormat format;
  private final @Nullable LongUnaryOperator conversion;
  private final long absent;

  WholeKeys(
      FieldSort sort,
      ShardContext context,
      @Nullable Field field,
      FieldReader reader,
      String type) {
    this.sort = sort;
    this.context = context;
    this.reader = reader;
    boolean asInteger =
        type.equals("boolean") && context.engine().has(HitsTraits.BOOLEANS_SORT_IN_32_BITS);
    this.format = format(field, sort.format(), asInteger ? "long" : type).on(context.engine());
    this.conversion = field == null ? null : conversion(field, type);
    this.absent = sort.missingIsValue() ? parseMissing() : extreme(type);
  }

  @Override
  public long of(int segment, int doc) {
    int count = reader.read(segment, doc);
    long[] values = reader.values();
    for (int i = 0; conversion != null && i < count; i++) {
      values[i] = conversion.applyAsLong(values[i]);
    }
    return count == 0 ? absent : sort.mode().of(values, count);
  }

  @Override
  public void read(int segment, int[] docs, int count, long[] into) {
    if (conversion != null || !reader.readOneEach(segment, docs, count, into)) {
      Keys.super.read(segment, docs, count, into);
    }
  }

  @Override
  public long @Nullable [] leastRanks(int segment, int stretch) {
    return reader.leastRanks(
        segment,
        stretch,
        sort,
        conversion == null ? LongUnaryOperator.identity() : conversion,
        absent);
  }

  @Override
  public long parse(JsonNode value) {
    return value.isNumber() && !(format instanceof ValueFormat.UnsignedLong)
        ? value.asLong()
        : format.parseLong(value.asText(), false, context::nowMillis);
  }

  @Override
  public SortValue value(long key) {
    if (format instanceof ValueFormat.UnsignedLong) {
      return SortValue.whole(key, BigIntegerNode.valueOf(ValueFormat.UnsignedLong.unflip(key)));
    }
    boolean formatted = sort.format() != null && format instanceof ValueFormat.Date;
    return SortValue.whole(
        key, formatted ? TextNode.valueOf(format.format(key)) : LongNode.valueOf(key));
  }

  private long parseMissing() {
    ValueFormat plain = format instanceof ValueFormat.UnsignedLong ? format : new ValueFormat.Raw();
    return plain.parseLong(sort.missing(), false, context::nowMillis);
  }

  private long extreme(String type) {
    Engine engine = context.engine();
    boolean narrow =
        switch (type) {
          case "integer", "short", "byte" -> engine.has(HitsTraits.INTEGERS_SORT_IN_32_BITS);
          case "boolean" -> engine.has(HitsTraits.BOOLEANS_SORT_IN_32_BITS);
          default -> false;
        };
    if (!sort.missingIsLeast()) {
      return narrow ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }
    if (type.equals("date_nanos") && engine.has(HitsTraits.MISSING_NANOS_SORT_AS_ZERO)) {
      return 0;
    }
    return narrow ? Integer.MIN_VALUE : Long.MIN_VALUE;
  }

  private static ValueFormat format(@Nullable Field field, @Nullable String pattern, String type) {
    ValueFormat own = field == null ? new ValueFormat.Raw() : field.format(pattern, null);
    if (!type.startsWith("date")) {
      return type.equals("long") ? new ValueFormat.Raw() : own;
    }
    String fallback = pattern == null ? DateFormat.DEFAULT_PATTERN : pattern;
    return new ValueFormat.Date(
        own instanceof ValueFormat.Date date ? date.pattern() : fallback,
        ZoneOffset.UTC,
        type.equals("date_nanos"));
  }

  /** What {@code numeric_type} does to a stored value, or null for nothing. */
  private static @Nullable LongUnaryOperator conversion(Field field, String type) {
    Encoding encoding = field.encoding();
    if (encoding.isFloatingPoint()) {
      return stored -> (long) encoding.toDouble(stored);
    }
    if (field.type() instanceof FieldType.Date date
        && type.equals(date.nanos() ? "date" : "date_nanos")) {
      return date.nanos()
          ? nanos -> nanos / Instants.NANOS_PER_MILLI
          : millis -> Instants.toNanosClamped(Instant.ofEpochMilli(millis));
    }
    return null;
  }
}
