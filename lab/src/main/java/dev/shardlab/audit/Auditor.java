package dev.shardlab.audit;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cause.Cause;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.input.Progress;
import dev.shardlab.json.Json;
import dev.shardlab.lab.Measurement;
import dev.shardlab.print.Labels;
import dev.shardlab.question.Question;
import dev.shardlab.requests.TimeValues;
import dev.shardlab.text.Words;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Measures every panel of a plan. Whatever goes wrong with one panel only makes it unchecked. */
public final class Auditor {
  /** Enough to tell a rare false alarm from a common one. */
  public static final int ALERT_TRIALS = 100;

  /**
   * @param targets where a search goes, by the index that it names. It may refuse.
   * @param alertTrials for the odds of alerts; null to give none
   */
  public record Settings(
      Function<String, SearchTarget> targets,
      double tolerance,
      @Nullable ClusterChange change,
      List<AlertRule> rules,
      @Nullable Integer alertTrials,
      Progress progress) {}

  /** What is measured: the same visualization may be on many dashboards. */
  private record Key(String index, WhatIf whatIf, JsonNode body) {}

  private final AuditPlan plan;
  private final Settings settings;
  private final Map<Key, Measurement> measured = new HashMap<>();
  private final Set<AlertRule> matchedRules = new HashSet<>();
  private final List<String> alertNames = new ArrayList<>();

  /** By index and time field: what to say of the data's times, to a panel that matches nothing. */
  private final Map<List<String>, Viewer.@Nullable Extent> coverage = new HashMap<>();

  private final Set<String> hints = new LinkedHashSet<>();

  public Auditor(AuditPlan plan, Settings settings) {
    this.plan = plan;
    this.settings = settings;
  }

  /**
   * @param notes about the files
   */
  public Audit audit(List<String> notes) {
    Engine engine = plan.viewer().engine();
    List<Panel> panels = plan.derive(engine, this::extentOf);
    ClusterChange change = settings.change();
    Engine otherEngine =
        change == null ? engine : requireNonNullElse(change.settings().engine(), engine);
    List<Panel> changed = otherEngine == engine ? panels : plan.derive(otherEngine, this::extentOf);
    List<PanelResult> results = new ArrayList<>();
    for (int i = 0; i < panels.size(); i++) {
      settings.progress().update("Auditing panels", i, panels.size());
      if (!panels.get(i).isSkipped()) {
        PanelResult result = audit(panels.get(i), engine, null);
        results.add(
            change == null
                ? result
                : result.with(
                    BeforeAndAfter.of(
                        change,
                        result.measurement(),
                        audit(
                                changed.size() == panels.size() ? changed.get(i) : panels.get(i),
                                otherEngine,
                                change)
                            .measurement())));
      }
    }
    for (AlertRule rule : settings.rules()) {
      if (!matchedRules.contains(rule) && !alertNames.isEmpty()) {
        throw rule.unmatched(alertNames);
      }
    }
    results.sort(PanelResult.WORST_FIRST);
    return new Audit(
        plan.viewer().now(),
        engine,
        results,
        panels,
        Stream.concat(notes.stream(), hints.stream()).toList());
  }

  /** The panels with the searches that depend on answers. */
  public List<Panel> resolve() {
    List<Panel> resolved = new ArrayList<>();
    for (Panel panel : plan.derive(plan.viewer().engine(), this::extentOf)) {
      List<PanelSearch> searches = new ArrayList<>();
      for (PanelSearch search : panel.searches()) {
        searches.add(search);
        if (search.hasOtherBucket()) {
          attempt(
              () -> {
                PanelQuestion asked = new PanelQuestion(search, panel.place());
                searches.addAll(
                    OtherBucket.searches(
                        asked,
                        measure(settings.targets().apply(search.index()), asked.question())
                            .aggregations()));
              });
        }
      }
      resolved.add(
          new Panel(
              panel.dashboard(),
              panel.title(),
              panel.kind(),
              panel.place(),
              searches,
              panel.problems(),
              panel.notes(),
              panel.recurrence()));
    }
    return resolved;
  }

  /**
   * @param change if there is one, the panel is only measured, on the changed cluster
   */
  private PanelResult audit(Panel panel, Engine engine, @Nullable ClusterChange change) {
    PanelAudit audit = new PanelAudit(panel, change);
    panel.problems().forEach(audit.answer::doubt);
    panel.searches().stream().filter(PanelSearch::aggregates).forEach(audit::add);
    if (audit.answer.matchesNothing()) {
      explainNoMatch(panel.searches().get(0), audit.answer);
    }
    List<String> notes =
        Stream.of(panel.notes(), audit.answer.notes(), audit.notes).flatMap(List::stream).toList();
    return new PanelResult(
        panel,
        audit.searches,
        audit.answer.whole(engine, settings.tolerance()),
        audit.diagnosis,
        notes,
        audit.alerts,
        null);
  }

  private final class PanelAudit {
    final Panel panel;
    final @Nullable ClusterChange change;
    final PanelAnswer answer = new PanelAnswer();
    final List<PanelSearch> searches = new ArrayList<>();
    final List<Alert> alerts = new ArrayList<>();
    final List<String> notes = new ArrayList<>();
    Diagnosis diagnosis = Diagnosis.NONE;

    PanelAudit(Panel panel, @Nullable ClusterChange change) {
      this.panel = panel;
      this.change = change;
    }

