package dev.shardlab.script.syntax;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The binary operators. One of higher precedence binds tighter. */
public enum Operator {
  OR("||", 1),
  AND("&&", 2),
  BIT_OR("|", 3),
  XOR("^", 4),
  BIT_AND("&", 5),
  EQUAL("==", 6),
  NOT_EQUAL("!=", 6),
  SAME("===", 6),
  NOT_SAME("!==", 6),
  LESS("<", 8),
  AT_MOST("<=", 8),
  GREATER(">", 8),
  AT_LEAST(">=", 8),
  SHIFT_LEFT("<<", 9),
  SHIFT_RIGHT(">>", 9),
  SHIFT_UNSIGNED(">>>", 9),
  FIND("=~", 10),
  MATCH("==~", 10),
  ADD("+", 11),
  SUBTRACT("-", 11),
  MULTIPLY("*", 12),
  DIVIDE("/", 12),
  REMAINDER("%", 12);

  static final int INSTANCEOF_PRECEDENCE = 7;

  private final String symbol;
  private final int precedence;

  Operator(String symbol, int precedence) {
    this.symbol = symbol;
    this.precedence = precedence;
  }

  static @Nullable Operator of(String symbol) {
    return Stream.of(values())
        .filter(operator -> operator.symbol.equals(symbol))
        .findFirst()
        .orElse(null);
  }

  int precedence() {
    return precedence;
  }

  public boolean isShift() {
    return precedence == SHIFT_LEFT.precedence;
  }

  public boolean isComparison() {
    return precedence >= EQUAL.precedence && precedence <= LESS.precedence;
  }

  public boolean isBitwise() {
    return this == BIT_OR || this == XOR || this == BIT_AND;
  }

  @Override
  public String toString() {
    return symbol;
  }
}
