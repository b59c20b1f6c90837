package dev.shardlab.query.score;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.geo.DistanceUnit;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.query.ShardContext;
import dev.shardlab.time.Durations;
import dev.shardlab.time.Instants;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToDoubleFunction;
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

  /** How far a stored value is from the origin, and how a length is read, in the same unit. */
  private record Measure(LongToDoubleFunction distance, ToDoubleFunction<String> length) {}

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
    Field mapped = context.field(field);
    if (mapped == null) {
      throw EngineException.parsing("unknown field [" + field + "]");
    }
    mapped.requireDocValues();
    Measure measure = measure(mapped, context);
    double width = measure.length().applyAsDouble(scale);
    double plateau = offset == null ? 0 : measure.length().applyAsDouble(offset);
    if (!(width > 0 && plateau >= 0 && decay > 0 && decay < 1)) {
      throw EngineException.illegalArgument(
          "[scale] must be above 0, [offset] at least 0, and [decay] between 0 and 1");
    }
    return (segment, query) -> {
      Column column = context.reader().docValues(segment, mapped);
      return doc -> height(distance(column, doc, measure, plateau) / width);
    };
  }

  private double distance(Column column, int doc, Measure measure, double plateau) {
    int start = column.start(doc);
    int end = column.end(doc);
    double picked = 0;
    for (int index = start; index < end; index++) {
      double distance =
          Math.max(0, measure.distance().applyAsDouble(column.value(index)) - plateau);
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

  private Measure measure(Field mapped, ShardContext context) {
    if (mapped.type() instanceof FieldType.Date date) {
      long perMilli = date.nanos() ? Instants.NANOS_PER_MILLI : 1;
      long center =
          mapped
              .format(null, null)
              .parseLong(origin == null ? "now" : origin.asText(), false, context::nowMillis);
      return new Measure(
          stored -> Math.abs((double) stored - center) / perMilli,
          text -> (double) Durations.parse(text, "scale").toMillis());
    }
    if (origin == null) {
      throw EngineException.badRequest(
          "parse_exception", "both [scale] and [origin] must be set for [" + field + "]");
    }
    if (mapped.type() instanceof FieldType.Geo) {
      GeoPoint center = GeoPoint.parse(origin);
      return new Measure(
          stored -> center.metersTo(GeoPoint.decodeLat(stored), GeoPoint.decodeLon(stored)),
          DistanceUnit.METERS::parseToMeters);
    }
    if (!mapped.encoding().isNumber()) {
      throw EngineException.parsing(
          "field ["
              + field
              + "] is of type ["
              + mapped.typeName()
              + "], but only numeric types are supported.");
    }
    Encoding encoding = mapped.encoding();
    double center = Double.parseDouble(origin.asText());
    return new Measure(stored -> Math.abs(encoding.toDouble(stored) - center), Double::parseDouble);
  }
}
