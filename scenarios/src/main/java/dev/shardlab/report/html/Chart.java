package dev.shardlab.report.html;

import dev.shardlab.text.Tone;
import java.util.List;

/** What to draw, as data. {@code report.js} decides how. A number that is not finite is a gap. */
public sealed interface Chart extends PageBlock {
  String title();

  /** How the numbers of an axis are written. */
  enum Unit {
    NUMBER,
    /** From 0 to 1, shown as a percentage on an axis that runs to 100%. */
    CHANCE,
    /** Shown as a percentage. */
    SHARE,
    MILLISECONDS,
    /** Since the start of a run. */
    SECONDS
  }

  /** Horizontal bars, with one of each series for each label. */
  record Bars(String title, List<String> labels, List<Series> series) implements Chart {}

  record Series(String name, Tone tone, List<Double> values) {}

  /** Curves against a swept setting or against time. */
  record Lines(String title, Axis x, Axis y, List<Line> lines, List<Mark> marks) implements Chart {}

  /**
   * @param labels if there are any, the axis has these evenly spaced steps, numbered from 0
   */
  record Axis(String name, Unit unit, List<String> labels) {
    public static Axis of(String name, Unit unit) {
      return new Axis(name, unit, List.of());
    }
  }

  record Line(String name, List<Point> points) {}

  /** A band is shaded from {@code low} to {@code high}. */
  record Point(double x, double y, double low, double high) {
    public static Point of(double x, double y) {
      return new Point(x, y, y, y);
    }
  }

  /** A labelled vertical line, such as the moment when a node stops. */
  record Mark(double x, String label) {}

  /** Counts by row and column, shaded by size, in red where a tile's tone is bad. */
  record Heatmap(
      String title, String across, List<String> rows, List<String> columns, List<Tile> tiles)
      implements Chart {}

  /**
   * @param detail what its tooltip says
   */
  record Tile(int row, int column, long count, Tone tone, String detail) {}
}
