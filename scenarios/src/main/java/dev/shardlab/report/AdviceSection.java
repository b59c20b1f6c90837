package dev.shardlab.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.advice.Advice;
import dev.shardlab.advice.Cost;
import dev.shardlab.advice.Remedy;
import dev.shardlab.json.Json;
import dev.shardlab.print.Labels;
import dev.shardlab.report.html.PageBlock;
import dev.shardlab.report.html.PageBlock.Figure;
import dev.shardlab.report.html.Section;
import dev.shardlab.report.html.Sheet;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.trial.Rate;
import java.util.ArrayList;
import java.util.List;

/** Advice for the page: what to set, what that buys and costs, and the request to paste. */
final class AdviceSection {
  private AdviceSection() {}

  static Section of(Advice advice) {
    List<PageBlock> blocks = new ArrayList<>();
    List<ObjectNode> rows = new ArrayList<>();
    String preamble = String.join(" ", AdviceText.preamble(advice));
    if (!preamble.isEmpty()) {
      blocks.add(new PageBlock.Note(preamble));
    }
    boolean single = advice.items().size() == 1;
    for (Advice.Item item : advice.items()) {
      if (!single) {
        blocks.add(new PageBlock.Heading(Labels.title(item.path(), item.outline())));
        blocks.add(new PageBlock.Lead(AdviceText.headline(item, advice.target())));
      }
      blocks.add(figures(item));
      blocks.add(PageBlock.Grid.of(AdviceText.remedies(item)));
      for (Remedy remedy : item.remedies()) {
        rows.add(row(item, remedy));
        if (remedy.request() != null) {
          blocks.add(
              new PageBlock.Code(
                  AdviceText.requestTitle(remedy), JsonReport.pretty(remedy.request()), false));
        }
      }
    }
    if (AdviceText.hasChanges(advice)) {
      blocks.add(
          new PageBlock.Code(
              AdviceText.conclusion(advice), JsonReport.pretty(advice.request()), false));
    } else if (!advice.items().isEmpty()) {
      blocks.add(new PageBlock.Lead(AdviceText.conclusion(advice)));
    }
    boolean needsTheHighest =
        advice.overflow() != null
            || advice.items().stream()
                .anyMatch(
                    item ->
                        item.finding() == Advice.Finding.UNREACHABLE
                            || item.finding() == Advice.Finding.UNKNOWN);
    return new Section(
        "Advice",
        title(advice),
        Tone.of(!needsTheHighest),
        blocks,
        List.of(new Sheet("advice", rows)));
  }

  private static String title(Advice advice) {
    if (advice.items().size() == 1) {
      Advice.Item item = advice.items().get(0);
      return Labels.title(item.path(), item.outline())
          + ". "
          + AdviceText.headline(item, advice.target());
    }
    long changes = advice.items().stream().filter(item -> item.advised() > item.current()).count();
    return advice.items().isEmpty()
        ? AdviceText.conclusion(advice)
        : changes == 0 ? "Nothing to change." : "Change " + Words.count(changes, "setting") + ".";
  }

  private static PageBlock figures(Advice.Item item) {
    Remedy written = item.remedies().get(0);
    boolean changes = item.advised() > item.current();
    List<Figure> figures = new ArrayList<>();
    figures.add(
        new Figure(
            item.setting(),
            Words.number((double) item.current())
                + (changes ? " → " + Words.number((double) item.advised()) : ""),
            item.terms() > 0 ? "among " + Words.count(item.terms(), "term") : "",
            Tone.PLAIN));
    figures.add(
        chance("On target as written", written, Tone.of(item.finding() == Advice.Finding.ENOUGH)));
    if (changes) {
      Remedy advised = item.remedies().get(1);
      figures.add(
          chance(
              "On target as advised",
              advised,
              Tone.of(item.finding() != Advice.Finding.UNREACHABLE)));
      Cost before = written.cost();
      Cost after = advised.cost();
      if (before != null && after != null) {
        figures.add(
            new Figure(
                "Bytes between the nodes",
                Words.number((double) after.bytes() / (double) before.bytes(), 1) + " ×",
                Words.number((double) before.bytes())
                    + " → "
                    + Words.number((double) after.bytes()),
                Tone.PLAIN));
      }
    }
    return new PageBlock.Figures(figures);
  }

  private static Figure chance(String label, Remedy remedy, Tone tone) {
    Rate met = remedy.met();
    return met == null
        ? new Figure(label, "-", remedy.remark(), Tone.PLAIN)
        : new Figure(
            label,
            Labels.rate(met),
            remedy.varies() ? "of " + Words.count(met.trials(), "trial") : "in every trial",
            tone);
  }

  private static ObjectNode row(Advice.Item item, Remedy remedy) {
    ObjectNode row =
        Json.object()
            .put("aggregation", String.join(">", item.path()))
            .put("setting", item.setting())
            .put("current", item.current())
            .put("advised", item.advised())
            .put("remedy", remedy.kind().toString());
    Rate met = remedy.met();
    if (met != null) {
      row.put("on_target", met.share());
      if (remedy.varies()) {
        row.put("on_target_low", met.low()).put("on_target_high", met.high());
      }
    }
    Cost cost = remedy.cost();
    if (cost != null) {
      row.put("buckets", cost.buckets()).put("bytes", cost.bytes()).put("rounds", cost.rounds());
    }
    return row.put("remark", remedy.remark());
  }
}
