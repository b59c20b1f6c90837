package dev.shardlab.script.runtime;

import dev.shardlab.script.syntax.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Java's casts and widening, for values and for nodes. */
public final class Conversions {
  /** Each widens to those after it. */
  private static final List<Class<?>> NUMBERS =
      List.of(
          Byte.class,
          Short.class,
          Character.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class);

  private Conversions() {}

  public static Number number(@Nullable Object value) {
    return value instanceof Character character
        ? Integer.valueOf(character)
        : as(Number.class, value);
  }

  public static boolean flag(@Nullable Object value) {
    return as(Boolean.class, value);
  }

  public static int integer(@Nullable Object value) {
    if (Kind.ofValue(value) != Kind.INT) {
      throw mismatch(value, "int");
    }
    return number(value).intValue();
  }

  public static <T> T as(Class<T> type, @Nullable Object value) {
    Object plain = value instanceof JodaDate date && !type.isInstance(value) ? date.time() : value;
    if (plain == null || !type.isInstance(plain)) {
      throw mismatch(value, type.getSimpleName());
    }
    return type.cast(plain);
  }

  public static Object box(Kind kind, long value) {
    return kind == Kind.INT ? (Object) (int) value : (Object) value;
  }

  public static Object box(Kind kind, double value) {
    return kind == Kind.FLOAT ? (Object) (float) value : (Object) value;
  }

  /** What a variable of the type holds before it is given a value. */
  public static @Nullable Object zero(Type type) {
    return type.isPrimitive()
        ? convert(type.equals(Type.BOOLEAN) ? (Object) false : (Object) 0, type, true)
        : null;
  }

  /** The value as the type. Only an explicit cast may narrow a number. */
  public static @Nullable Object convert(@Nullable Object value, Type type, boolean explicit) {
    Class<?> target = type.boxed();
    if (target.isInstance(value) || (value == null && !type.isPrimitive())) {
      return value;
    } else if (explicit
        && target == Character.class
        && value instanceof String text
        && text.length() == 1) {
      return text.charAt(0);
    } else if (explicit && target == String.class && value instanceof Character character) {
      return character.toString();
    } else if (value != null && Kind.ofValue(value).isNumber() && NUMBERS.contains(target)) {
      if (!explicit && NUMBERS.indexOf(value.getClass()) > NUMBERS.indexOf(target)) {
        throw mismatch(value, type.name());
      }
      return narrow(number(value), target);
    }
    return as(target, value);
  }

  public static ScriptNode convert(ScriptNode value, Type type, boolean explicit) {
    Kind from = value.kind();
    Kind to = Kind.of(type);
    if (type.boxed() == Object.class || (from == to && to != Kind.OBJECT)) {
      return value;
    } else if (from.isNumber() && to.isNumber() && (explicit || from.promote(to) == to)) {
      return betweenNumbers(value, to);
    }
    // As in Java, an int constant may be assigned to a byte, a short or a char.
    boolean narrows = explicit || (value instanceof Constant && from == Kind.INT);
    ScriptNode converted = () -> convert(value.get(), type, narrows);
    return switch (to) {
      case INT, LONG -> ScriptNode.whole(to, converted::asLong);
      case FLOAT, DOUBLE -> ScriptNode.fraction(to, converted::asDouble);
      case BOOLEAN -> (ScriptNode.OfBoolean) converted::test;
      case OBJECT -> converted;
    };
  }

  /** The result of {@code old op= x}, which keeps the type of number that was there. */
  public static @Nullable Object castToOldType(@Nullable Object old, @Nullable Object result) {
    return old != null && result instanceof Number number && NUMBERS.contains(old.getClass())
        ? narrow(number, old.getClass())
        : result;
  }

  public static String typeName(@Nullable Object value) {
    if (value instanceof List || value instanceof Map) {
      return value instanceof List ? "List" : "Map";
    }
    return value == null
        ? "null"
        : value instanceof JodaDate ? "ZonedDateTime" : value.getClass().getSimpleName();
  }

  private static ScriptNode betweenNumbers(ScriptNode value, Kind to) {
    if (value.kind().isWhole()) {
      return switch (to) {
        case FLOAT -> (ScriptNode.OfFloat) () -> (float) value.asLong();
        case DOUBLE -> (ScriptNode.OfDouble) () -> (double) value.asLong();
        default -> ScriptNode.whole(to, value::asLong);
      };
    }
    return switch (to) {
      case INT -> (ScriptNode.OfInt) () -> (int) value.asDouble();
      case LONG -> (ScriptNode.OfLong) () -> (long) value.asDouble();
      default -> ScriptNode.fraction(to, value::asDouble);
    };
  }

  private static Object narrow(Number number, Class<?> target) {
    if (target == Double.class) {
      return number.doubleValue();
    } else if (target == Float.class) {
      return number.floatValue();
    } else if (target == Long.class) {
      return number.longValue();
    } else if (target == Integer.class) {
      return number.intValue();
    } else if (target == Character.class) {
      return (char) number.intValue();
    }
    return target == Short.class ? (Object) number.shortValue() : (Object) number.byteValue();
  }

  private static RuntimeException mismatch(@Nullable Object value, String wanted) {
    String reason = "Cannot cast from [" + typeName(value) + "] to [" + wanted + "].";
    return value == null ? new NullPointerException(reason) : new ClassCastException(reason);
  }
}
