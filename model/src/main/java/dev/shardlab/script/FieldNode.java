package dev.shardlab.script;

import dev.shardlab.column.Encoding;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.script.runtime.Node;
import java.time.ZonedDateTime;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A field that is named by a constant, so that its column can be read without boxing.
 *
 * @param isFormula whether it is read as the language {@code expression} does: every value is a
 *     number, and a missing one is 0
 */
record FieldNode(FieldValues get, boolean isFormula) implements Node {
  @Override
  public @Nullable Node select(String key) {
    return switch (key) {
      case "value" -> isFormula ? formula(get.field().encoding()) : value();
      case "length" -> call("size");
      case "empty" -> call("isEmpty");
      case "lat" -> coordinate(GeoPoint::decodeLat);
      case "lon" -> coordinate(GeoPoint::decodeLon);
      default -> null;
    };
  }

  @Override
  public @Nullable Node call(String method) {
    FieldValues values = get;
    return switch (method) {
      case "size", "count" ->
          method.equals("size") || isFormula ? new StoredNodes.Size(values) : null;
      case "isEmpty" -> new StoredNodes.IsEmpty(values);
      case "getValue" -> select("value");
      default -> null;
    };
  }

  private Node value() {
    FieldValues values = get;
    Class<?> type = values.valueClass();
    if (type == Double.class) {
      return new StoredNodes.Fraction(values);
    } else if (type == Boolean.class) {
      return (Node.OfBoolean) () -> values.stored(0) != 0;
    } else if (type == Long.class) {
      return new StoredNodes.Whole(values);
    } else if (type == ZonedDateTime.class && values.field().encoding().equals(Encoding.LONG)) {
      return new DateNode(values);
    }
    return () -> values.get(0);
  }

  private Node.@Nullable OfDouble formula(Encoding encoding) {
    FieldValues values = get;
    return encoding.isNumber()
        ? () -> values.isEmpty() ? 0 : encoding.toDouble(values.stored(0))
        : null;
  }

  private Node.@Nullable OfDouble coordinate(LongToDoubleFunction decode) {
    FieldValues values = get;
    return values.valueClass() == GeoPoint.class
        ? () -> isFormula && values.isEmpty() ? 0 : decode.applyAsDouble(values.stored(0))
        : null;
  }
}
