package dev.shardlab.script.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a source into tokens. */
final class Lexer {
  private static final Pattern NUMBER =
      Pattern.compile(
          "0[xX]\\p{XDigit}++[lL]?|\\d++[lL]|\\d++(?:\\.\\d++)?(?:[eE][+-]?\\d++)?[fFdD]?");
  private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*+|\\$");
  private static final Pattern SYMBOL =
      Pattern.compile(
          "===|!==|==~|=~|->|::|\\?[.:]|\\+\\+|--|&&|\\|\\||(?:>>>|>>|<<|[-+*/%&|^<>=!])=?|[(){}\\[\\].,;:?~]");
  private static final String REGEX_FLAGS = "cilmsUux";
  private static final List<Integer> REGEX_FLAG_BITS =
      List.of(
          Pattern.CANON_EQ,
          Pattern.CASE_INSENSITIVE,
          Pattern.LITERAL,
          Pattern.MULTILINE,
          Pattern.DOTALL,
          Pattern.UNICODE_CHARACTER_CLASS,
          Pattern.UNICODE_CASE,
          Pattern.COMMENTS);

  private final String source;
  private final List<Token> tokens = new ArrayList<>();
  private int position;

  private Lexer(String source) {
    this.source = source;
  }

  static List<Token> split(String source) {
    Lexer lexer = new Lexer(source);
    while (lexer.position < source.length()) {
      lexer.advance();
    }
    lexer.tokens.add(new Token(Token.Kind.END, source.length(), "", null));
    return lexer.tokens;
  }

  private void advance() {
    char first = source.charAt(position);
    if (Character.isWhitespace(first)) {
      position++;
    } else if (source.startsWith("//", position)) {
      int end = source.indexOf('\n', position);
      position = end < 0 ? source.length() : end;
    } else if (source.startsWith("/*", position)) {
      int end = source.indexOf("*/", position + 2);
      if (end < 0) {
        throw ScriptError.at(position, "the comment is never closed");
      }
      position = end + 2;
    } else if (first == '\'' || first == '"') {
      readString(first);
    } else if (first == '/' && !followsValue()) {
      readRegex();
    } else if (!read(NUMBER, Token.Kind.NUMBER)
        && !read(WORD, Token.Kind.WORD)
        && !read(SYMBOL, Token.Kind.SYMBOL)) {
      String hint = "‘’“”".indexOf(first) < 0 ? "" : " Strings take straight quotes: ' or \".";
      throw ScriptError.at(position, "unexpected character [" + first + "]." + hint);
    }
  }

  private boolean read(Pattern pattern, Token.Kind kind) {
    Matcher matcher = pattern.matcher(source).region(position, source.length());
    boolean found = matcher.lookingAt();
    if (found) {
      add(kind, matcher.end(), null);
    }
    return found;
  }

  private void readString(char quote) {
    int end = closing(quote);
    StringBuilder text = new StringBuilder();
    int next = position + 1;
    while (next < end) {
      char character = source.charAt(next++);
      if (character == '\\') {
        character = source.charAt(next++);
        if (character != quote && character != '\\') {
          throw ScriptError.at(
              next - 2,
              "The only valid escape sequences in this string are [\\\\] and [\\" + quote + "].");
        }
      }
      text.append(character);
    }
    add(Token.Kind.LITERAL, end + 1, text.toString());
  }

  private void readRegex() {
    int close = closing('/');
    int end = close + 1;
    int flags = 0;
    while (end < source.length() && REGEX_FLAGS.indexOf(source.charAt(end)) >= 0) {
      flags |= REGEX_FLAG_BITS.get(REGEX_FLAGS.indexOf(source.charAt(end++)));
    }
    try {
      add(Token.Kind.LITERAL, end, Pattern.compile(source.substring(position + 1, close), flags));
    } catch (IllegalArgumentException e) {
      throw ScriptError.at(position, e);
    }
  }

  private int closing(char delimiter) {
    int end = position + 1;
    while (end < source.length() && source.charAt(end) != delimiter) {
      end += source.charAt(end) == '\\' ? 2 : 1;
    }
    if (end >= source.length()) {
      throw ScriptError.at(position, "the [" + delimiter + "] is never closed");
    }
    return end;
  }

  /** Whether a slash here divides, rather than opening a regular expression. */
  private boolean followsValue() {
    if (tokens.isEmpty()) {
      return false;
    }
    Token last = tokens.get(tokens.size() - 1);
    return last.kind() == Token.Kind.SYMBOL
        ? last.is(")") || last.is("]") || last.is("++") || last.is("--")
        : !last.is("return");
  }

  private void add(Token.Kind kind, int end, @Nullable Object value) {
    tokens.add(new Token(kind, position, source.substring(position, end), value));
    position = end;
  }
}
