package dev.shardlab.print;

import dev.shardlab.question.Outline;
import dev.shardlab.text.Table;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Unproved;
import dev.shardlab.truth.Value;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * One top-level aggregation as a table of reported against true, with what is inside it indented.
 */
public final class ComparisonTable {
  private static final String INDENT = "  ";
  private static final int MOST_ROWS = 25;
  private static final int MOST_INNER_ROWS = 10;

  private final Table table =
      new Table("<>>>>><", List.of("", "Reported", "True", "Error", "", "Bound", ""));
  private final boolean everyRow;

  private ComparisonTable(boolean everyRow) {
    this.everyRow = everyRow;
  }

  public static void print(Comparison comparison, boolean everyRow, PrintWriter out) {
    out.println(title(comparison.outline()));
    of(comparison, everyRow).print(out, INDENT);
  }

  public static Table of(Comparison comparison, boolean everyRow) {
    ComparisonTable printer = new ComparisonTable(everyRow);
    if (comparison instanceof Comparison.Buckets list) {
      printer.addTopList(list);
    } else if (comparison instanceof Comparison.Single single) {
      printer.addValue("documents", single.count(), "", "");
      single.children().forEach(child -> printer.addInner(child, ""));
    } else if (comparison instanceof Comparison.Metric metric) {
      printer.addMetric(metric, "", "");
    } else if (comparison instanceof Comparison.Unchecked gap) {
      printer.addUnchecked(gap, "", "", MOST_ROWS);
    }
    return printer.table;
  }

  public static String title(Outline outline) {
    return Labels.title(List.of(outline.name()), outline);
  }

  private void addTopList(Comparison.Buckets list) {
    addRows(list, "", MOST_ROWS);
    addSection("Missing", list.missing());
    addSection("Do not belong", list.intruders());
    List<String> remarks = new ArrayList<>();
    Comparison.Tie tie = list.tie();
    if (tie != null) {
      remarks.addAll(describe(tie));
    }
    Long bound = list.bound();
    if (bound != null) {
      remarks.add(
          bound < 0
              ? "The engine gives no bound for this order."
              : "The engine's bound for the whole list (doc_count_error_upper_bound) is "
                  + Words.number(bound.doubleValue())
                  + ".");
    }
    if (!remarks.isEmpty()) {
      table.text("");
      remarks.forEach(table::text);
    }
  }

  private static List<String> describe(Comparison.Tie tie) {
    List<String> lines = new ArrayList<>();
    lines.add(
        Words.count(tie.size(), "bucket")
            + " tie at "
            + Words.number(tie.value())
            + " for the last place. The truth takes them by key, as the engines do:");
    tie.firstKeys().forEach(key -> lines.add(INDENT + Words.key(key)));
    if (tie.size() > tie.firstKeys().size()) {
      lines.add(
          INDENT
              + "... and "
              + Words.number((double) (tie.size() - tie.firstKeys().size()))
              + " more");
    }
    return lines;
  }

  private void addSection(String heading, List<Comparison.Row> rows) {
    if (!rows.isEmpty()) {
      table.text("");
      table.text(heading);
      addBriefly(rows, INDENT, MOST_ROWS, ComparisonTable::trueRank);
    }
  }

  private void addBriefly(
      List<Comparison.Row> rows, String indent, int limit, Function<Comparison.Row, String> note) {
    int shown = everyRow ? rows.size() : Math.min(limit, rows.size());
    for (Comparison.Row row : rows.subList(0, shown)) {
      table.row(
          List.of(
              indent + Words.key(row.key()),
              Words.number(row.count().reported()),
              Words.number(row.count().truth()),
              "",
              "",
              "",
              note.apply(row)),
          Tone.BAD);
    }
    if (shown < rows.size()) {
      table.text(
          indent
              + "... and "
              + Words.number((double) (rows.size() - shown))
              + " more (--all shows them)");
    }
  }

  /** A long list keeps its first rows and its first wrong ones. */
  private void addRows(Comparison.Buckets list, String indent, int limit) {
    List<Comparison.Row> rows = list.reported();
    int digits = String.valueOf(rows.size()).length();
    int shown = 0;
    int hiddenWrong = 0;
    for (int index = 0; index < rows.size(); index++) {
      Comparison.Row row = rows.get(index);
      boolean wrong = isWrong(row);
      if (everyRow || rows.size() <= limit || index < limit / 2 || (wrong && shown < limit)) {
        shown++;
        addRow(
            row,
            Labels.key(list.outline(), row.key()),
            indent + String.format(Locale.ROOT, "%" + digits + "d ", index + 1),
            !list.inOrder() && row.trueRank() != index + 1);
      } else if (wrong) {
        hiddenWrong++;
      }
    }
    if (rows.isEmpty()) {
      table.text(indent + "(no buckets)");
    }
    if (shown < rows.size()) {
      table.text(
          indent
              + "... and "
              + Words.number((double) (rows.size() - shown))
              + " more, "
              + (hiddenWrong == 0 ? "all exact" : Words.number(hiddenWrong) + " of them wrong")
              + " (--all shows them)");
    }
  }

