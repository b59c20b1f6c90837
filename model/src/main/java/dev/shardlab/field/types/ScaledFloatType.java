package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameter;
import dev.shardlab.field.Parameters;
import dev.shardlab.format.ValueFormat;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** {@code scaled_float}: the value times a factor, rounded to a long. */
final class ScaledFloatType extends NumberType {
  private final double factor;

  ScaledFloatType(Parameters parameters) {
    super(parameters, Encoding.scaled(parameters.get("scaling_factor").explicit().decimal(0)));
    factor = encoding().scale();
    if (!(factor > 0 && Double.isFinite(factor))) {
      throw Parameter.error("Field [" + path() + "] needs a positive [scaling_factor]");
    }
    acceptNumberParameters();
    allow(Capability.SKIPS_BY_SCALED_VALUES);
    parameters.acceptNullValue(value -> DoubleNode.valueOf(ValueFormat.number(value.text())));
  }

  @Override
  long encode(FieldValue value) {
    double number =
        value.token().isNumeric() ? value.doubleValue() : ValueFormat.number(text(value));
    return Math.round(requireFinite(number, number) * factor);
  }

  /** A term finds the documents that were given the same number, however coarsely it is stored. */
  @Override
  public Match termQuery(String value, Match.Context context) {
    long stored = Math.round(Double.parseDouble(value) * factor);
    return new Match.LongsBetween(stored, stored);
  }

  @Override
  BigInteger nearest(String end, boolean floor, Bounds bounds, Match.Context context) {
    BigDecimal scaled = decimal(end).multiply(BigDecimal.valueOf(factor));
    return engineHas(QueryTraits.ROUNDS_SCALED_BOUNDS)
        ? BigInteger.valueOf(Math.round(scaled.doubleValue()))
        : round(scaled, floor);
  }

  @Override
  public Distance distance(@Nullable JsonNode origin, LongSupplier nowMillis) {
    if (!engineHas(QueryTraits.DECAYS_SCALED_FLOATS)) {
      throw EngineException.parsing(
          "field ["
              + path()
              + "] is of type [scaled_float], but only numeric types are supported.");
    }
    return super.distance(origin, nowMillis);
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    return DoubleNode.valueOf(encode(value) / factor);
  }
}
