package dev.shardlab.input;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * How Discover, in Kibana and OpenSearch Dashboards, writes values into a CSV file: as it shows
 * them on the screen.
 */
final class KibanaCsv {
  static final String NO_VALUE = "-";
  static final String EMPTY_STRING = "(empty)";

  /** Columns about the search that found a document, which are no fields of it. */
  static final Set<String> HIT_COLUMNS = Set.of("_score", "_ignored", "_type");

  private static final String DATE =
      "[A-Z][a-z]{2} \\d{1,2}, \\d{4} @ \\d\\d:\\d\\d:\\d\\d(\\.\\d+)?";
  private static final Pattern ONE_DATE = Pattern.compile(DATE);
  private static final Pattern SEPARATOR = Pattern.compile(", (?!\\d{4} @ )");
  private static final Pattern NOT_TEXT =
      Pattern.compile(DATE + "|-?\\d[\\d,.]*|true|false|POINT \\([^()]*\\)");

  private KibanaCsv() {}

  static boolean isExport(List<String> columns, List<CsvLayout.Row> sample) {
    return (columns.contains("_index") && columns.stream().anyMatch(HIT_COLUMNS::contains))
        || columns.stream().anyMatch(column -> columns.contains(column + ".keyword"))
        || sample.stream()
            .flatMap(row -> row.cells().stream())
            .anyMatch(cell -> ONE_DATE.matcher(cell).matches());
  }

  /** The values of a cell, if it holds several. */
  static List<String> split(String cell) {
    return List.of(SEPARATOR.split(cell, -1));
  }

  /** Whether these can only be several values. Text may have commas of its own. */
  static boolean areSurelySeveral(List<String> values) {
    return values.stream().allMatch(value -> NOT_TEXT.matcher(value).matches());
  }
}
