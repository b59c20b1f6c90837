package dev.shardlab.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.mapping.FieldRead;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One column of a table, and how its cells become a field's values. */
final class CsvColumn {
  private final DataFile file;
  private final String field;
  private final int position;
  private final boolean fromKibana;

  /** Null if the user did not say. */
  private final @Nullable Boolean split;

  private final FieldUses uses;
  private final LineCount keptWhole = new LineCount();

  CsvColumn(
      DataFile file,
      String field,
      int position,
      Dialect dialect,
      @Nullable Boolean split,
      FieldUses uses) {
    this.file = file;
    this.field = field;
    this.position = position;
    this.fromKibana = dialect == Dialect.KIBANA_CSV;
    this.split = split;
    this.uses = uses;
  }

  String field() {
    return field;
  }

  int position() {
    return position;
  }

  boolean takesCellsAsTheyAre() {
    return !fromKibana && !Boolean.TRUE.equals(split);
  }

  void copy(CsvLayout.Row row, ObjectNode fields) {
    String cell = position < row.cells().size() ? row.cells().get(position) : "";
    if (cell.isEmpty() || (fromKibana && cell.equals(KibanaCsv.NO_VALUE))) {
      return;
    }
    List<String> values = values(cell, row.line());
    if (values.size() == 1) {
      fields.put(field, text(cell));
    } else {
      values.stream().map(this::text).forEach(fields.putArray(field)::add);
    }
  }

  Stream<String> notes() {
    return keptWhole.any()
        ? Stream.of(
            field + ": read text with commas as one value (--split divides it): " + keptWhole + ".")
        : Stream.empty();
  }

  private List<String> values(String cell, long line) {
    if (split != null ? !split : !fromKibana || field.startsWith("_")) {
      return List.of(cell);
    }
    List<String> values = KibanaCsv.split(cell);
    if (split != null || values.size() == 1 || KibanaCsv.areSurelySeveral(values)) {
      return values;
    }
    if (uses.takesWholeValues()) {
      throw file.at(line)
          .error(
              "%s is %s, which in Kibana's export may be one value or %d. Say which with --no-split %1$s or --split %1$s (split: in a scenario)"
                  .formatted(field, InputException.quote(cell), values.size()));
    }
    if (uses.has(FieldRead.Use.ANY)) {
      keptWhole.add(line);
    }
    return List.of(cell);
  }

  private String text(String value) {
    return fromKibana && value.equals(KibanaCsv.EMPTY_STRING) ? "" : value;
  }
}
