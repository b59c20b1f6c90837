package dev.shardlab.script.syntax;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads expressions by precedence climbing. */
final class ExpressionParser {
  private final TokenCursor tokens;
  private final DepthLimit depth;
  private final Parser statements;
  private final Set<String> reassigned = new HashSet<>();

  ExpressionParser(TokenCursor tokens, DepthLimit depth, Parser statements) {
    this.tokens = tokens;
    this.depth = depth;
    this.statements = statements;
  }

  Set<String> reassigned() {
    return reassigned;
  }

  Expression expression() {
    return depth.deeper(tokens.peek().offset(), this::assignmentOrChoice);
  }

  private Expression assignmentOrChoice() {
    Expression left = binary(0);
    Token token = tokens.peek();
    if (tokens.accept("?")) {
      Expression then = expression();
      tokens.expect(":");
      return new Expression.Conditional(left.offset(), left, then, expression());
    } else if (tokens.accept("?:")) {
      return new Expression.Elvis(left.offset(), left, expression());
    } else if (token.kind() == Token.Kind.SYMBOL && token.text().endsWith("=")) {
      tokens.next();
      return assign(
          left,
          Operator.of(token.text().substring(0, token.text().length() - 1)),
          expression(),
          false);
    }
    return left;
  }

  private Expression binary(int above) {
    Expression left = unary();
    while (true) {
      Operator operator = Operator.of(tokens.peek().text());
      if (operator != null && operator.precedence() > above) {
        left =
            new Expression.Binary(
                tokens.next().offset(), operator, left, binary(operator.precedence()));
      } else if (Operator.INSTANCEOF_PRECEDENCE > above && tokens.accept("instanceof")) {
        left = new Expression.InstanceOf(left.offset(), left, tokens.declaredType());
      } else {
        return left;
      }
    }
  }

  private Expression unary() {
    Token token = tokens.peek();
    int offset = token.offset();
    if (token.is("-") && tokens.peek(1).kind() == Token.Kind.NUMBER) {
      tokens.next();
      return new Expression.Literal(offset, tokens.next().number("-"));
    } else if (tokens.accept("-")
        || tokens.accept("+")
        || tokens.accept("!")
        || tokens.accept("~")) {
      return new Expression.Unary(
          offset, token.text().charAt(0), depth.deeper(offset, this::unary));
    } else if (tokens.accept("++") || tokens.accept("--")) {
      return step(token, depth.deeper(offset, this::unary), false);
    } else if (token.is("(")
        && tokens.typeLength(1) > 0
        && tokens.peek(1 + tokens.typeLength(1)).is(")")) {
      tokens.next();
      Type type = tokens.declaredType();
      tokens.next();
      return new Expression.Cast(offset, type, depth.deeper(offset, this::unary));
    }
    return suffixes(primary());
  }

  private Expression suffixes(Expression start) {
    Expression target = start;
    while (true) {
      Token token = tokens.peek();
      if (tokens.accept(".") || tokens.accept("?.")) {
        String name = tokens.word();
        target =
            tokens.accept("(")
                ? new Expression.Call(token.offset(), target, name, arguments(), token.is("?."))
                : new Expression.Member(token.offset(), target, name, token.is("?."));
      } else if (tokens.accept("[")) {
        target = new Expression.Index(tokens.peek().offset(), target, expression());
        tokens.expect("]");
      } else {
        return tokens.accept("++") || tokens.accept("--") ? step(token, target, true) : target;
      }
    }
  }

  private Expression primary() {
    Token token = tokens.peek();
    int offset = token.offset();
    if (token.kind() == Token.Kind.NUMBER) {
      return new Expression.Literal(offset, tokens.next().number(""));
    } else if (token.kind() == Token.Kind.LITERAL || token.is("null")) {
      return new Expression.Literal(offset, tokens.next().value());
    } else if (tokens.accept("true") || tokens.accept("false")) {
      return new Expression.Literal(offset, token.is("true"));
    } else if (tokens.accept("(")) {
      Expression inner = expression();
      tokens.expect(")");
      return inner;
    } else if (tokens.accept("[")) {
      return listOrMap(offset);
    } else if (tokens.accept("new")) {
      return construction(offset);
    } else if (token.kind() != Token.Kind.WORD) {
      throw tokens.unexpected("a value");
    }
    tokens.next();
    return tokens.accept("(")
        ? new Expression.Call(offset, null, token.text(), arguments(), false)
        : new Expression.Name(offset, token.text());
  }

  private Expression listOrMap(int offset) {
    List<Expression> values = new ArrayList<>();
    if (tokens.accept(":")) {
      tokens.expect("]");
      return new Expression.MapOf(offset, List.of(), values);
    }
    List<Expression> keys =
        tokens.separated(
            "]",
            () -> {
              Expression key = expression();
              if (tokens.accept(":")) {
                values.add(expression());
              }
              return key;
            });
    if (!values.isEmpty() && values.size() != keys.size()) {
      throw ScriptError.at(offset, "every key of a map needs a value");
    }
    return values.isEmpty()
        ? new Expression.ListOf(offset, keys)
        : new Expression.MapOf(offset, keys, values);
  }

  private Expression construction(int offset) {
    Type type = tokens.type();
    if (tokens.accept("(")) {
      return new Expression.New(offset, type, arguments());
    }
    tokens.expect("[");
    if (tokens.accept("]")) {
      tokens.expect("{");
      List<Expression> elements = tokens.separated("}", this::expression);
      return new Expression.NewArray(
          offset, type, new Expression.Literal(offset, elements.size()), elements);
    }
    Expression length = expression();
    tokens.expect("]");
    if (tokens.peek().is("[")) {
      throw ScriptError.at(offset, "an array of several dimensions is not supported by Shardlab");
    }
    return new Expression.NewArray(offset, type, length, List.of());
  }

  private List<Expression> arguments() {
    return tokens.separated(
        ")", () -> atLambda() ? depth.deeper(tokens.peek().offset(), this::lambda) : expression());
  }

  private boolean atLambda() {
    if (tokens.peek(1).is("::")) {
      throw ScriptError.at(
          tokens.peek().offset(),
          "a method reference is not supported by Shardlab: write a lambda");
    }
    int ahead = 0;
    if (tokens.peek().is("(")) {
      do {
        ahead++;
      } while (tokens.peek(ahead).kind() == Token.Kind.WORD || tokens.peek(ahead).is(","));
    }
    return tokens.peek(ahead + 1).is("->");
  }

  private Expression lambda() {
    int offset = tokens.peek().offset();
    List<Statement.Declare> parameters =
        tokens.accept("(")
            ? tokens.separated(")", statements::parameter)
            : List.of(statements.parameter());
    tokens.expect("->");
    return new Expression.Lambda(
        offset,
        parameters,
        tokens.peek().is("{") ? statements.block() : new Statement.Return(offset, expression()));
  }

  private Expression step(Token symbol, Expression target, boolean isPostfix) {
    return assign(
        target,
        symbol.is("++") ? Operator.ADD : Operator.SUBTRACT,
        new Expression.Literal(symbol.offset(), 1),
        isPostfix);
  }

  private Expression assign(
      Expression target, @Nullable Operator operator, Expression value, boolean isPostfix) {
    if (target instanceof Expression.Name variable) {
      reassigned.add(variable.name());
    }
    return new Expression.Assign(target.offset(), target, operator, value, isPostfix);
  }
}
