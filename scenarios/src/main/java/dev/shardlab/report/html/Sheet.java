package dev.shardlab.report.html;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Rows for a CSV file, which has a column for each key that any row has.
 *
 * @param name the file's, without its extension. Sheets of one name share a file.
 */
public record Sheet(String name, List<ObjectNode> rows) {
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]|[\\t\\r]");

  void write(Writer out) throws IOException {
    Set<String> columns = new LinkedHashSet<>();
    rows.forEach(row -> row.fieldNames().forEachRemaining(columns::add));
    try (CsvGenerator csv = new CsvFactory().createGenerator(out)) {
      csv.writeArray(columns.stream().map(Sheet::asText).toArray(String[]::new), 0, columns.size());
      for (ObjectNode row : rows) {
        csv.writeStartArray();
        for (String column : columns) {
          write(row.path(column), csv);
        }
        csv.writeEndArray();
      }
    }
  }

  private static void write(JsonNode cell, CsvGenerator csv) throws IOException {
    if (cell.isNumber()) {
      csv.writeNumber(
          Double.isFinite(cell.asDouble())
              ? cell.decimalValue().stripTrailingZeros().toPlainString()
              : "");
    } else {
      csv.writeString(asText(cell.isContainerNode() ? cell.toString() : cell.asText("")));
    }
  }

  /** A spreadsheet would run a cell that looks like a formula, but not after an apostrophe. */
  private static String asText(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }
}
