package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table with a header row. Every cell comes out as a string, and an empty one not at all.
 */
final class CsvReader implements DocumentReader {
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");
  private static final Pattern RULE = Pattern.compile("[-=_+: ]*");

  private final DataFile file;
  private final CsvLayout layout;
  private final RequestReads request;
  private final Hints hints;

  /**
   * For each column that is a multi-field, such as {@code city.keyword}, the field that it is of.
   */
  private final Map<String, String> parents = new HashMap<>();

  CsvReader(DataFile file, IndexDefinition mapping, RequestReads request, Hints hints) {
    this.file = file;
    this.layout = CsvLayout.of(file);
    this.request = request;
    this.hints = hints;
    Map<String, JsonNode> mapped = mapping.fields();
    for (String column : layout.columns()) {
      int dot = column.lastIndexOf('.');
      String parent = column.substring(0, Math.max(dot, 0));
      if (dot > 0
          && (mapped.containsKey(parent)
              ? mapped.get(parent).has("fields")
              : dialect() == Dialect.KIBANA_CSV
                  && (column.endsWith(".keyword") || layout.columns().contains(parent)))) {
        parents.put(column, parent);
      }
    }
    for (String name : hints.split().keySet()) {
      if (!layout.columns().contains(name) && !parents.containsValue(name)) {
        throw file.at(layout.headerLine())
            .error("there is no column " + InputException.quote(name) + " to split or keep whole");
      }
    }
  }

  @Override
  public Dialect dialect() {
    return layout.dialect();
  }

  @Override
  public List<String> columns() {
    return layout.columns();
  }

  @Override
  public Set<String> multiFields() {
    return parents.keySet();
  }

  @Override
  public long headerLines() {
    return layout.headerLine();
  }

  @Override
  public @Nullable LineScanner scanner(FieldSelection selection, DocumentBlock block) {
    SortedMap<Integer, String> selected = new TreeMap<>();
    for (CsvColumn column : selectedColumns(selection)) {
      if (!column.takesCellsAsTheyAre()) {
        return null;
      }
      selected.put(column.position(), column.field());
    }
    return new CsvLineScanner(
        layout, selected, cells -> !isDecoration(cells) && !mayBeTotal(cells), block);
  }

  @Override
  public List<String> read(
      InputStream in, LineStart from, FieldSelection selection, Consumer<InputDocument> consumer) {
    Pass pass = new Pass(selectedColumns(selection), consumer);
    CsvLayout.scan(
        file,
        in,
        from,
        layout.separator(),
        row -> {
          if (row.line() > layout.headerLine()) {
            pass.accept(row);
          }
          return true;
        });
    return pass.finish();
  }

  @Override
  public List<String> notesOfScan() {
    return new Pass(List.of(), document -> {}).finish();
  }

  private boolean mayBeTotal(List<String> cells) {
    return layout.columns().size() > 1 && TOTAL.matcher(cells.get(0)).matches();
  }

  private boolean isDecoration(List<String> cells) {
    String first = cells.get(0);
    return layout.columns().size() > 1
        && (cells.equals(layout.columns())
            || (first.startsWith("#") && cells.size() < layout.columns().size())
            || (first.length() > 2
                && cells.stream().allMatch(cell -> RULE.matcher(cell).matches())));
  }

  private Collection<CsvColumn> selectedColumns(FieldSelection selection) {
    Map<String, CsvColumn> selected = new LinkedHashMap<>();
    for (int position = 0; position < layout.columns().size(); position++) {
      String name = layout.columns().get(position);
      String field = parents.getOrDefault(name, name);
      // A multi-field repeats the values of its field, and stands in only if that has no column.
      boolean isRepeat =
          !field.equals(name) && (layout.columns().contains(field) || selected.containsKey(field));
      boolean isOfTheHit = dialect() == Dialect.KIBANA_CSV && KibanaCsv.HIT_COLUMNS.contains(name);
      if (name.isEmpty() || isRepeat || isOfTheHit || selection.child(field) == null) {
        continue;
      }
      if (selected.put(field, column(field, position)) != null) {
        throw file.at(layout.headerLine())
            .error("two columns are named " + InputException.quote(name));
      }
    }
    return selected.values();
  }

  private CsvColumn column(String field, int position) {
    List<String> names =
        Stream.concat(
                Stream.of(field, field + ".keyword"),
                parents.keySet().stream().filter(name -> field.equals(parents.get(name))))
            .toList();
    return new CsvColumn(
        file,
        field,
        position,
        dialect(),
        names.stream().map(hints.split()::get).filter(Objects::nonNull).findFirst().orElse(null),
        new FieldUses(
            names.stream().flatMap(name -> request.usesOf(name).reads().stream()).toList()));
  }

  private final class Pass {
    private final Collection<CsvColumn> selected;
    private final Consumer<InputDocument> consumer;
    private final LineCount skipped = new LineCount();
    private final LineCount shortRows = new LineCount();

    /** A row that starts with "Total" is data unless it turns out to be the last. */
    private CsvLayout.@Nullable Row possibleTotal;

    Pass(Collection<CsvColumn> selected, Consumer<InputDocument> consumer) {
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
      if (mayBeTotal(row.cells())) {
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
      if (dialect() == Dialect.KIBANA_CSV) {
        notes.add(
            "Read as Kibana's export, in which - is no value and (empty) is the empty string.");
      }
      selected.stream().flatMap(CsvColumn::notes).forEach(notes::add);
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
      for (CsvColumn column : selected) {
        column.copy(row, fields);
      }
      consumer.accept(InputDocument.of(fields, row.line()));
    }
  }
}
