package dev.shardlab.script.runtime;

import dev.shardlab.script.syntax.Operator;
import dev.shardlab.script.syntax.Type;
import org.jspecify.annotations.Nullable;

/** Operators on numbers whose kinds are known. Each gets a node of its own that never boxes. */
public final class TypedOperators {
  private TypedOperators() {}

  /** Null where the kinds are unknown or unfit, which leaves it to {@link DynamicOperators}. */
  public static @Nullable ScriptNode binary(Operator operator, ScriptNode left, ScriptNode right) {
    Kind kind = left.kind().promote(right.kind());
    if (!kind.isNumber()) {
      return null;
    } else if (kind.isWhole()) {
      ScriptNode.OfLong result =
          operator.isShift() ? shift(operator, left, right) : onLongs(operator, left, right);
      return result == null
          ? compareLongs(operator, left, right)
          : ScriptNode.whole(operator.isShift() ? left.kind() : kind, result);
    }
    ScriptNode first = kind == Kind.FLOAT ? Conversions.convert(left, Type.FLOAT, false) : left;
    ScriptNode second = kind == Kind.FLOAT ? Conversions.convert(right, Type.FLOAT, false) : right;
    ScriptNode.OfDouble result = onDoubles(operator, first, second);
    return result == null
        ? compareDoubles(operator, first, second)
        : ScriptNode.fraction(kind, result);
  }

  private static ScriptNode.@Nullable OfLong onLongs(
      Operator operator, ScriptNode left, ScriptNode right) {
    return switch (operator) {
      case ADD -> () -> left.asLong() + right.asLong();
      case SUBTRACT -> () -> left.asLong() - right.asLong();
      case MULTIPLY -> () -> left.asLong() * right.asLong();
      case DIVIDE -> () -> left.asLong() / right.asLong();
      case REMAINDER -> () -> left.asLong() % right.asLong();
      case BIT_AND -> () -> left.asLong() & right.asLong();
      case BIT_OR -> () -> left.asLong() | right.asLong();
      case XOR -> () -> left.asLong() ^ right.asLong();
      default -> null;
    };
  }

  private static ScriptNode.OfLong shift(Operator operator, ScriptNode left, ScriptNode right) {
    int distances = left.kind() == Kind.INT ? Integer.SIZE - 1 : Long.SIZE - 1;
    long bits = left.kind() == Kind.INT ? 0xFFFF_FFFFL : -1L;
    return switch (operator) {
      case SHIFT_LEFT -> () -> left.asLong() << (right.asLong() & distances);
      case SHIFT_RIGHT -> () -> left.asLong() >> (right.asLong() & distances);
      default -> () -> (left.asLong() & bits) >>> (right.asLong() & distances);
    };
  }

  private static ScriptNode.@Nullable OfDouble onDoubles(
      Operator operator, ScriptNode left, ScriptNode right) {
    return switch (operator) {
      case ADD -> () -> left.asDouble() + right.asDouble();
      case SUBTRACT -> () -> left.asDouble() - right.asDouble();
      case MULTIPLY -> () -> left.asDouble() * right.asDouble();
      case DIVIDE -> () -> left.asDouble() / right.asDouble();
      case REMAINDER -> () -> left.asDouble() % right.asDouble();
      default -> null;
    };
  }

  private static ScriptNode.@Nullable OfBoolean compareLongs(
      Operator operator, ScriptNode left, ScriptNode right) {
    return switch (operator) {
      case EQUAL, SAME -> () -> left.asLong() == right.asLong();
      case NOT_EQUAL, NOT_SAME -> () -> left.asLong() != right.asLong();
      case LESS -> () -> left.asLong() < right.asLong();
      case AT_MOST -> () -> left.asLong() <= right.asLong();
      case GREATER -> () -> left.asLong() > right.asLong();
      case AT_LEAST -> () -> left.asLong() >= right.asLong();
      default -> null;
    };
  }

  private static ScriptNode.@Nullable OfBoolean compareDoubles(
      Operator operator, ScriptNode left, ScriptNode right) {
    return switch (operator) {
      case EQUAL, SAME -> () -> left.asDouble() == right.asDouble();
      case NOT_EQUAL, NOT_SAME -> () -> left.asDouble() != right.asDouble();
      case LESS -> () -> left.asDouble() < right.asDouble();
      case AT_MOST -> () -> left.asDouble() <= right.asDouble();
      case GREATER -> () -> left.asDouble() > right.asDouble();
      case AT_LEAST -> () -> left.asDouble() >= right.asDouble();
      default -> null;
    };
  }
}
