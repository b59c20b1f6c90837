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
import org.jspecify.annotations.Nullable;

/**
 * {@code gauss}, {@code exp} and {@code linear}: 1 near an origin, and {@code decay} at {@code
 * scale}.
 */
public record Decay(
    Curve curve,
    String field,
    @Nullable JsonNode origin,
    String scale,
    @Nullable String offset,
    double decay,
    Pick pick)
    implements ScoreFunction {

  public enum Curve {
    GAUSS,
    EXP,
    LINEAR
  }

  /** Which distance counts for a document with several values. */
  public enum Pick {
    MIN,
    MAX,
    AVG,
    SUM
  }

  static Decay parse(Curve curve, Options options) {
    Pick pick = options.choice("multi_value_mode", Pick.MIN);
    List<String> fields = options.unread();
    if (fields.size() != 1) {
      throw options.error("takes one field, found " + fields);
    }
    String field = fields.get(0);
    return Options.read(
        field,
        Options.PARSING,
        options.required(field),
        shape ->
            new Decay(
                curve,
                field,
                shape.node("origin"),
                shape.requiredString("scale"),
                shape.string("offset"),
                shape.number("decay", 0.5),
                pick));
  }

  @Override
  public Stream<FieldRead> reads() {
    boolean isPoint = origin != null && (origin.isContainerNode() || origin.asText().contains(","));
    return Stream.of(FieldRead.filter(field, isPoint ? FieldRead.Use.GEO : FieldRead.Use.NUMBER));
  }

  @Override
  public Bound bind(ShardContext context) {
    Field mapped = context.reader().field(field);
    if (mapped == null) {
      throw EngineException.parsing("unknown field [" + field + "]");
    }
    mapped.requireDocValues();
    FieldType.Distance measure = mapped.type().distance(origin, context::nowMillis);
    double width = measure.parseLength().applyAsDouble(scale);
    double plateau = offset == null ? 0 : measure.parseLength().applyAsDouble(offset);
    if (!(width > 0 && plateau >= 0 && decay > 0 && decay < 1)) {
      throw EngineException.illegalArgument(
          "[scale] must be above 0, [offset] at least 0, and [decay] between 0 and 1");
    }
    return (segment, query) -> {
      Column column = context.reader().docValues(segment, mapped);
      return doc -> height(distance(column, doc, measure, plateau) / width);
    };
  }

  private double distance(Column column, int doc, FieldType.Distance measure, double plateau) {
    int start = column.start(doc);
    int end = column.end(doc);
    double picked = 0;
    for (int index = start; index < end; index++) {
      double distance =
          Math.max(0, measure.fromOrigin().applyAsDouble(column.value(index)) - plateau);
      picked =
          switch (pick) {
            case MIN -> index == start ? distance : Math.min(picked, distance);
            case MAX -> Math.max(picked, distance);
            case SUM -> picked + distance;
            case AVG -> picked + distance / (end - start);
          };
    }
    return picked;
  }

  private double height(double scales) {
    return switch (curve) {
      case GAUSS -> Math.pow(decay, scales * scales);
      case EXP -> Math.pow(decay, scales);
      case LINEAR -> Math.max(0, 1 - scales * (1 - decay));
    };
  }
}
