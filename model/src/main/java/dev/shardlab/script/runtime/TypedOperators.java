package dev.shardlab.script.runtime;

import dev.shardlab.script.syntax.Operator;
import dev.shardlab.script.syntax.Type;
import org.jspecify.annotations.Nullable;

/** Operators on numbers whose kinds are known. Each gets a node of its own that never boxes. */
public final class TypedOperators {
  private TypedOperators() {}

  /** Null where the kinds are unknown or unfit, which leaves it to {@link DynamicOperators}. */
  public static @Nullable Node binary(Operator operator, Node left, Node right) {
    Kind kind = left.kind().promote(right.kind());
    if (!kind.isNumber()) {
      return null;
    } else if (kind.isWhole()) {
      Node.OfLong result =
          operator.isShift() ? shift(operator, left, right) : onLongs(operator, left, right);
      return result == null
          ? compareLongs(operator, left, right)
          : Node.whole(operator.isShift() ? left.kind() : kind, result);
    }
    Node first = kind == Kind.FLOAT ? Conversions.convert(left, Type.FLOAT, false) : left;
    Node second = kind == Kind.FLOAT ? Conversions.convert(right, Type.FLOAT, false) : right;
    Node.OfDouble result = onDoubles(operator, first, second);
    return result == null ? compareDoubles(operator, first, second) : Node.fraction(kind, result);
  }

  private static Node.@Nullable OfLong onLongs(Operator operator, Node left, Node right) {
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

  private static Node.OfLong shift(Operator operator, Node left, Node right) {
    int distances = left.kind() == Kind.INT ? Integer.SIZE - 1 : Long.SIZE - 1;
    long bits = left.kind() == Kind.INT ? 0xFFFF_FFFFL : -1L;
    return switch (operator) {
      case SHIFT_LEFT -> () -> left.asLong() << (right.asLong() & distances);
      case SHIFT_RIGHT -> () -> left.asLong() >> (right.asLong() & distances);
      default -> () -> (left.asLong() & bits) >>> (right.asLong() & distances);
    };
  }

  private static Node.@Nullable OfDouble onDoubles(Operator operator, Node left, Node right) {
    return switch (operator) {
      case ADD -> () -> left.asDouble() + right.asDouble();
      case SUBTRACT -> () -> left.asDouble() - right.asDouble();
      case MULTIPLY -> () -> left.asDouble() * right.asDouble();
      case DIVIDE -> () -> left.asDouble() / right.asDouble();
      case REMAINDER -> () -> left.asDouble() % right.asDouble();
      default -> null;
    };
  }

  private static Node.@Nullable OfBoolean compareLongs(Operator operator, Node left, Node right) {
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

  private static Node.@Nullable OfBoolean compareDoubles(Operator operator, Node left, Node right) {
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
