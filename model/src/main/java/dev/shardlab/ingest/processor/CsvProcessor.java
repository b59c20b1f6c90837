package dev.shardlab.ingest.processor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import dev.shardlab.json.JavaValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code csv}: the columns of one line, each into a field. */
record CsvProcessor(
    List<String> targets, char separator, char quote, boolean trims, @Nullable Object emptyValue) {
  static IngestProcessor parse(ProcessorOptions options) {
    SourceField field = SourceField.parse(options, "process it.");
    char quote = character(options, "quote", "\"");
    char separator = character(options, "separator", ",");
    List<String> targets = options.strings("target_fields");
    if (targets.isEmpty()) {
      throw options.invalid("target_fields", "target fields list can't be empty");
    }
    JsonNode empty = options.node("empty_value");
    return field.reading(
        String.class,
        new CsvProcessor(
                targets,
                separator,
                quote,
                options.flag("trim", false),
                empty == null ? null : JavaValues.of(empty))
            ::read);
  }

  private static char character(ProcessorOptions options, String name, String fallback) {
    String text = options.string(name, fallback);
    if (text.length() != 1) {
      throw options.invalid(
          name,
          name
              + " has to be single character like "
              + (name.equals("quote") ? "\" or '" : ", or ;"));
    }
    return text.charAt(0);
  }

  private void read(IngestDocument document, String line) {
    int at = 0;
    for (int column = 0; column < targets.size() && at < line.length(); column++) {
      StringBuilder value = new StringBuilder();
      int start = skipBlanks(line, at);
      boolean quoted = start < line.length() && line.charAt(start) == quote;
      at =
          1
              + (quoted
                  ? readQuoted(line, start + 1, value)
                  : readPlain(line, trims ? start : at, value));
      if (!value.isEmpty()) {
        document.set(targets.get(column), value.toString());
      } else if (emptyValue != null) {
        document.set(targets.get(column), emptyValue);
      }
    }
  }

  /** Returns where the column ends, as {@link #readQuoted} does. */
  private int readPlain(String line, int start, StringBuilder value) {
    int end = start;
    for (; end < line.length() && line.charAt(end) != separator; end++) {
      char letter = line.charAt(end);
      if (letter == quote || letter == '\n' || letter == '\r') {
        throw EngineException.illegalArgument("Illegal character inside unquoted field at " + end);
      }
    }
    int kept = end;
    while (trims && kept > start && isBlank(line.charAt(kept - 1))) {
      kept--;
    }
    value.append(line, start, kept);
    return end;
  }

  private int readQuoted(String line, int start, StringBuilder value) {
    for (int at = start; at < line.length(); at++) {
      if (line.charAt(at) == quote && (++at == line.length() || line.charAt(at) != quote)) {
        int end = skipBlanks(line, at);
        if (end < line.length() && line.charAt(end) != separator) {
          throw EngineException.illegalArgument(
              "character '" + line.charAt(end) + "' after quoted field at " + end);
        }
        return end;
      }
      value.append(line.charAt(at));
    }
    throw EngineException.illegalArgument("Unmatched quote");
  }

  private int skipBlanks(String line, int start) {
    int at = start;
    while (at < line.length() && isBlank(line.charAt(at))) {
      at++;
    }
    return at;
  }

  private boolean isBlank(char letter) {
    return letter != separator && (letter == ' ' || letter == '\t');
  }
}
