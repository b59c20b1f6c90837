package dev.shardlab.console;

import dev.shardlab.input.Place;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A position in a script that knows its line. */
final class ScriptCursor {
  private final String text;
  private final String file;
  private int position;
  private long line;

  ScriptCursor(String text, Place start) {
    this.text = text;
    this.file = start.file();
    this.line = start.line();
  }

  Place place() {
    return new Place(file, line);
  }

  boolean atEnd() {
    return position >= text.length();
  }

  /** The next character, or a line end past the last. */
  char peek() {
    return atEnd() ? '\n' : text.charAt(position);
  }

  char next() {
    char next = peek();
    position++;
    line += next == '\n' ? 1 : 0;
    return next;
  }

  boolean sees(Pattern pattern) {
    return matcher(pattern).lookingAt();
  }

  /** Moves past the pattern if it comes next. */
  @Nullable MatchResult take(Pattern pattern) {
    Matcher matcher = matcher(pattern);
    if (!matcher.lookingAt()) {
      return null;
    }
    while (position < matcher.end()) {
      next();
    }
    return matcher;
  }

  boolean take(String expected) {
    boolean found = text.startsWith(expected, position);
    for (int count = 0; found && count < expected.length(); count++) {
      next();
    }
    return found;
  }

  /** The text before {@code end}, which is passed too. */
  String takeUntil(String end, String what) {
    int found = text.indexOf(end, position);
    if (found < 0) {
      throw place().error("this " + what + " is never closed with " + end);
    }
    String taken = text.substring(position, found);
    take(taken + end);
    return taken;
  }

  String restOfLine() {
    StringBuilder rest = new StringBuilder();
    while (peek() != '\n') {
      rest.append(next());
    }
    return rest.toString();
  }

  /** Skips one comment or space, counting those that web pages put in. */
  boolean skipBlank() {
    if (take("#") || take("//")) {
      restOfLine();
    } else if (take("/*")) {
      takeUntil("*/", "comment");
    } else if (!atEnd() && (Character.isWhitespace(peek()) || Character.isSpaceChar(peek()))) {
      next();
    } else {
      return false;
    }
    return true;
  }

  void skipBlanks() {
    boolean skipped = true;
    while (skipped) {
      skipped = skipBlank();
    }
  }

  private Matcher matcher(Pattern pattern) {
    return pattern.matcher(text).region(Math.min(position, text.length()), text.length());
  }
}
