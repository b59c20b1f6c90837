package dev.shardlab.audit;

import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.lab.Measurement;
import dev.shardlab.truth.Verdict;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the audit found for one panel.
 *
 * @param searches those that were measured: the panel's own, and any for an Other bucket
 * @param whatIf null unless a change of cluster was asked about
 */
public record PanelResult(
    Panel panel,
    List<PanelSearch> searches,
    Measurement measurement,
    Diagnosis diagnosis,
    List<String> notes,
    List<Alert> alerts,
    @Nullable BeforeAndAfter whatIf) {

  static final Comparator<PanelResult> WORST_FIRST =
      Comparator.comparing(PanelResult::kind)
          .thenComparingDouble(result -> result.measurement.differences().worstError())
          .thenComparing(result -> !result.measurement.differences().hasRightKeys())
          .reversed();

  public Verdict.Kind kind() {
    return measurement.verdict().kind();
  }

  PanelResult with(BeforeAndAfter compared) {
    return new PanelResult(panel, searches, measurement, diagnosis, notes, alerts, compared);
  }
}
