package dev.shardlab.cli;

import dev.shardlab.audit.AlertRule;
import dev.shardlab.audit.Audit;
import dev.shardlab.audit.AuditPlan;
import dev.shardlab.audit.Auditor;
import dev.shardlab.audit.ClusterChange;
import dev.shardlab.audit.PanelResult;
import dev.shardlab.audit.SearchTarget;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.Recurrence;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.InputException;
import dev.shardlab.input.RequestReads;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.Load;
import dev.shardlab.report.CorrectedExports;
import dev.shardlab.report.JsonReport;
import dev.shardlab.report.Report;
import dev.shardlab.requests.ConsoleText;
import dev.shardlab.requests.RequestFiles;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.text.Words;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Verdict;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Loads the data once, audits every panel of some files on it, and reports. */
record AuditRun(
    Terminal terminal,
    DataOptions data,
    PanelOptions view,
    JudgingOptions judging,
    ReportOptions output,
    NetworkOptions network,
    CommonOptions common) {

  /** What is done with the data. */
  private interface Work<R> {
    R run(Auditor auditor, OpenData open);
  }

  /**
   * @param asked how the user wants the index imagined
   */
  int audit(RequestFiles files, WhatIf asked) {
    Verdict.requireTolerance(judging.tolerance);
    Report report =
        output.around(common.report(terminal, judging.everyRow), terminal, judging.everyRow);
    Audit audit =
        withData(
            plan(files, true),
            asked,
            (auditor, open) -> {
              Audit found = auditor.audit(files.notes());
              report.single(open.findings(List.of(new Outcome.Audited(found)), null));
              return found;
            });
    if (output.directory != null) {
      CorrectedExports.write(files.exports(), audit, output.directory, terminal.err());
    }
    return judging.exitStatus(audit.results().stream().map(PanelResult::kind));
  }

  /** The data is read only if a search depends on the answer to another. */
  void printRequests(RequestFiles files, boolean hasData) {
    AuditPlan plan = plan(files, hasData);
    List<Panel> panels = plan.panels();
    if (hasData && plan.needsData()) {
      try {
        panels = withData(plan, WhatIf.AS_IT_IS, (auditor, open) -> auditor.resolve());
      } catch (InputException e) {
        terminal
            .err()
            .println(
                "shardlab: the searches that depend on the data are left as they are without it: "
                    + Words.printable(String.valueOf(e.getMessage())));
      }
    }
    ConsoleText.print(files.notes(), panels, JsonReport::pretty, terminal.out());
  }

  /**
   * Whether the files hold more than one plain search, and so are more than {@code measure} shows.
   */
  boolean isNeededFor(RequestFiles files) {
    List<Panel> panels =
        view.choose(files.panels(view.viewer(Engine.ES7, Instant.now(), data.zone))).stream()
            .filter(panel -> !panel.isSkipped())
            .toList();
    return panels.size() > 1
        || panels.stream()
            .anyMatch(
                panel ->
                    panel.searches().size() > 1
                        || panel.recurrence() instanceof Recurrence.Reloaded);
  }

  /** The one that is asked for, or the real cluster's, or the one that the files were made for. */
  static Engine engine(
      CommonOptions common, @Nullable DataOptions data, RequestFiles files, Terminal terminal) {
    if (common.engine != null) {
      return Engine.named(common.engine);
    }
    return data != null && data.file() == null
        ? data.remote(terminal).engine()
        : files.engine().orElse(ClusterOptions.defaults().engine());
  }

  private AuditPlan plan(RequestFiles files, boolean hasData) {
    Engine engine = engine(common, hasData ? data : null, files, terminal);
    return new AuditPlan(
        viewer -> view.choose(files.panels(viewer)),
        view.viewer(engine, Instant.now().truncatedTo(ChronoUnit.MILLIS), data.zone));
  }

  private <R> R withData(AuditPlan plan, WhatIf asked, Work<R> work) {
    WhatIf whatIf = asked.withTrials(judging.trials);
    ClusterChange change = judging.change();
    List<AlertRule> rules = judging.rules();
    RequestReads more =
        change == null ? whatIf.reads() : whatIf.reads().plus(change.settings().reads());
    try (ProgressLine progress = terminal.progress();
        OpenData open =
            new OpenData.Choices(data, common, network, terminal)
                .open(plan.viewer(), whatIf, progress, lab -> load(lab, plan, more))) {
      Function<String, SearchTarget> targets =
          named ->
              new SearchTarget(
                  open.indices(), open.indexFor(named), open.whatIf(), judging.tolerance);
      return work.run(
          new Auditor(
              plan,
              new Auditor.Settings(
                  targets,
                  judging.tolerance,
                  change,
                  rules,
                  judging.alertTrials(data.file() != null),
                  progress)),
          open);
    }
  }

  /** A panel that needs a number where the data has text must not stop the others. */
  private Load load(Lab lab, AuditPlan plan, RequestReads more) {
    while (true) {
      try {
        return data.loadForPanels(lab, plan.reads().plus(more), plan.types(), terminal);
      } catch (InputException e) {
        if (data.data.equals("-") || !plan.giveUpFor(e)) {
          throw e;
        }
      }
    }
  }
}
