package dev.shardlab.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table with a header row. Every cell comes out as a string, and an empty one not at all.
 */
final class CsvReader implements DocumentReader {
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");
  private static final Pattern RULE = Pattern.compile("[-=_+: ]*");

  private final DataFile file;
  private final CsvLayout layout;

  CsvReader(DataFile file) {
    this.file = file;
    this.layout = CsvLayout.of(file);
  }

  /** Semicolons are what spreadsheets write where the comma is the decimal mark. */
  boolean hintsAtDecimalCommas() {
    return layout.separator() == ';';
  }

  @Override
  public List<String> read(InputStream in, FieldSelection selection, Consumer<Document> consumer) {
    Pass pass = new Pass(selectedColumns(selection), consumer);
    CsvLayout.scan(
        file,
        in,
        layout.separator(),
        row -> {
          if (row.line() > layout.headerLine()) {
            pass.accept(row);
          }
          return true;
        });
    return pass.finish();
  }

  private Map<String, Integer> selectedColumns(FieldSelection selection) {
    Map<String, Integer> selected = new LinkedHashMap<>();
    for (int column = 0; column < layout.columns().size(); column++) {
      String name = layout.columns().get(column);
      if (!name.isEmpty() && selection.child(name) != null && selected.put(name, column) != null) {
        throw file.at(layout.headerLine())
            .error("two columns are named " + InputException.quote(name));
      }
    }
    return selected;
  }

  private final class Pass {
    private final Map<String, Integer> selected;
    private final Consumer<Document> consumer;
    private final Tally skipped = new Tally();
    private final Tally shortRows = new Tally();

    /** A row that starts with "Total" is data unless it turns out to be the last. */
    private CsvLayout.@Nullable Row possibleTotal;

    Pass(Map<String, Integer> selected, Consumer<Document> consumer) {
      this.selected = selected;
      this.consumer = consumer;
    }

    void accept(CsvLayout.Row row) {
      if (isDecoration(row.cells())) {
        skipped.add(row.line());
        return;
      }
      if (possibleTotal != null) {
        emit(possibleTotal);
        possibleTotal = null;
      }
      if (layout.columns().size() > 1 && TOTAL.matcher(row.cells().get(0)).matches()) {
        possibleTotal = row;
      } else {
        emit(row);
      }
    }

    List<String> finish() {
      List<String> notes = new ArrayList<>();
      if (layout.rowsAbove() > 0) {
        notes.add(
            "Took line " + layout.headerLine() + " as the header, and skipped the text above it.");
      }
      if (skipped.any()) {
        notes.add("Skipped comments, rules and repeated headers: " + skipped + ".");
      }
      if (possibleTotal != null) {
        notes.add("Skipped line " + possibleTotal.line() + ", a row of totals.");
      }
      if (shortRows.any()) {
        notes.add(
            "Read rows that are shorter than the header as ending in empty cells: "
                + shortRows
                + ".");
      }
      return notes;
    }

    private boolean isDecoration(List<String> cells) {
      String first = cells.get(0);
      return layout.columns().size() > 1
          && (cells.equals(layout.columns())
              || (first.startsWith("#") && cells.size() < layout.columns().size())
              || (first.length() > 2
                  && cells.stream().allMatch(cell -> RULE.matcher(cell).matches())));
    }

    private void emit(CsvLayout.Row row) {
      List<String> cells = row.cells();
      int width = layout.columns().size();
      if (cells.size() < width) {
        shortRows.add(row.line());
      }
      for (int column = width; column < cells.size(); column++) {
        if (!cells.get(column).isEmpty()) {
          throw file.at(row.line())
              .error(
                  "this row has "
                      + cells.size()
                      + " cells, but the header on line "
                      + layout.headerLine()
                      + " has "
                      + width
                      + ". Put quotes around any value with "
                      + InputException.quote(String.valueOf(layout.separator()))
                      + " in it");
        }
      }
      ObjectNode fields = Json.object();
      selected.forEach(
          (name, column) -> {
            if (column < cells.size() && !cells.get(column).isEmpty()) {
              fields.put(name, cells.get(column));
            }
          });
      consumer.accept(Document.of(fields, row.line()));
    }
  }
}
