package dev.shardlab.script.runtime;

import org.jspecify.annotations.Nullable;

/** A literal, or a parameter that cannot change. */
public record Constant(@Nullable Object get, Kind kind, long whole, double fraction)
    implements ScriptNode {
  public static final Constant NULL = of(null);

  public static Constant of(@Nullable Object value) {
    Kind kind = Kind.ofValue(value);
    Number number = kind.isNumber() ? Conversions.number(value) : Integer.valueOf(0);
    return new Constant(value, kind, number.longValue(), number.doubleValue());
  }

  @Override
  public long asLong() {
    return kind.isNumber() ? whole : ScriptNode.super.asLong();
  }

  @Override
  public double asDouble() {
    return kind.isNumber() ? fraction : ScriptNode.super.asDouble();
  }
}