    void add(PanelSearch search) {
      searches.add(search);
      PanelQuestion asked = new PanelQuestion(search, panel.place());
      attempt(() -> measureAll(asked))
          .map(reason -> Words.sentence(asked.labelled(reason.replace(panel.place() + ": ", ""))))
          .ifPresent(answer::doubt);
    }

    private void measureAll(PanelQuestion asked) {
      Optional<String> refusal = plan.refusalOf(asked.question());
      if (refusal.isPresent()) {
        throw new InputException("the data does not suit it: " + refusal.get());
      }
      SearchTarget own = settings.targets().apply(asked.search().index());
      SearchTarget target = change == null ? own : own.with(change.applyTo(own.whatIf()));
      Measurement measurement = measure(target, asked.question());
      diagnose(target, asked, measurement, answer.add(asked, measurement));
      for (PanelSearch other : OtherBucket.searches(asked, measurement.aggregations())) {
        searches.add(other);
        PanelQuestion followUp = new PanelQuestion(other, panel.place());
        Measurement rest = measure(target.withoutTrials(), followUp.question());
        diagnose(target, followUp, rest, answer.addOther(followUp, rest));
      }
      if (change == null && measurement.matched() > 0) {
        checkAlerts(
            new Alerts(
                target.with(target.whatIf().withTrials(settings.alertTrials())),
                asked.question(),
                measurement,
                asked::labelOf),
            asked);
      }
    }

    private void diagnose(
        SearchTarget target, PanelQuestion asked, Measurement measurement, List<Comparison> shown) {
      // No setting of a search puts the right keys back.
      boolean hasWrongKeys =
          measurement.causes().found().stream()
              .anyMatch(cause -> cause.kind() == Cause.Kind.CONSTANT_KEYWORD);
      if (change == null
          && !hasWrongKeys
          && !Differences.of(shown).isWithin(settings.tolerance())) {
        diagnosis = diagnosis.plus(Diagnoser.diagnose(target, asked, measurement.aggregations()));
      }
    }

    private void checkAlerts(Alerts checker, PanelQuestion asked) {
      alerts.addAll(checker.ofSelectors());
      alertNames.addAll(checker.names());
      for (AlertRule rule : settings.rules()) {
        int before = alerts.size();
        Optional<String> refusal = attempt(() -> alerts.addAll(checker.of(rule, panel.title())));
        refusal.ifPresent(
            reason ->
                notes.add(
                    "The alert on "
                        + rule.subject()
                        + " was not checked: "
                        + asked.labelled(reason)));
        if (alerts.size() > before || refusal.isPresent()) {
          matchedRules.add(rule);
        }
      }
    }
  }

  private Measurement measure(SearchTarget target, Question question) {
    return measured.computeIfAbsent(
        new Key(target.index(), target.whatIf(), question.source().node()),
        key -> target.measure(question));
  }

  /** Saved ranges end at now, and so miss any older data. */
  private void explainNoMatch(PanelSearch search, PanelAnswer answer) {
    String field = TimeValues.field(search.body()).orElse(null);
    if (field == null) {
      return;
    }
    List<String> key = List.of(search.index(), field);
    if (!coverage.containsKey(key)) {
      ObjectNode ends = Json.object();
      Stream.of("min", "max")
          .forEach(end -> ends.set(end, Dsl.of(end, Json.object().put("field", field))));
      coverage.put(key, extentOf(PanelSearch.of(search.index(), Dsl.of("aggs", ends))));
    }
    Viewer.Extent extent = coverage.get(key);
    PanelSearch.TimeFilter time = search.time();
    if (extent == null) {
      return;
    }
    Instant first = Instant.ofEpochMilli((long) extent.min());
    Instant last = Instant.ofEpochMilli((long) extent.max());
    if (time != null && !time.range().from().isAfter(first) && !time.range().to().isBefore(last)) {
      return;
    }
    ZoneId zone = requireNonNullElse(plan.viewer().zone(), ZoneOffset.UTC);
    String options =
        "--from "
            + LocalDate.ofInstant(first, zone)
            + " --to "
            + LocalDate.ofInstant(last, zone).plusDays(1);
    answer.explainEmpty("No document matches in its time range. Try " + options + ".");
    hints.add(
        "%s runs from %s to %s in the data, and %s would cover that."
            .formatted(field, Labels.time(first, zone), Labels.time(last, zone), options));
  }

  private Viewer.@Nullable Extent extentOf(PanelSearch search) {
    double[] ends = {Double.NaN, Double.NaN};
    attempt(
        () -> {
          Question question = new Question(search.source(Place.of("")));
          List<Comparison> answer =
              measure(settings.targets().apply(search.index()).withoutTrials(), question)
                  .aggregations();
          for (Comparison end : answer) {
            ends[end.outline().name().equals("min") ? 0 : 1] =
                ((Comparison.Metric) end).values().get(0).truth();
          }
        });
    return Double.isNaN(ends[0]) ? null : new Viewer.Extent(ends[0], ends[1]);
  }

  /** Returns the reason if the input or the engine refused. */
  private static Optional<String> attempt(Runnable work) {
    try {
      work.run();
      return Optional.empty();
    } catch (InputException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    } catch (EngineException e) {
      return Optional.of(InputException.reason(e));
    }
  }
}
