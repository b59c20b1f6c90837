package dev.shardlab.script.library;

import dev.shardlab.geo.GeoPoint;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.syntax.ScriptCalendar;
import java.text.SimpleDateFormat;
import java.util.Collection;
import java.util.Date;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a value's methods in the table for its class. */
public final class Methods {
  private Methods() {}

  public static @Nullable Method<Object> find(Object value, String signature) {
    Method<?> found = value instanceof Method.Owner owner ? owner.method(signature) : null;
    found = found != null ? found : ofClass(value, signature);
    return found != null ? unchecked(found) : ofAnyValue(signature);
  }

  /** The getter behind {@code value.name}. */
  public static @Nullable Method<Object> getter(Object value, String name) {
    String property = Character.toUpperCase(name.charAt(0)) + name.substring(1) + "/0";
    Method<Object> getter = find(value, "get" + property);
    return getter != null ? getter : find(value, "is" + property);
  }

  static int compare(@Nullable Object left, @Nullable Object right) {
    Comparable<Object> comparable = unchecked(Conversions.as(Comparable.class, left));
    return comparable.compareTo(Conversions.as(Comparable.class, right));
  }

  /** Scripts have no generic types, and a table is only given values of its own class. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T> T unchecked(Object value) {
    return (T) value;
  }

  private static @Nullable Method<?> ofClass(Object value, String signature) {
    if (value instanceof String) {
      return TextMethods.ofString(signature);
    } else if (value instanceof StringBuilder) {
      return TextMethods.ofBuilder(signature);
    } else if (value instanceof Pattern) {
      return RegexMethods.ofPattern(signature);
    } else if (value instanceof Matcher) {
      return RegexMethods.ofMatcher(signature);
    } else if (value instanceof Number) {
      return ofNumber(signature);
    } else if (value instanceof List) {
      return CollectionMethods.ofList(signature);
    } else if (value instanceof Collection) {
      return CollectionMethods.ofCollection(signature);
    } else if (value instanceof Iterator) {
      return CollectionMethods.ofIterator(signature);
    } else if (value instanceof Map) {
      return MapMethods.ofMap(signature);
    } else if (value instanceof Map.Entry) {
      return MapMethods.ofEntry(signature);
    } else if (value instanceof StreamMethods.Elements) {
      return StreamMethods.ofStream(signature);
    } else if (value instanceof Optional) {
      return StreamMethods.ofOptional(signature);
    } else if (value instanceof ScriptCalendar) {
      return CalendarMethods.ofCalendar(signature);
    } else if (value instanceof Date) {
      return CalendarMethods.ofDate(signature);
    } else if (value instanceof TimeZone) {
      return CalendarMethods.ofTimeZone(signature);
    } else if (value instanceof SimpleDateFormat) {
      return CalendarMethods.ofFormat(signature);
    } else if (value instanceof GeoPoint) {
      return ofPoint(signature);
    } else if (value instanceof Exception && signature.equals("getMessage/0")) {
      return (Method<Exception>) (failure, args) -> failure.getMessage();
    }
    return DateMethods.find(value, signature);
  }

  private static @Nullable Method<Object> ofAnyValue(String signature) {
    return switch (signature) {
      case "toString/0" -> (value, args) -> args.budget().text(value);
      case "equals/1" -> (value, args) -> args.charge(value).equals(args.get(0));
      case "hashCode/0" -> (value, args) -> args.charge(value).hashCode();
      case "compareTo/1" -> (value, args) -> compare(value, args.get(0));
      case "booleanValue/0" -> (value, args) -> Conversions.flag(value);
      default -> null;
    };
  }

  private static @Nullable Method<Number> ofNumber(String signature) {
    return switch (signature) {
      case "byteValue/0" -> (number, args) -> number.byteValue();
      case "shortValue/0" -> (number, args) -> number.shortValue();
      case "intValue/0" -> (number, args) -> number.intValue();
      case "longValue/0" -> (number, args) -> number.longValue();
      case "floatValue/0" -> (number, args) -> number.floatValue();
      case "doubleValue/0" -> (number, args) -> number.doubleValue();
      case "isNaN/0" -> (number, args) -> Double.isNaN(number.doubleValue());
      case "isInfinite/0" -> (number, args) -> Double.isInfinite(number.doubleValue());
      default -> null;
    };
  }

  private static @Nullable Method<GeoPoint> ofPoint(String signature) {
    return switch (signature) {
      case "getLat/0" -> (point, args) -> point.lat();
      case "getLon/0" -> (point, args) -> point.lon();
      default -> null;
    };
  }
}
