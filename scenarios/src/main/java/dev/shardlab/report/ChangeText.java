package dev.shardlab.report;

import dev.shardlab.audit.BeforeAndAfter;
import dev.shardlab.print.Labels;
import dev.shardlab.print.VerdictLine;
import dev.shardlab.report.html.PageBlock;
import dev.shardlab.report.html.Section;
import dev.shardlab.text.Table;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Verdict;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Collectors;

/** An answer before and after a change of cluster. */
final class ChangeText {
  private static final int MOST_ROWS = 10;

  private ChangeText() {}

  static String heading(BeforeAndAfter compared) {
    return "With " + Words.printable(compared.change().text()) + ":";
  }

  static boolean differs(BeforeAndAfter compared) {
    return !compared.changed().isEmpty()
        || compared.before().verdict().kind() != compared.after().verdict().kind();
  }

  static void print(BeforeAndAfter compared, boolean everyRow, String indent, PrintWriter out) {
    out.println(indent + summary(compared));
    if (!compared.changed().isEmpty()) {
      table(compared, everyRow).print(out, indent);
    }
  }

  static List<PageBlock> blocks(BeforeAndAfter compared, boolean everyRow) {
    PageBlock summary = new PageBlock.Lead(summary(compared));
    return compared.changed().isEmpty()
        ? List.of(summary)
        : List.of(summary, PageBlock.Grid.of(table(compared, everyRow)));
  }

  static Section section(BeforeAndAfter compared, boolean everyRow) {
    return new Section(
        "Before and after",
        heading(compared),
        VerdictLine.tone(compared.after().verdict()),
        blocks(compared, everyRow),
        List.of());
  }

  private static String summary(BeforeAndAfter compared) {
    Verdict after = compared.after().verdict();
    int changed = compared.changed().size();
    String verdicts =
        after.kind() == compared.before().verdict().kind()
            ? "It stays " + after.kind() + "."
            : "It goes from " + compared.before().verdict().kind() + " to " + after.kind() + ".";
    if (after.kind() == Verdict.Kind.UNCHECKED) {
      return verdicts + " " + VerdictLine.details(compared.after());
    }
    return changed == 0
        ? verdicts + " No number changes."
        : "%s %s: %s better and %s worse. The worst error goes from %s to %s."
            .formatted(
                verdicts,
                Words.count(changed, "number") + (changed == 1 ? " changes" : " change"),
                Words.number((double) compared.count(BeforeAndAfter.Direction.BETTER)),
                Words.number((double) compared.count(BeforeAndAfter.Direction.WORSE)),
                Labels.relativeError(compared.before().differences().worstError()),
                Labels.relativeError(compared.after().differences().worstError()));
  }

  private static Table table(BeforeAndAfter compared, boolean everyRow) {
    Table table = new Table("<>>><", List.of("", "Before", "After", "True", ""));
    List<BeforeAndAfter.Changed> all = compared.changed();
    int shown = everyRow ? all.size() : Math.min(MOST_ROWS, all.size());
    for (BeforeAndAfter.Changed each : all.subList(0, shown)) {
      BeforeAndAfter.Direction direction = each.direction();
      table.row(
          List.of(
              each.path().stream().map(Words::key).collect(Collectors.joining(" / ")),
              Words.number(each.before()),
              Words.number(each.after()),
              Words.number(each.truth()),
              direction == BeforeAndAfter.Direction.NEITHER ? "as far off" : direction.toString()),
          direction == BeforeAndAfter.Direction.WORSE ? Tone.BAD : Tone.PLAIN);
    }
    if (shown < all.size()) {
      table.text(
          "... and " + Words.number((double) (all.size() - shown)) + " more (--all shows them)");
    }
    return table;
  }
}
