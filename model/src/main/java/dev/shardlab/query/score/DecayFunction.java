package dev.shardlab.query.score;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Column;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.FieldType;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.stream.Stream;

/**
 * {@code gauss}, {@code exp} and {@code linear}: 1 near an origin, and {@code decay} at {@code
 * scale}.
 *
 * @param parameters read on a shard, once the field is known, as the engines do
 */
public record DecayFunction(Curve curve, String field, JsonNode parameters, MultiValueMode mode)
    implements ScoreFunction {

  public enum Curve {
    GAUSS,
    EXP,
    LINEAR
  }

  /** Which distance counts for a document with several values. */
  public enum MultiValueMode {
    MIN,
    MAX,
    AVG,
    SUM
  }

  static DecayFunction parse(Curve curve, Options options) {
    MultiValueMode mode = options.choice("multi_value_mode", MultiValueMode.MIN);
    List<String> fields = options.unread();
    if (fields.size() != 1) {
      throw options.error("takes one field, found " + fields);
    }
    String field = fields.get(0);
    return new DecayFunction(curve, field, options.required(field), mode);
  }

  @Override
  public Stream<FieldRead> reads() {
    JsonNode origin = parameters.path("origin");
    boolean isPoint = origin.isContainerNode() || origin.asText().contains(",");
    return Stream.of(FieldRead.filter(field, isPoint ? FieldRead.Use.GEO : FieldRead.Use.NUMBER));
  }

  @Override
  public Bound bind(ShardContext context) {
    Field mapped = context.reader().field(field);
    if (mapped == null) {
      throw EngineException.parsing("unknown field [" + field + "]");
    }
    mapped.requireDocValues();
    return Options.read(
        field, "parse_exception", parameters, options -> bind(context, mapped, options));
  }

  private Bound bind(ShardContext context, Field mapped, Options options) {
    JsonNode origin = options.node("origin");
    String scale = options.string("scale");
    String offset = options.string("offset");
    double decay = options.number("decay", 0.5);
    if (scale == null) {
      throw options.unread().isEmpty()
          ? options.error("[scale] must be set")
          : options.missing("Required [scale]");
    }
    FieldType.Distance measure = mapped.type().distance(origin, context::nowMillis);
    double width = measure.parseLength().applyAsDouble(scale);
    double offsetLength = offset == null ? 0 : measure.parseLength().applyAsDouble(offset);
    if (!(width > 0 && offsetLength >= 0 && decay > 0 && decay < 1)) {
      throw EngineException.illegalArgument(
          "[scale] must be above 0, [offset] at least 0, and [decay] between 0 and 1");
    }
    return (segment, query) -> {
      Column column = context.reader().docValues(segment, mapped);
      return doc -> height(distance(column, doc, measure, offsetLength) / width, decay);
    };
  }

  private double distance(Column column, int doc, FieldType.Distance measure, double offsetLength) {
    int start = column.start(doc);
    int end = column.end(doc);
    double combined = 0;
    for (int index = start; index < end; index++) {
      double distance =
          Math.max(0, measure.fromOrigin().applyAsDouble(column.value(index)) - offsetLength);
      combined =
          switch (mode) {
            case MIN -> index == start ? distance : Math.min(combined, distance);
            case MAX -> Math.max(combined, distance);
            case SUM -> combined + distance;
            case AVG -> combined + distance / (end - start);
          };
    }
    return combined;
  }

  private double height(double scales, double decay) {
    return switch (curve) {
      case GAUSS -> Math.pow(decay, scales * scales);
      case EXP -> Math.pow(decay, scales);
      case LINEAR -> Math.max(0, 1 - scales * (1 - decay));
    };
  }
}
