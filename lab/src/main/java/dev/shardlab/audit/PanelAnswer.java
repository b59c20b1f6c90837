package dev.shardlab.audit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cause.Cause;
import dev.shardlab.cause.Causes;
import dev.shardlab.engine.Engine;
import dev.shardlab.lab.Measurement;
import dev.shardlab.print.Labels;
import dev.shardlab.question.Outline;
import dev.shardlab.trial.Trials;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The measurements of a panel's searches as one, in the panel's own words and with its formulas.
 */
final class PanelAnswer {
  private final List<Comparison> aggregations = new ArrayList<>();
  private final Map<String, Cause> causes = new LinkedHashMap<>();
  private final List<Measurement> parts = new ArrayList<>();
  private final Set<String> doubts = new LinkedHashSet<>();
  private final Set<String> labels = new HashSet<>();
  private @Nullable Verdict wrongForAReason;
  private int empty;
  private String whyEmpty = "No document matches.";

  /** A reason why part of the panel was not checked. */
  void doubt(String sentence) {
    doubts.add(sentence);
  }

  /** Returns the aggregations as they are shown. */
  List<Comparison> add(PanelQuestion asked, Measurement measurement) {
    parts.add(measurement);
    List<Comparison> shown = show(asked, measurement.aggregations(), labels);
    aggregations.addAll(shown);
    for (Cause cause : measurement.causes().found()) {
      ObjectNode facts = cause.facts().deepCopy();
      if (facts.has("aggregation")) {
        facts.put(
            "aggregation", asked.labelled(facts.path("aggregation").asText()).replace("\"", ""));
      }
      causes.putIfAbsent(
          asked.labelled(cause.sentence()),
          new Cause(cause.kind(), asked.labelled(cause.sentence()), facts));
    }
    Verdict verdict = measurement.verdict();
    String reason = verdict.reason();
    if (reason != null && verdict.kind() == Verdict.Kind.WRONG) {
      wrongForAReason = new Verdict(Verdict.Kind.WRONG, asked.labelled(reason));
    } else if (isOnlyEmpty(measurement)) {
      empty++;
    } else if (reason != null && verdict.kind() == Verdict.Kind.UNCHECKED) {
      doubt(asked.labelled(reason));
    }
    return shown;
  }

  /** The follow-up search for an Other bucket adds values, but no doubts or causes of its own. */
  List<Comparison> addOther(PanelQuestion asked, Measurement measurement) {
    List<Comparison> shown = show(asked, measurement.aggregations(), labels);
    aggregations.addAll(shown);
    return shown;
  }

  /** Whether no search found a document. */
  boolean matchesNothing() {
    return !parts.isEmpty() && parts.stream().allMatch(part -> part.matched() == 0);
  }

  void explainEmpty(String sentence) {
    whyEmpty = sentence;
  }

  List<String> notes() {
    return empty == 0 || empty == parts.size()
        ? List.of()
        : List.of("No document matches " + empty + " of its " + parts.size() + " searches.");
  }

  Measurement whole(Engine engine, double tolerance) {
    Differences differences = Differences.of(aggregations);
    String doubt =
        !doubts.isEmpty() ? String.join(" ", doubts) : empty == parts.size() ? whyEmpty : null;
    Verdict verdict =
        wrongForAReason != null ? wrongForAReason : Verdict.of(differences, tolerance, doubt);
    Optional<Measurement> worst =
        parts.stream().max(Comparator.comparing(part -> part.verdict().kind()));
    return new Measurement(
        engine,
        parts.stream().mapToInt(Measurement::shards).max().orElse(0),
        parts.stream().mapToLong(Measurement::matched).max().orElse(0),
        List.copyOf(aggregations),
        differences,
        tolerance,
        verdict,
        new Causes(
            List.copyOf(causes.values()),
            parts.stream()
                .flatMap(part -> part.causes().notLookedFor().stream())
                .distinct()
                .toList()),
        doubt == null,
        worst.map(Measurement::setup).orElse(null),
        null,
        parts.stream()
            .map(Measurement::trials)
            .filter(Objects::nonNull)
            .min(Comparator.comparingDouble(trials -> trials.whole().right().share()))
            .map(PanelAnswer::withoutParts)
            .orElse(null));
  }

  /** One answer with labels and formulas, whose outermost labels avoid those that are taken. */
  static List<Comparison> show(PanelQuestion asked, List<Comparison> answer, Set<String> taken) {
    return new Labelling(asked, FormulaRows.compute(asked, answer)).level(answer, answer, taken);
  }

  private static boolean isOnlyEmpty(Measurement measurement) {
    return measurement.matched() == 0
        && measurement.verdict().kind() == Verdict.Kind.UNCHECKED
        && measurement.causes().found().stream()
            .noneMatch(
                cause ->
                    cause.kind() == Cause.Kind.UNKNOWN_FIELD
                        || cause.kind() == Cause.Kind.FAILED_SHARDS);
  }

  private static Trials withoutParts(Trials trials) {
    return new Trials(
        trials.setup(),
        trials.count(),
        trials.layoutsDiffer(),
        trials.whole(),
        List.of(),
        trials.assumptions());
  }

  private record Labelling(
      PanelQuestion asked, IdentityHashMap<Object, List<Comparison>> formulas) {
    List<Comparison> level(Object owner, List<Comparison> level, Set<String> taken) {
      return Stream.concat(formulas.getOrDefault(owner, List.of()).stream(), level.stream())
          .map(comparison -> labelled(comparison, taken))
          .toList();
    }

    private Comparison labelled(Comparison comparison, Set<String> taken) {
      Outline measured = comparison.outline();
      String wanted = measured.kind().equals("formula") ? measured.name() : asked.labelOf(measured);
      String label = wanted;
      for (int number = 2; !taken.add(label); number++) {
        label = wanted + " (" + number + ")";
      }
      Outline outline =
          new Outline(label, measured.kind(), measured.options(), measured.children());
      if (comparison instanceof Comparison.Single single) {
        return new Comparison.Single(
            outline, single.count(), level(single, single.children(), new HashSet<>()));
      }
      if (comparison instanceof Comparison.Buckets list) {
        return new Comparison.Buckets(
            outline,
            rows(measured, list.reported()),
            rows(measured, list.missing()),
            list.inOrder(),
            list.orderError(),
            list.bound(),
            list.tie());
      }
      Comparison.Metric metric = (Comparison.Metric) comparison;
      return new Comparison.Metric(outline, metric.values(), metric.printed(), metric.keys());
    }

    private List<Comparison.Row> rows(Outline list, List<Comparison.Row> rows) {
      Map<String, String> keyLabels = asked.presentationOf(list).keyLabels();
      return rows.stream()
          .map(
              row ->
                  new Comparison.Row(
                      keyLabels.getOrDefault(row.key(), Labels.readableKey(list, row.key())),
                      row.count(),
                      row.belongs(),
                      row.trueRank(),
                      row.tied(),
                      row.bound(),
                      row.traits(),
                      level(row, row.children(), new HashSet<>())))
          .toList();
    }
  }
}
