package dev.shardlab.report;

import dev.shardlab.audit.Alert;
import dev.shardlab.audit.DistinctCountOdds;
import dev.shardlab.print.Labels;
import dev.shardlab.report.html.PageBlock;
import dev.shardlab.report.html.Section;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.trial.Rate;
import java.util.ArrayList;
import java.util.List;

/** How an alert fares, in sentences. */
final class AlertText {
  private AlertText() {}

  static List<String> lines(Alert alert) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Alert on %s: of %s, %s should fire. %s; %s."
            .formatted(
                alert.condition(),
                Words.count(alert.buckets(), "bucket"),
                Words.number(alert.due()),
                Words.count(alert.falseAlarms().size(), "false alarm") + named(alert.falseAlarms()),
                Words.number(alert.missed().size()) + " missed" + named(alert.missed())));
    Rate odds = alert.odds();
    DistinctCountOdds.Odds overLikeData = alert.overLikeData();
    if (odds != null) {
      lines.add(
          "It fires for exactly the right buckets in %s of %s (95%% interval: %s)."
              .formatted(
                  Labels.rate(odds), Words.count(odds.trials(), "trial"), Labels.interval(odds)));
    } else if (overLikeData != null) {
      lines.add(
          "Over data like this, it fires for exactly the right buckets %s%% of the time. Expect %s false alarms and %s missed."
              .formatted(
                  Words.number(100 * overLikeData.right(), 0),
                  Words.number(overLikeData.falseAlarms(), 2),
                  Words.number(overLikeData.missed(), 2)));
    }
    return lines.stream().map(Words::printable).toList();
  }

  static Section section(List<Alert> alerts) {
    return new Section(
        "Alerts",
        alerts.stream().allMatch(Alert::isRight)
            ? "No false or missed alarm in this answer"
            : "Some alarms are false or missed",
        Tone.of(alerts.stream().allMatch(Alert::isRight)),
        alerts.stream()
            .flatMap(alert -> lines(alert).stream())
            .<PageBlock>map(PageBlock.Lead::new)
            .toList(),
        List.of());
  }

  private static String named(List<String> keys) {
    return keys.isEmpty() ? "" : " (" + Words.some(keys.stream().map(Words::key).toList()) + ")";
  }
}