  private void addRow(Comparison.Row row, String key, String prefix, boolean misplaced) {

    String note = !row.belongs() ? "does not belong" : misplaced ? trueRank(row) : "";
    addValue(prefix + Words.key(key), row.count(), Labels.bound(row.bound()), note);
    String inside = " ".repeat(prefix.length()) + INDENT;
    row.traits().forEach(trait -> addValue(inside + trait.name(), trait, "", ""));
    row.children().forEach(child -> addInner(child, inside));
  }

  private void addInner(Comparison comparison, String indent) {
    String name = Words.key(comparison.outline().name());
    if (comparison instanceof Comparison.Metric metric) {
      addMetric(metric, indent, name);
    } else if (comparison instanceof Comparison.Single single) {
      addValue(indent + name, single.count(), "", "");
      single.children().forEach(child -> addInner(child, indent + INDENT));
    } else if (comparison instanceof Comparison.Buckets list) {
      table.row(List.of(indent + name + ":", "", "", "", "", Labels.bound(list.bound())));
      addRows(list, indent + INDENT, MOST_INNER_ROWS);
      addBriefly(
          list.missing(),
          indent + INDENT + INDENT,
          MOST_INNER_ROWS,
          row -> "missing, " + trueRank(row));
    } else if (comparison instanceof Comparison.Unchecked gap) {
      addUnchecked(gap, indent, name, MOST_INNER_ROWS);
    }
  }

  private void addUnchecked(Comparison.Unchecked gap, String indent, String name, int limit) {
    Unproved why = gap.why();
    String note =
        Double.isNaN(why.low())
            ? "unchecked"
            : "unchecked, probably " + Words.number(why.low()) + " to " + Words.number(why.high());
    BiConsumer<String, Value> unchecked =
        (label, value) ->
            table.row(
                List.of(
                    label,
                    Words.number(value.reported(), Labels.decimalsFor(value)),
                    "?",
                    "",
                    "",
                    "",
                    note));
    if (gap.known() instanceof Comparison.Metric metric) {
      metric
          .values()
          .forEach(value -> unchecked.accept(indent + label(metric, value, name), value));
    } else if (gap.known() instanceof Comparison.Single single) {
      unchecked.accept(indent + (name.isEmpty() ? "documents" : name), single.count());
    } else if (gap.known() instanceof Comparison.Buckets list) {
      table.text(
          indent + (name.isEmpty() ? "Which" : name + ": which") + " buckets belong is unchecked.");
      if (why.known() != null) {
        addRows(list, name.isEmpty() ? indent : indent + INDENT, limit);
      } else {
        list.reported().stream()
            .limit(everyRow ? Long.MAX_VALUE : limit)
            .forEach(row -> unchecked.accept(indent + INDENT + Words.key(row.key()), row.count()));
      }
    }
  }

  private static String label(Comparison.Metric metric, Value value, String name) {
    String part = Labels.valueName(metric.outline(), value);
    return name.isEmpty() ? part : part.equals("value") ? name : name + " " + part;
  }

  private void addMetric(Comparison.Metric metric, String indent, String name) {
    for (Value value : metric.values()) {
      String label = indent + label(metric, value, name);
      Comparison.Printed printed = metric.printed().get(value.name());
      if (printed == null) {
        addValue(label, value, "", "");
      } else {
        table.row(
            List.of(
                label,
                Words.key(printed.reported()),
                Words.key(printed.truth()),
                Labels.error(value)));
      }
    }
    Comparison.Keys keys = metric.keys();
    if (keys != null) {
      String named =
          Words.key(String.join(", ", keys.reported()))
              + (keys.isRight() ? "" : ", but truly " + Words.key(String.join(", ", keys.truth())));
      table.text(
          indent
              + (name + (metric.values().isEmpty() ? " ids: " : " keys: ")).stripLeading()
              + named);
    }
  }

  private void addValue(String label, Value value, String bound, String note) {
    int decimals = Labels.decimalsFor(value);
    double share = value.relativeError();
    String percent =
        value.isRight() || !Double.isFinite(share)
            ? ""
            : Math.abs(share) < 1e-5
                ? Words.percent(share)
                : (share < 0 ? "-" : "+") + Words.percent(share);
    table.row(
        List.of(
            label,
            Words.number(value.reported(), decimals),
            Words.number(value.truth(), decimals),
            Labels.error(value),
            percent,
            bound,
            Double.isNaN(value.trueRank())
                ? note
                : "true rank "
                    + Words.number(
                        value.trueRank(),
                        Math.min(3, Words.decimalsFor(value.trueRank(), Words.SIGNIFICANT_DIGITS)))
                    + "%"),
        value.isRight() && note.isEmpty() ? Tone.PLAIN : Tone.BAD);
  }

  private static boolean isWrong(Comparison.Row row) {

    return !row.belongs()
        || !row.count().isRight()
        || !row.traits().stream().allMatch(Value::isRight)
        || !Differences.of(row.children()).isRight();
  }

  private static String trueRank(Comparison.Row row) {
    return row.trueRank() == 0
        ? "not in the true answer"
        : "true rank " + Words.number(row.trueRank()) + (row.tied() ? ", tied" : "");
  }
}
