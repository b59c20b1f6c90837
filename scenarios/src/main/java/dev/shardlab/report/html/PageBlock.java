package dev.shardlab.report.html;

import dev.shardlab.text.Table;
import dev.shardlab.text.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A piece of a section. Every string is plain text. Charts and tables that follow each other stand
 * side by side where there is room.
 */
public sealed interface PageBlock
    permits PageBlock.Heading,
        PageBlock.Lead,
        PageBlock.Note,
        PageBlock.Code,
        PageBlock.Figures,
        PageBlock.Grid,
        Chart {
  record Heading(String text) implements PageBlock {}

  /** The sentence to read if one reads nothing else. */
  record Lead(String text) implements PageBlock {}

  record Note(String text) implements PageBlock {}

  /** Text to copy, folded away under its caption unless it is {@code open}. */
  record Code(String caption, String text, boolean open) implements PageBlock {}

  /** A row of large numbers. */
  record Figures(List<Figure> all) implements PageBlock {}

  record Figure(String label, String value, String detail, Tone tone) {}

  /** A table. */
  record Grid(List<Cell> headings, List<Row> rows) implements PageBlock {
    public static Grid of(Table table) {
      int[] columns = table.usedColumns();
      List<Row> rows = new ArrayList<>();
      for (Table.Line line : table.lines()) {
        if (!line.spansColumns()) {
          rows.add(new Row(cells(table, line.cells(), columns), line.tone()));
        } else if (!line.cells().get(0).isEmpty()) {
          rows.add(
              new Row(
                  List.of(new Cell(line.cells().get(0), "", false, columns.length)), line.tone()));
        }
      }
      return new Grid(cells(table, table.headings(), columns), rows);
    }

    private static List<Cell> cells(Table table, List<String> texts, int[] columns) {
      return IntStream.of(columns)
          .mapToObj(
              column ->
                  new Cell(
                      column < texts.size() ? texts.get(column) : "",
                      table.headings().get(column),
                      table.isAlignedRight(column),
                      1))
          .toList();
    }
  }

  record Row(List<Cell> cells, Tone tone) {}

  /**
   * @param heading its column's, for a screen too narrow for columns
   * @param span how many columns it covers
   */
  record Cell(String text, String heading, boolean numeric, int span) {}
}
