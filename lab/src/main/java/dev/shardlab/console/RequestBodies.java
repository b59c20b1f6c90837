package dev.shardlab.console;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import java.util.ArrayList;
import java.util.List;

/** Turns Console's JSON, with its comments and triple quotes, into plain JSON. */
final class RequestBodies {
  private static final String TRIPLE_QUOTE = "\"\"\"";

  private RequestBodies() {}

  /** Reads and checks every JSON value that comes next. */
  static List<ConsoleRequest.Value> read(ScriptCursor cursor) {
    List<ConsoleRequest.Value> values = new ArrayList<>();
    for (cursor.skipBlanks(); cursor.peek() == '{'; cursor.skipBlanks()) {
      Place start = cursor.place();
      StringBuilder json = new StringBuilder();
      int open = copyValue(cursor, json);
      if (open > 0) {
        throw start.error(
            "the body that starts here lacks "
                + (open == 1 ? "a closing bracket" : open + " closing brackets"));
      }
      ConsoleRequest.Value value = new ConsoleRequest.Value(start, json.toString());
      value.parse();
      values.add(value);
    }
    return values;
  }

  /** Reads a text that is nothing but a body. */
  static List<ConsoleRequest.Value> readAll(String text, Place start) {
    ScriptCursor cursor = new ScriptCursor(text, start);
    List<ConsoleRequest.Value> values = read(cursor);
    if (!cursor.atEnd()) {
      throw cursor
          .place()
          .error("expected a JSON object, found " + InputException.quote(cursor.restOfLine()));
    }
    return values;
  }

  /** Returns how many brackets were still open where the text or the request ended. */
  private static int copyValue(ScriptCursor cursor, StringBuilder json) {
    int depth = 0;
    do {
      long line = cursor.place().line();
      if (cursor.skipBlank()) {
        json.append(' ');
      } else if (cursor.take(TRIPLE_QUOTE)) {
        json.append(TextNode.valueOf(cursor.takeUntil(TRIPLE_QUOTE, "string")));
      } else if (cursor.peek() == '"') {
        copyString(cursor, json);
      } else if (cursor.atEnd()
          || (json.length() > 0
              && json.charAt(json.length() - 1) == '\n'
              && ConsoleScript.startsRequest(cursor))) {
        return depth;
      } else {
        char next = cursor.next();
        depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
        json.append(next);
      }
      json.append("\n".repeat((int) (cursor.place().line() - line)));
    } while (depth > 0);
    return 0;
  }

  private static void copyString(ScriptCursor cursor, StringBuilder json) {
    json.append(cursor.next());
    for (boolean escaped = false; escaped || cursor.peek() != '"'; ) {
      if (cursor.peek() == '\n') {
        throw cursor
            .place()
            .error(
                "a closing quote is missing. For a string of several lines, use " + TRIPLE_QUOTE);
      }
      char next = cursor.next();
      escaped = !escaped && next == '\\';
      json.append(next);
    }
    json.append(cursor.next());
  }
}
