package dev.shardlab.script.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The parsers' position in a script. */
final class TokenCursor {
  private final List<Token> tokens;
  private int position;

  TokenCursor(String source) {
    tokens = Lexer.split(source);
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(position + ahead, tokens.size() - 1));
  }

  Token next() {
    Token token = peek();
    position++;
    return token;
  }

  boolean atEnd() {
    return peek().kind() == Token.Kind.END;
  }

  boolean accept(String text) {
    boolean found = peek().is(text);
    position += found ? 1 : 0;
    return found;
  }

  void expect(String text) {
    if (!accept(text)) {
      throw unexpected("[" + text + "]");
    }
  }

  String word() {
    if (peek().kind() != Token.Kind.WORD) {
      throw unexpected("a name");
    }
    return next().text();
  }

  /** Reads items with commas between them, and the symbol that closes them. */
  <T> List<T> separated(String close, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    if (!accept(close)) {
      do {
        items.add(item.get());
      } while (accept(","));
      expect(close);
    }
    return items;
  }

  /**
   * The number of tokens in the type name that starts {@code ahead} tokens on, or 0 if there is
   * none.
   */
  int typeLength(int ahead) {
    if (Type.named(peek(ahead).text()) == null) {
      return 0;
    }
    int length = peek(ahead + 1).is(".") && peek(ahead + 2).is("Entry") ? 3 : 1;
    while (peek(ahead + length).is("[") && peek(ahead + length + 1).is("]")) {
      length += 2;
    }
    return length;
  }

  Type type() {
    int offset = peek().offset();
    String first = word();
    String name = accept(".") ? first + "." + word() : first;
    Type type = Type.named(name);
    if (type == null) {
      throw ScriptError.at(offset, "cannot resolve type [" + name + "]");
    }
    return type;
  }

  /** A type with any {@code []} after it. */
  Type declaredType() {
    Type type = type();
    boolean array = false;
    while (accept("[")) {
      expect("]");
      array = true;
    }
    return array ? type.array() : type;
  }

  ScriptError unexpected(String wanted) {
    String found = atEnd() ? "end of script" : "token [" + peek().text() + "]";
    return ScriptError.at(
        peek().offset(), "unexpected " + found + ", was expecting " + wanted + ".");
  }
}
