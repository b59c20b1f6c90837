package dev.shardlab.console;

import dev.shardlab.input.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Splits one command into words as a shell would quote them. Nothing is expanded or run. */
final class ShellWords {
  /** Blogs turn both ends of 'this' into curly quotes, and not always into a matching pair. */
  private static final String CURLY_QUOTES = "‘’";

  private static final Pattern CONTINUATION = Pattern.compile("[\\\\^]\\h*\\n(> ?)?");
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:(x\\p{XDigit}{2}|u\\p{XDigit}{4})|[nrt'\"\\\\])");
  private static final Pattern PROMPT = Pattern.compile("> ?");

  /** A word, and the line on which it starts. */
  record Word(String text, Place place) {}

  private ShellWords() {}

  /** Reads to the end of the command. A pipe to a formatter such as jq is left out. */
  static List<Word> read(ScriptCursor cursor) {
    List<Word> words = new ArrayList<>();
    while (cursor.peek() != '\n' && !cursor.take(";") && !cursor.take("&&")) {
      if (cursor.peek() == '|' || cursor.peek() == '#') {
        cursor.restOfLine();
      } else if (isSpace(cursor.peek())) {
        cursor.next();
      } else if (cursor.take(CONTINUATION) == null) {
        Place place = cursor.place();
        words.add(new Word(word(cursor), place));
      }
    }
    return words;
  }

  private static String word(ScriptCursor cursor) {
    StringBuilder word = new StringBuilder();
    while (!isSpace(cursor.peek())
        && cursor.peek() != ';'
        && cursor.peek() != '|'
        && !cursor.sees(CONTINUATION)) {
      char next = cursor.next();
      if (next == '$' && cursor.take("'")) {
        escaped(cursor, word);
      } else if (next == '\'' || next == '"') {
        quoted(cursor, String.valueOf(next), word);
      } else if (CURLY_QUOTES.indexOf(next) >= 0) {
        quoted(cursor, CURLY_QUOTES, word);
      } else {
        word.append(next == '\\' ? cursor.next() : next);
      }
    }
    return word.toString();
  }

  private static void quoted(ScriptCursor cursor, String closers, StringBuilder word) {
    Place start = cursor.place();
    while (closers.indexOf(cursor.peek()) < 0) {
      if (cursor.atEnd()) {
        throw start.error("this quote is never closed");
      }
      char next = cursor.next();
      boolean escape = next == '\\' && closers.equals("\"") && "\"\\$`".indexOf(cursor.peek()) >= 0;
      word.append(escape ? cursor.next() : next);
      if (next == '\n') {
        cursor.take(PROMPT);
      }
    }
    cursor.next();
  }

  /** Bash's {@code $'...'}, in which a browser's "Copy as cURL" puts a body of several lines. */
  private static void escaped(ScriptCursor cursor, StringBuilder word) {
    Place start = cursor.place();
    while (!cursor.take("'")) {
      if (cursor.atEnd()) {
        throw start.error("this quote is never closed");
      }
      MatchResult escape = cursor.take(ESCAPE);
      if (escape == null) {
        word.append(cursor.next());
      } else if (escape.group(1) != null) {
        word.append((char) Integer.parseInt(escape.group(1).substring(1), 16));
      } else {
        word.append(escape.group().translateEscapes());
      }
    }
  }

  private static boolean isSpace(char character) {
    return Character.isWhitespace(character) || Character.isSpaceChar(character);
  }
}
