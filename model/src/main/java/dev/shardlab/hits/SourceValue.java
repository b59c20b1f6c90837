package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.format.IpAddresses;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.mapping.FieldType.Numeric;
import dev.shardlab.mapping.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shows a value of the source as a field's mapping understands it. */
record SourceValue(Field field, @Nullable String format, Engine engine) {
  SourceValue {
    FieldType type = field.type() instanceof FieldType.Range range ? range.bound() : field.type();
    if (type instanceof FieldType.Date) {
      field.format(format, null);
    } else if (format != null
        && !(type instanceof FieldType.Geo && Set.of("geojson", "wkt").contains(format))) {
      throw EngineException.illegalArgument(
          "Field ["
              + field.path()
              + "] of type ["
              + field.typeName()
              + "] doesn't support the format ["
              + format
              + "]");
    }
  }

  /** Leaves out the values that the field did not index. */
  List<JsonNode> show(List<JsonNode> values) {
    List<JsonNode> shown = new ArrayList<>();
    for (JsonNode written : values) {
      JsonNode value = written.isNull() ? field.nullValue() : written;
      if (value != null && !value.isNull()) {
        indexed(value).ifPresent(shown::add);
      }
    }
    return shown;
  }

  /** The values that {@link #show} leaves out as too long or malformed. */
  List<JsonNode> ignored(List<JsonNode> values) {
    return values.stream().filter(value -> !value.isNull() && indexed(value).isEmpty()).toList();
  }

  private Optional<JsonNode> indexed(JsonNode value) {
    if (field.type() instanceof FieldType.Keyword keyword
        && value.asText().length() > keyword.ignoreAbove()) {
      return Optional.empty();
    }
    try {
      return Optional.of(convert(value, field.type()));
    } catch (EngineException | NumberFormatException malformed) {
      return Optional.empty();
    }
  }

  private JsonNode convert(JsonNode value, FieldType type) {
    String text = value.asText();
    if (type instanceof FieldType.Range range && value.isObject()) {
      ObjectNode ends = Json.object();
      value.forEachEntry(
          (name, end) -> ends.set(name, end.isNull() ? end : convert(end, range.bound())));
      return ends;
    }
    if (type instanceof Numeric numeric) {
      return number(text, numeric);
    }
    if (type instanceof FieldType.ScaledFloat scaled) {
      return DoubleNode.valueOf(
          Numbers.encodeScaled(scaled, Numbers.parseDouble(text)) / scaled.factor());
    }
    if (type instanceof FieldType.Date date) {
      long stored = date.nanos() ? date.format().parseNanos(text) : date.format().parseMillis(text);
      return TextNode.valueOf(field.format(format, null).format(stored));
    }
    if (type instanceof FieldType.Bool) {
      return BooleanNode.valueOf(
          !text.isEmpty() && new ValueFormat.Bool().parseLong(text, false, () -> 0) == 1);
    }
    if (type instanceof FieldType.Geo) {
      return point(GeoPoint.parse(value));
    }
    return TextNode.valueOf(
        type instanceof FieldType.Ip
            ? IpAddresses.format(IpAddresses.parse(text))
            : field.normalize(text).utf8ToString());
  }

  private JsonNode number(String text, Numeric type) {
    long stored = Numbers.encode(type, text, true);
    return switch (type) {
      case UNSIGNED_LONG -> BigIntegerNode.valueOf(ValueFormat.UnsignedLong.unflip(stored));
      case DOUBLE -> DoubleNode.valueOf(Encoding.DOUBLE.toDouble(stored));
      case FLOAT, HALF_FLOAT ->
          FloatNode.valueOf(
              engine.has(HitsTraits.FIELDS_AS_INDEXED)
                  ? (float) Encoding.FLOAT.toDouble(stored)
                  : Float.parseFloat(text));
      default -> LongNode.valueOf(stored);
    };
  }

  private JsonNode point(GeoPoint point) {
    if ("wkt".equals(format)) {
      return TextNode.valueOf("POINT (" + point.lon() + " " + point.lat() + ")");
    }
    ObjectNode json = Json.object();
    json.putArray("coordinates").add(point.lon()).add(point.lat());
    return json.put("type", "Point");
  }
}
