package dev.shardlab.script.runtime;

import dev.shardlab.script.syntax.Type;
import java.math.BigInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of a node's value before it runs. Numbers are in the order of promotion. */
public enum Kind {
  INT(Type.INT),
  LONG(Type.LONG),
  FLOAT(Type.FLOAT),
  DOUBLE(Type.DOUBLE),
  BOOLEAN(Type.BOOLEAN),
  OBJECT(Type.DEF);

  @SuppressWarnings("ImmutableEnumChecker") // A record of a name and a class.
  private final Type type;

  Kind(Type type) {
    this.type = type;
  }

  /** The kind that a variable of this type is held as. */
  public static Kind of(Type type) {
    return Stream.of(values()).filter(kind -> kind.type.equals(type)).findFirst().orElse(OBJECT);
  }

  /** The kind that a value computes as: a byte, short or char as an int. */
  public static Kind ofValue(@Nullable Object value) {
    if (value instanceof Double) {
      return DOUBLE;
    } else if (value instanceof Long || value instanceof BigInteger) {
      return LONG;
    } else if (value instanceof Float) {
      return FLOAT;
    } else if (value instanceof Number || value instanceof Character) {
      return INT;
    }
    return value instanceof Boolean ? BOOLEAN : OBJECT;
  }

  public Type type() {
    return type;
  }

  public boolean isNumber() {
    return compareTo(DOUBLE) <= 0;
  }

  public boolean isWhole() {
    return this == INT || this == LONG;
  }

  /** Java's binary numeric promotion. Not a number unless both are. */
  public Kind promote(Kind other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
