package dev.shardlab.query.score;

import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;

/** {@code field_value_factor}. {@code missing} is NaN if a document must have a value. */
public record FieldValueFactor(String field, float factor, Modifier modifier, double missing)
    implements ScoreFunction {
  public enum Modifier {
    NONE,
    LOG,
    LOG1P,
    LOG2P,
    LN,
    LN1P,
    LN2P,
    SQUARE,
    SQRT,
    RECIPROCAL;

    double apply(double value) {
      return switch (this) {
        case NONE -> value;
        case LOG -> Math.log10(value);
        case LOG1P -> Math.log10(value + 1);
        case LOG2P -> Math.log10(value + 2);
        case LN -> Math.log(value);
        case LN1P -> Math.log1p(value);
        case LN2P -> Math.log1p(value + 1);
        case SQUARE -> value * value;
        case SQRT -> Math.sqrt(value);
        case RECIPROCAL -> 1 / value;
      };
    }
  }

  static FieldValueFactor parse(Options options) {
    return new FieldValueFactor(
        options.requiredString("field"),
        (float) options.number("factor", 1),
        options.choice("modifier", Modifier.NONE),
        options.number("missing", Double.NaN));
  }

  @Override
  public Bound bind(ShardContext context) {
    Field mapped = context.field(field);
    if (mapped == null && !Double.isNaN(missing)) {
      return (segment, query) -> doc -> score(missing);
    }
    if (mapped == null || !mapped.encoding().isNumber()) {
      throw EngineException.illegalArgument(
          "[field_value_factor] needs a numeric field, and [" + field + "] is none");
    }
    mapped.requireDocValues();
    Encoding encoding = mapped.encoding();
    return (segment, query) -> {
      Column column = context.snapshot().docValues(segment, mapped);
      return doc ->
          score(
              column.start(doc) < column.end(doc)
                  ? encoding.toDouble(column.value(column.start(doc)))
                  : missing);
    };
  }

  private double score(double value) {
    if (Double.isNaN(value)) {
      throw EngineException.illegalArgument(
          "Missing value for field [" + field + "]: give [field_value_factor] a [missing]");
    }
    return modifier.apply(value * factor);
  }
}
