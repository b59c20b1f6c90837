package dev.shardlab.script;

import dev.shardlab.column.Encoding;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.script.runtime.ScriptNode;
import java.time.ZonedDateTime;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A field that is named by a constant, so that its column can be read without boxing.
 *
 * @param isExpression whether it is read as the language {@code expression} does: every value is a
 *     number, and a missing one is 0
 */
record FieldNode(ScriptDocValues get, boolean isExpression) implements ScriptNode {
  @Override
  public @Nullable ScriptNode select(String key) {
    return switch (key) {
      case "value" -> isExpression ? formula(get.field().encoding()) : value();
      case "length" -> call("size");
      case "empty" -> call("isEmpty");
      case "lat" -> coordinate(GeoPoint::decodeLat);
      case "lon" -> coordinate(GeoPoint::decodeLon);
      default -> null;
    };
  }

  @Override
  public @Nullable ScriptNode call(String method) {
    ScriptDocValues values = get;
    return switch (method) {
      case "size", "count" ->
          method.equals("size") || isExpression ? new DocValueNodes.Size(values) : null;
      case "isEmpty" -> new DocValueNodes.IsEmpty(values);
      case "getValue" -> select("value");
      default -> null;
    };
  }

  private ScriptNode value() {
    ScriptDocValues values = get;
    Class<?> type = values.valueClass();
    if (type == Double.class) {
      return new DocValueNodes.DoubleValue(values);
    } else if (type == Boolean.class) {
      return (ScriptNode.OfBoolean) () -> values.stored(0) != 0;
    } else if (type == Long.class) {
      return new DocValueNodes.LongValue(values);
    } else if (type == ZonedDateTime.class && values.field().encoding().equals(Encoding.LONG)) {
      return new DateNode(values);
    }
    return () -> values.get(0);
  }

  private ScriptNode.@Nullable OfDouble formula(Encoding encoding) {
    ScriptDocValues values = get;
    return encoding.isNumber()
        ? () -> values.isEmpty() ? 0 : encoding.toDouble(values.stored(0))
        : null;
  }

  private ScriptNode.@Nullable OfDouble coordinate(LongToDoubleFunction decode) {
    ScriptDocValues values = get;
    return values.valueClass() == GeoPoint.class
        ? () -> isExpression && values.isEmpty() ? 0 : decode.applyAsDouble(values.stored(0))
        : null;
  }
}
