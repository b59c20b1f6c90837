package dev.shardlab.script.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads statements by recursive descent. */
public final class Parser {
  /** The engines' {@code script.max_size_in_bytes}. */
  public static final int MAX_LENGTH = 65_535;

  /**
   * A whole script.
   *
   * @param reassigned the names of the variables that change after they are declared
   */
  public record Tree(Statement.Block body, Set<String> reassigned) {}

  private final TokenCursor tokens;
  private final DepthLimit depth = new DepthLimit();
  private final ExpressionParser expressions;

  private Parser(String source) {
    tokens = new TokenCursor(source);
    expressions = new ExpressionParser(tokens, depth, this);
  }

  public static Tree parse(String source) {
    Parser parser = new Parser(source);
    List<Statement> statements = new ArrayList<>();
    do {
      statements.add(parser.atFunction() ? parser.function() : parser.statement());
    } while (!parser.tokens.atEnd());
    return new Tree(new Statement.Block(0, statements, true), parser.expressions.reassigned());
  }

  Statement block() {
    int offset = tokens.peek().offset();
    tokens.expect("{");
    List<Statement> statements = new ArrayList<>();
    while (!tokens.accept("}")) {
      statements.add(statement());
    }
    return new Statement.Block(offset, statements, true);
  }

  /** A name, with a type before it or else of type def. */
  Statement.Declare parameter() {
    Type type = atDeclaration() ? tokens.declaredType() : Type.DEF;
    return new Statement.Declare(tokens.peek().offset(), type, tokens.word(), null);
  }

  private Statement function() {
    Statement.Declare head = parameter();
    tokens.expect("(");
    return new Statement.Function(
        head.offset(), head.type(), head.name(), tokens.separated(")", this::parameter), block());
  }

  private Statement statement() {
    int offset = tokens.peek().offset();
    return depth.deeper(offset, () -> statementAt(offset));
  }

  private Statement statementAt(int offset) {
    if (tokens.accept("if")) {
      return new Statement.If(
          offset, condition(), body(), tokens.accept("else") ? body() : nothing());
    } else if (tokens.accept("while")) {
      return new Statement.Loop(offset, nothing(), condition(), nothing(), body(), true);
    } else if (tokens.accept("for")) {
      return forLoop(offset);
    } else if (tokens.accept("try")) {
      return new Statement.Try(offset, block(), catches());
    }
    Statement simple = simpleStatement(offset);
    if (!atStatementEnd()) {
      throw tokens.unexpected("[;]");
    }
    tokens.accept(";");
    return simple;
  }

  private Statement simpleStatement(int offset) {
    if (tokens.accept("do")) {
      Statement body = block();
      tokens.expect("while");
      return new Statement.Loop(offset, nothing(), condition(), nothing(), body, false);
    } else if (tokens.accept("return")) {
      return new Statement.Return(
          offset,
          atStatementEnd() ? new Expression.Literal(offset, null) : expressions.expression());
    } else if (tokens.accept("throw")) {
      return new Statement.Throw(offset, expressions.expression());
    } else if (tokens.peek().is("break") || tokens.peek().is("continue")) {
      return new Statement.Jump(offset, tokens.next().is("break"));
    }
    return declarationOrExpression();
  }

  private Statement declarationOrExpression() {
    int offset = tokens.peek().offset();
    boolean twoWords =
        tokens.peek().kind() == Token.Kind.WORD && tokens.peek(1).kind() == Token.Kind.WORD;
    if (!atDeclaration()
        && !(twoWords && !tokens.peek().is("new") && !tokens.peek(1).is("instanceof"))) {
      return new Statement.Evaluate(offset, expressions.expression());
    }
    Type type = tokens.declaredType();
    List<Statement> variables = new ArrayList<>();
    do {
      variables.add(
          new Statement.Declare(
              tokens.peek().offset(),
              type,
              tokens.word(),
              tokens.accept("=") ? expressions.expression() : null));
    } while (tokens.accept(","));
    return new Statement.Block(offset, variables, false);
  }

  private Statement forLoop(int offset) {
    tokens.expect("(");
    if (tokens.peek(1).is("in") || tokens.peek(tokens.typeLength(0) + 1).is(":")) {
      Statement.Declare variable = parameter();
      tokens.next();
      Expression elements = expressions.expression();
      tokens.expect(")");
      return new Statement.ForEach(offset, variable, elements, body());
    }
    Statement start = tokens.peek().is(";") ? nothing() : declarationOrExpression();
    tokens.expect(";");
    Expression condition =
        tokens.peek().is(";") ? new Expression.Literal(offset, true) : expressions.expression();
    tokens.expect(";");
    Statement advance = tokens.peek().is(")") ? nothing() : declarationOrExpression();
    tokens.expect(")");
    return new Statement.Loop(offset, start, condition, advance, body(), true);
  }

  private List<Statement.Catch> catches() {
    List<Statement.Catch> catches = new ArrayList<>();
    do {
      tokens.expect("catch");
      tokens.expect("(");
      Statement.Declare variable = parameter();
      tokens.expect(")");
      catches.add(new Statement.Catch(variable, block()));
    } while (tokens.peek().is("catch"));
    return catches;
  }

  private Expression condition() {
    tokens.expect("(");
    Expression condition = expressions.expression();
    tokens.expect(")");
    return condition;
  }

  private Statement body() {
    if (tokens.accept(";")) {
      return nothing();
    }
    return tokens.peek().is("{")
        ? block()
        : new Statement.Block(tokens.peek().offset(), List.of(statement()), true);
  }

  private Statement nothing() {
    return new Statement.Block(tokens.peek().offset(), List.of(), false);
  }

  private boolean atDeclaration() {
    int length = tokens.typeLength(0);
    return length > 0 && tokens.peek(length).kind() == Token.Kind.WORD;
  }

  private boolean atFunction() {
    return atDeclaration() && tokens.peek(tokens.typeLength(0) + 1).is("(");
  }

  private boolean atStatementEnd() {
    return tokens.atEnd() || tokens.peek().is(";") || tokens.peek().is("}");
  }
}
