package dev.shardlab.script.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression in the syntax tree. */
public sealed interface Expression {
  /** Where in the source an error points. */
  int offset();

  record Literal(int offset, @Nullable Object value) implements Expression {}

  record Name(int offset, String name) implements Expression {}

  record ListOf(int offset, List<Expression> elements) implements Expression {}

  record MapOf(int offset, List<Expression> keys, List<Expression> values) implements Expression {}

  record Member(int offset, Expression target, String name, boolean nullSafe)
      implements Expression {}

  record Index(int offset, Expression target, Expression key) implements Expression {}

  /** A call without a target is of a function that the script declares. */
  record Call(
      int offset,
      @Nullable Expression target,
      String name,
      List<Expression> arguments,
      boolean nullSafe)
      implements Expression {}

  record New(int offset, Type type, List<Expression> arguments) implements Expression {}

  record NewArray(int offset, Type element, Expression length, List<Expression> elements)
      implements Expression {}

  record Unary(int offset, char operator, Expression operand) implements Expression {}

  record Binary(int offset, Operator operator, Expression left, Expression right)
      implements Expression {}

  record Cast(int offset, Type type, Expression operand) implements Expression {}

  record InstanceOf(int offset, Expression operand, Type type) implements Expression {}

  record Conditional(int offset, Expression condition, Expression then, Expression otherwise)
      implements Expression {}

  record Elvis(int offset, Expression preferred, Expression fallback) implements Expression {}

  /** Also {@code +=} and the like, and {@code ++}, which as a suffix gives the old value. */
  record Assign(
      int offset,
      Expression target,
      @Nullable Operator operator,
      Expression value,
      boolean isPostfix)
      implements Expression {}

  record Lambda(int offset, List<Statement.Declare> parameters, Statement body)
      implements Expression {}
}
