package dev.shardlab.text;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Text in aligned columns. A column with nothing under its heading is left out. */
public final class Table {
  private static final String GAP = "  ";

  public record Line(List<String> cells, boolean spansColumns, Tone tone) {}

  private final List<String> headings;
  private final String alignments;
  private final List<Line> lines = new ArrayList<>();

  /**
   * @param alignments a {@code <} or a {@code >} for each column
   */
  public Table(String alignments, List<String> headings) {
    this.alignments = alignments;
    this.headings = headings;
  }

  /** Adds a row, which may have fewer cells than there are columns. */
  public void row(List<String> cells) {
    row(cells, Tone.PLAIN);
  }

  /** The same, in a colour where the table is shown on a page. */
  public void row(List<String> cells, Tone tone) {
    lines.add(new Line(cells, false, tone));
  }

  /** Adds a line that ignores the columns. */
  public void text(String text) {
    lines.add(new Line(List.of(text), true, Tone.PLAIN));
  }

  public boolean isEmpty() {
    return lines.isEmpty();
  }

  public void print(PrintWriter out, String indent) {
    int[] widths = widths();
    out.println((indent + align(headings, widths)).stripTrailing());
    lines.forEach(
        line ->
            out.println(
                (indent + (line.spansColumns() ? line.cells().get(0) : align(line.cells(), widths)))
                    .stripTrailing()));
  }

  public List<String> headings() {
    return headings;
  }

  public List<Line> lines() {
    return List.copyOf(lines);
  }

  /** The positions of the columns that have something in them. */
  public int[] usedColumns() {
    int[] widths = widths();
    return IntStream.range(0, widths.length).filter(column -> widths[column] > 0).toArray();
  }

  public boolean isAlignedRight(int column) {
    return alignments.charAt(column) == '>';
  }

  private int[] widths() {
    int[] widths = new int[headings.size()];
    for (Line line : lines) {
      for (int column = 0; !line.spansColumns() && column < line.cells().size(); column++) {
        int width = width(line.cells().get(column));
        widths[column] =
            width == 0
                ? widths[column]
                : Math.max(widths[column], Math.max(width, width(headings.get(column))));
      }
    }
    return widths;
  }

  private String align(List<String> cells, int[] widths) {
    StringJoiner line = new StringJoiner(GAP);
    for (int column = 0; column < cells.size(); column++) {
      if (widths[column] > 0) {
        String cell = cells.get(column);
        String padding = " ".repeat(widths[column] - width(cell));
        line.add(alignments.charAt(column) == '<' ? cell + padding : padding + cell);
      }
    }
    return line.toString();
  }

  /** The cells that text takes on a terminal: two for East Asian scripts and emoji. */
  private static int width(String text) {
    return text.codePoints()
        .map(
            point ->
                Character.getType(point) == Character.NON_SPACING_MARK ? 0 : isWide(point) ? 2 : 1)
        .sum();
  }

  private static boolean isWide(int point) {
    return (point >= 0x2E80 && point <= 0xD7A3)
        || (point >= 0xFF01 && point <= 0xFF60)
        || point >= 0x1F300;
  }
}
