package dev.shardlab.query.score;

import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.stream.Stream;
import org.apache.lucene.util.ArrayUtil;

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
        EngineException.renamingPlain(Options.PARSING, () -> options.requiredString("field")),
        (float) options.number("factor", 1),
        options.choice("modifier", Modifier.NONE),
        options.number("missing", Double.NaN));
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.of(
        FieldRead.filter(field, FieldRead.Use.NUMBER).optionalIf(!Double.isNaN(missing)));
  }

  @Override
  public Bound bind(ShardContext context) {
    Field mapped = context.reader().field(field);
    if (mapped == null && !Double.isNaN(missing)) {
      return (segment, query) -> doc -> score(missing);
    }
    if (mapped == null || !mapped.encoding().isNumber()) {
      throw EngineException.illegalArgument(
          "[field_value_factor] needs a numeric field, and [" + field + "] is none");
    }
    mapped.requireDocValues();
    return (segment, query) ->
        new OnColumn(this, context.reader().docValues(segment, mapped), mapped.encoding());
  }

  private double score(double value) {
    if (Double.isNaN(value)) {
      throw EngineException.illegalArgument(
          "Missing value for field [" + field + "]: give [field_value_factor] a [missing]");
    }
    return modifier.apply(value * factor);
  }

  private static final class OnColumn implements Bulk {
    private final FieldValueFactor asked;
    private final Column column;
    private final Encoding encoding;
    private int[] indices = {};
    private long[] stored = {};

    OnColumn(FieldValueFactor asked, Column column, Encoding encoding) {
      this.asked = asked;
      this.column = column;
      this.encoding = encoding;
    }

    @Override
    public double applyAsDouble(int doc) {
      int start = column.start(doc);
      return asked.score(
          start < column.end(doc) ? encoding.toDouble(column.value(start)) : asked.missing);
    }

    @Override
    public boolean applyToAll(int[] docs, int count, double[] into) {
      indices = ArrayUtil.growNoCopy(indices, count);
      stored = ArrayUtil.growNoCopy(stored, count);
      if (!column.readOneEach(docs, count, indices, stored)) {
        return false;
      }
      encoding.toDoubles(stored, count, into);
      for (int i = 0; i < count; i++) {
        into[i] = asked.modifier.apply(into[i] * asked.factor);
      }
      return true;
    }
  }
}
