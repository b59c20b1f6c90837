package dev.shardlab.script.runtime;

import org.jspecify.annotations.Nullable;

/** A literal, or a parameter that cannot change. */
public record Constant(@Nullable Object get, Kind kind, long whole, double fraction)
    implements Node {
  public static final Constant NULL = of(null);

  public static Constant of(@Nullable Object value) {
    return value instanceof Number number
        ? new Constant(value, Kind.ofValue(value), number.longValue(), number.doubleValue())
        : new Constant(value, Kind.ofValue(value), 0, 0);
  }

  @Override
  public long asLong() {
    return kind.isNumber() ? whole : Node.super.asLong();
  }

  @Override
  public double asDouble() {
    return kind.isNumber() ? fraction : Node.super.asDouble();
  }
}
