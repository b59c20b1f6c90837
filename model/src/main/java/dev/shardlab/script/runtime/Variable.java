package dev.shardlab.script.runtime;

import dev.shardlab.script.syntax.Type;
import org.jspecify.annotations.Nullable;

/** A variable and its value. Scripts cannot recurse, so no stack of values is needed. */
public final class Variable implements ScriptNode {
  private final Type type;
  private final Kind kind;
  private long whole;
  private double fraction;
  private @Nullable Object object;

  public Variable(Type type) {
    this(type, Kind.of(type));
  }

  /** A variable that is known to hold only one kind, whatever it was declared as. */
  public Variable(Type type, Kind kind) {
    this.type = type;
    this.kind = kind;
  }

  public Type type() {
    return type;
  }

  @Override
  public Kind kind() {
    return kind;
  }

  /** Takes the value of a node of the same kind. */
  public void load(ScriptNode value) {
    switch (kind) {
      case INT, LONG -> whole = value.asLong();
      case FLOAT, DOUBLE -> fraction = value.asDouble();
      case BOOLEAN -> object = value.test();
      case OBJECT -> object = value.get();
    }
  }

  public void setLong(long value) {
    whole = value;
  }

  public void setDouble(double value) {
    fraction = value;
  }

  /** Takes any value that converts to its type without a cast. */
  public void set(@Nullable Object value) {
    object = Conversions.convert(value, type, false);
    if (object instanceof Number number) {
      whole = number.longValue();
      fraction = number.doubleValue();
    }
  }

  @Override
  public @Nullable Object get() {
    return switch (kind) {
      case INT, LONG -> Conversions.box(kind, whole);
      case FLOAT, DOUBLE -> Conversions.box(kind, fraction);
      case BOOLEAN, OBJECT -> object;
    };
  }

  @Override
  public long asLong() {
    return kind.isWhole() ? whole : ScriptNode.super.asLong();
  }

  @Override
  public double asDouble() {
    return switch (kind) {
      case INT, LONG -> (double) whole;
      case FLOAT, DOUBLE -> fraction;
      case BOOLEAN, OBJECT -> ScriptNode.super.asDouble();
    };
  }
}
