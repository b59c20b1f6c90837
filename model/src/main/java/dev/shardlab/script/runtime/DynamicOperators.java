package dev.shardlab.script.runtime;

import dev.shardlab.script.syntax.Operator;
import dev.shardlab.script.syntax.Type;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One operator of a script, on values whose types are only known when it runs. Numbers go through
 * the typed node for their kinds, which is kept for as long as the kinds stay the same.
 */
public final class DynamicOperators {
  private final Operator operator;
  private final Budget budget;
  private Variable first = new Variable(Type.DEF);
  private Variable second = new Variable(Type.DEF);
  private @Nullable ScriptNode typed;

  public DynamicOperators(Operator operator, Budget budget) {
    this.operator = operator;
    this.budget = budget;
  }

  public @Nullable Object apply(@Nullable Object left, @Nullable Object right) {
    Kind leftKind = Kind.ofValue(left);
    Kind rightKind = Kind.ofValue(right);
    if (!leftKind.isNumber() || !rightKind.isNumber()) {
      return onObjects(left, right);
    }
    if (first.kind() != leftKind || second.kind() != rightKind) {
      first = new Variable(leftKind.type());
      second = new Variable(rightKind.type());
      typed = TypedOperators.binary(operator, first, second);
    }
    if (typed == null) {
      throw typeError(left, right);
    }
    first.set(left);
    second.set(right);
    return typed.get();
  }

  private Object onObjects(@Nullable Object left, @Nullable Object right) {
    if (operator == Operator.ADD && (left instanceof String || right instanceof String)) {
      String start = budget.text(left);
      String end = budget.text(right);
      budget.requireSize((long) start.length() + end.length());
      return start + end;
    } else if (operator.isBitwise()
        && left instanceof Boolean one
        && right instanceof Boolean other) {
      return operator == Operator.XOR
          ? one ^ other
          : operator == Operator.BIT_AND ? one && other : one || other;
    }
    return switch (operator) {
      case EQUAL -> equal(left, right);
      case NOT_EQUAL -> !equal(left, right);
      case SAME -> same(left, right);
      case NOT_SAME -> !same(left, right);
      case FIND -> matcher(left, right).find();
      case MATCH -> matcher(left, right).matches();
      default -> throw typeError(left, right);
    };
  }

  private boolean equal(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return same(left, right);
    }
    return budget.charge(left).equals(budget.charge(right));
  }

  @SuppressWarnings("ReferenceEquality") // It is what === means.
  private static boolean same(@Nullable Object left, @Nullable Object right) {
    return left == right;
  }

  private Matcher matcher(@Nullable Object text, @Nullable Object pattern) {
    return Conversions.as(Pattern.class, pattern)
        .matcher(budget.metered(Conversions.as(CharSequence.class, text)));
  }

  private RuntimeException typeError(@Nullable Object left, @Nullable Object right) {
    String reason =
        "Cannot apply [%s] operation to types [%s] and [%s]."
            .formatted(operator, Conversions.typeName(left), Conversions.typeName(right));
    return left == null || right == null
        ? new NullPointerException(reason)
        : new ClassCastException(reason);
  }
}
