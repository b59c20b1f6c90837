package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The numbers from {@code from} up to but without {@code to}. An open end is infinite. */
public record NumberRange(@Nullable String key, double from, double to) {
  static final Comparator<NumberRange> ORDER =
      Comparator.comparingDouble(NumberRange::from).thenComparingDouble(NumberRange::to);

  RangeBuckets.Label label(ValueFormat format) {
    ObjectNode ends = Json.object();
    String name = show("from", from, format, ends) + "-" + show("to", to, format, ends);
    return new RangeBuckets.Label(Objects.requireNonNullElse(key, name), ends);
  }

  NumberRange map(DoubleUnaryOperator change) {
    return new NumberRange(key, change.applyAsDouble(from), change.applyAsDouble(to));
  }

  /** The stored longs of a domain whose numbers are in this range. */
  RangeLayer.Span span(Encoding encoding, RangeLayer.Span domain) {
    long min = domain.first();
    long max = domain.last();
    if (min > max
        || !(from < to)
        || encoding.toDouble(min) >= to
        || encoding.toDouble(max) < from) {
      return RangeLayer.Span.EMPTY;
    }
    LongPredicate belowFrom = stored -> isBelow(stored, encoding, from);
    return new RangeLayer.Span(
        belowFrom.test(min) ? RangeTable.lastPassing(min, max, belowFrom) + 1 : min,
        RangeTable.lastPassing(min, max, stored -> isBelow(stored, encoding, to)));
  }

  /** Doubles that are not numbers sort beyond both infinities. */
  private static boolean isBelow(long stored, Encoding encoding, double end) {
    double number = encoding.toDouble(stored);
    return Double.isNaN(number) ? stored < 0 : number < end;
  }

  private static String show(String name, double end, ValueFormat format, ObjectNode into) {
    if (Double.isInfinite(end)) {
      return "*";
    }
    String text = format.format(end);
    into.put(name, end);
    if (!format.isRaw()) {
      into.set(name + "_as_string", format.typed(text));
    }
    return text;
  }
}
