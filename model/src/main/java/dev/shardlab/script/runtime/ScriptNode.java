package dev.shardlab.script.runtime;

import org.jspecify.annotations.Nullable;

/**
 * A compiled expression. A node of a primitive kind is read without boxing through the method for
 * that kind; any node may be read through any method, at the price of a check.
 */
@FunctionalInterface
public interface ScriptNode {
  @Nullable Object get();

  default Kind kind() {
    return Kind.OBJECT;
  }

  default long asLong() {
    return Conversions.number(get()).longValue();
  }

  default double asDouble() {
    return Conversions.number(get()).doubleValue();
  }

  default boolean test() {
    return Conversions.flag(get());
  }

  /** Whether it always gives a number, though perhaps not always of one kind. */
  default boolean givesNumber() {
    return kind().isNumber();
  }

  /** A faster node for {@code this.key} or {@code this['key']}, if there is one. */
  default @Nullable ScriptNode select(String key) {
    return null;
  }

  /** A faster node for {@code this.method()}, if there is one. */
  default @Nullable ScriptNode call(String method) {
    return null;
  }

  /** A whole number. An int is cut to 32 bits here, which is all that sets its arithmetic apart. */
  static ScriptNode whole(Kind kind, OfLong value) {
    return kind == Kind.LONG ? value : (OfInt) () -> (int) value.asLong();
  }

  /**
   * A float or a double. A double has enough bits that rounding it gives just what float arithmetic
   * does.
   */
  static ScriptNode fraction(Kind kind, OfDouble value) {
    return kind == Kind.DOUBLE ? value : (OfFloat) () -> (float) value.asDouble();
  }

  @FunctionalInterface
  interface OfLong extends ScriptNode {
    @Override
    long asLong();

    @Override
    default Object get() {
      return asLong();
    }

    @Override
    default double asDouble() {
      return (double) asLong();
    }

    @Override
    default Kind kind() {
      return Kind.LONG;
    }
  }

  @FunctionalInterface
  interface OfInt extends OfLong {
    @Override
    default Object get() {
      return (int) asLong();
    }

    @Override
    default Kind kind() {
      return Kind.INT;
    }
  }

  @FunctionalInterface
  interface OfDouble extends ScriptNode {
    @Override
    double asDouble();

    @Override
    default Object get() {
      return asDouble();
    }

    @Override
    default Kind kind() {
      return Kind.DOUBLE;
    }
  }

  @FunctionalInterface
  interface OfFloat extends OfDouble {
    @Override
    default Object get() {
      return (float) asDouble();
    }

    @Override
    default Kind kind() {
      return Kind.FLOAT;
    }
  }

  @FunctionalInterface
  interface OfBoolean extends ScriptNode {
    @Override
    boolean test();

    @Override
    default Object get() {
      return test();
    }

    @Override
    default Kind kind() {
      return Kind.BOOLEAN;
    }
  }
}
