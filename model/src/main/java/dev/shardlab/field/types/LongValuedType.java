package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import dev.shardlab.field.ValueType;
import java.math.BigInteger;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A base for the types that store one long for each value, in the order of the values. */
abstract class LongValuedType extends FieldType {
  private static final BigInteger LEAST = BigInteger.valueOf(Long.MIN_VALUE);
  private static final BigInteger GREATEST = BigInteger.valueOf(Long.MAX_VALUE);

  LongValuedType(Parameters parameters, ValueType valueType, Encoding encoding) {
    super(parameters, valueType, encoding);
  }

  /** The long to store for a document's value. */
  abstract long encode(FieldValue value);

  /**
   * The stored long nearest to an end of a query: at or below it if {@code floor}, else at or
   * above. The two differ for 1.5 among integers, and for a whole day among milliseconds.
   */
  abstract BigInteger nearest(String end, boolean floor, Bounds bounds, Match.Context context);

  @Override
  public void parse(FieldValue value, ValueSink into) {
    into.add(encode(value));
  }

  @Override
  public Match rangeQuery(Bounds bounds, Match.Context context) {
    BigInteger from = LEAST;
    BigInteger to = GREATEST;
    if (bounds.from() != null) {
      BigInteger end = nearest(bounds.from().asText(), !bounds.includeFrom(), bounds, context);
      from = from.max(bounds.includeFrom() ? end : end.add(BigInteger.ONE));
    }
    if (bounds.to() != null) {
      BigInteger end = nearest(bounds.to().asText(), bounds.includeTo(), bounds, context);
      to = to.min(bounds.includeTo() ? end : end.subtract(BigInteger.ONE));
    }
    return from.compareTo(to) > 0
        ? Match.NONE
        : new Match.LongsBetween(from.longValue(), to.longValue());
  }

  @Override
  public Distance distance(@Nullable JsonNode origin, LongSupplier nowMillis) {
    double center = Double.parseDouble(requireOrigin(origin).asText());
    return new Distance(
        stored -> Math.abs(encoding().toDouble(stored) - center), Double::parseDouble);
  }

  @Override
  public ScriptView scriptView() {
    return encoding().isFloatingPoint()
        ? new ScriptView(Double.class, (stored, terms) -> encoding().toDouble(stored))
        : new ScriptView(Long.class, (stored, terms) -> stored);
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    return format(null, null).toJson(encode(value));
  }

  /** Accepts {@code skip_list}, on the engines that have it. */
  final void acceptSkipList() {
    if (engineHas(MappingTraits.SKIP_LISTS)) {
      parameters.get("skip_list").flag(false);
    }
  }
}
