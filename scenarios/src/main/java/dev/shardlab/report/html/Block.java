package dev.shardlab.report.html;

import java.util.List;

/**
 * A piece of a section. Every string is plain text. Charts and tables that follow each other stand
 * side by side where there is room.
 */
public sealed interface Block
    permits Block.Heading, Block.Lead, Block.Note, Block.Code, Block.Figures, Block.Grid, Chart {
  record Heading(String text) implements Block {}

  /** The sentence to read if one reads nothing else. */
  record Lead(String text) implements Block {}

  record Note(String text) implements Block {}

  /** Text to copy, folded away under its caption unless it is {@code open}. */
  record Code(String caption, String text, boolean open) implements Block {}

  /** A row of large numbers. */
  record Figures(List<Figure> all) implements Block {}

  record Figure(String label, String value, String detail, Tone tone) {}

  /** A table. */
  record Grid(List<Cell> headings, List<Row> rows) implements Block {}

  record Row(List<Cell> cells, Tone tone) {}

  /**
   * @param span how many columns it covers
   */
  record Cell(String text, boolean numeric, int span) {}
}
