package dev.shardlab.audit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.advice.AccuracyTarget;
import dev.shardlab.advice.Advice;
import dev.shardlab.dashboard.AccuracyControl;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import dev.shardlab.lab.Measurement;
import dev.shardlab.lab.RealCluster;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Comparisons;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Turns the advice for a wrong search into its tool's terms, and tries that before offering it. */
final class Diagnoser {
  private static final Pattern APPROXIMATE =
      Pattern.compile(
          ".*terms|significant_text|geo.*_grid|cardinality|percentiles|percentile_ranks|boxplot|median_absolute_deviation|variable_width_histogram");

  /** What Lens's accuracy mode asks of every shard. */
  private static final int FEW_TERMS = 1_000;

  private static final Map<String, Long> HIGHEST =
      Map.of(
          "precision_threshold",
          40_000L,
          "compression",
          10_000L,
          "number_of_significant_value_digits",
          5L);

  /** Some fixes, and the answer with them in place. */
  private record Attempt(
      List<AccuracyControl.Fix> fixes,
      @Nullable Differences left,
      Verdict.@Nullable Kind verdict) {}

  private final SearchTarget target;
  private final PanelQuestion asked;
  private final Map<List<String>, Outline> atFault = new LinkedHashMap<>();

  private Diagnoser(SearchTarget target, PanelQuestion asked, List<Comparison> answer) {
    this.target = target.withoutTrials();
    this.asked = asked;
    // A formula can be far off where each of its inputs is close.
    for (double tolerance : new double[] {target.tolerance(), 0}) {
      if (atFault.isEmpty()) {
        Outline.byPath(asked.question().outlines())
            .forEach(
                (path, outline) -> {
                  if (APPROXIMATE.matcher(outline.kind()).matches()
                      && !ownDifferences(answer, path).isWithin(tolerance)) {
                    atFault.put(path, outline);
                  }
                });
      }
    }
  }

  static Diagnosis diagnose(SearchTarget target, PanelQuestion asked, List<Comparison> answer) {
    Map<List<String>, Outline> samplers =
        new LinkedHashMap<>(Outline.byPath(asked.question().outlines()));
    samplers
        .entrySet()
        .removeIf(each -> !leavesDocumentsOut(each.getValue(), each.getKey(), answer));
    return samplers.isEmpty()
        ? new Diagnoser(target, asked, answer).diagnose()
        : diagnoseSamples(target, asked, samplers);
  }

  private static boolean leavesDocumentsOut(
      Outline outline, List<String> path, List<Comparison> answer) {
    return outline.kind().equals("random_sampler")
        ? outline.options().path("probability").asDouble(1) < 1
        : outline.kind().endsWith("sampler")
            && !Comparisons.differencesAt(answer, path, Comparison.Row::belongs).isRight();
  }

  /** No setting inside a sample can help, so the rest is diagnosed on all the documents. */
  private static Diagnosis diagnoseSamples(
      SearchTarget target, PanelQuestion asked, Map<List<String>, Outline> samplers) {
    ObjectNode body = asked.question().source().node().deepCopy();
    List<AccuracyControl.Fix> fixes = new ArrayList<>();
    samplers.forEach(
        (path, outline) -> {
          ObjectNode definition = Question.definition(body, path);
          if (outline.kind().equals("random_sampler")) {
            ObjectNode all = Json.object().put("probability", 1);
            definition.set(outline.kind(), all);
            fixes.add(
                asked
                    .presentationOf(outline)
                    .control()
                    .fix(
                        new AccuracyControl.Need(
                            path.stream().map(asked::idOf).toList(), "probability", 1, all, 0, 0)));
          } else {
            definition.<ObjectNode>without(outline.kind()).set("filter", Dsl.matchAll());
            fixes.add(
                AccuracyControl.Fix.adviceOnly(
                    "Take the "
                        + outline.kind()
                        + " out, unless only the best matches are meant."));
          }
        });
    List<String> cause = List.of("It is computed from a sample of the documents.");
    PanelQuestion unsampled = asked.with(body);
    Measurement whole;
    try {
      whole = target.withoutTrials().measure(unsampled.question());
    } catch (InputException | EngineException refused) {
      return new Diagnosis(cause, fixes, null);
    }
    if (whole.verdict().kind() != Verdict.Kind.WRONG) {
      return new Diagnosis(cause, fixes, whole.verdict().kind());
    }
    Diagnosis rest = new Diagnoser(target, unsampled, whole.aggregations()).diagnose();
    return new Diagnosis(cause, fixes, rest.fixed() == null ? Verdict.Kind.WRONG : null).plus(rest);
  }

  /** What is inside a bucket that lost documents is off through no fault of its own. */
  private static Differences ownDifferences(List<Comparison> answer, List<String> path) {
    return Comparisons.differencesAt(answer, path, row -> row.belongs() && row.count().isRight());
  }

  private Diagnosis diagnose() {
    if (atFault.isEmpty()) {
      return Diagnosis.NONE;
    }
    List<Advice.Item> items;
    try {
      // One trial shows how many terms there are. Few terms are all fetched, which needs no odds.
      items = target.advise(asked.question(), 1).items();
      if (items.stream().anyMatch(item -> isToChange(item) && !hasFewTerms(item))) {
        items = target.advise(asked.question(), AccuracyTarget.DEFAULT.fewestTrials()).items();
      }
    } catch (InputException | EngineException e) {
      String reason =
          e instanceof EngineException refusal
              ? InputException.reason(refusal)
              : String.valueOf(e.getMessage());
      return new Diagnosis(
          causes(List.of()),
          List.of(AccuracyControl.Fix.adviceOnly("No fix was found: " + asked.labelled(reason))),
          null);
    }
    Attempt advised = attempt(items, false);
    if (advised.verdict() == Verdict.Kind.WRONG) {
      Attempt utmost = attempt(items, true);
      advised = faults(utmost) < faults(advised) ? utmost : advised;
    }

    return new Diagnosis(
        causes(items),
        advised.fixes().isEmpty()
            ? List.of(AccuracyControl.Fix.adviceOnly("No setting of the search cures this."))
            : advised.fixes(),
        advised.verdict());
  }

  private boolean isToChange(Advice.Item item) {
    return atFault.containsKey(item.path())
        || (item.terms() > 0 && item.finding() != Advice.Finding.ENOUGH);
  }

  private static boolean hasFewTerms(Advice.Item item) {
    return item.terms() > 0 && item.terms() <= FEW_TERMS;
  }

  private static long faults(Attempt attempt) {
    Differences left = attempt.left();
    return left == null
        ? Long.MAX_VALUE
        : (long) left.wrongValues() + left.missing() + left.intruders();
  }

  /**
   * @param isUtmost whether to ask for every term and the finest sketch, rather than the advice
   */
  private Attempt attempt(List<Advice.Item> items, boolean isUtmost) {
    ObjectNode body = asked.question().source().node().deepCopy();
    List<AccuracyControl.Fix> fixes = new ArrayList<>();
    for (Advice.Item item : items) {
      boolean isAtFault = atFault.containsKey(item.path());
      long value = valueFor(item, isUtmost);
      if (value <= item.current() || !(isUtmost || isToChange(item))) {
        continue;
      }
      AccuracyControl.Fix fix =
          asked.presentationOf(item.outline()).control().fix(need(item, value));
      if (isAtFault || !fix.options().isEmpty()) {
        String where = items.size() > 1 ? asked.labelOf(item.outline()) + ": " : "";
        fixes.add(new AccuracyControl.Fix(where + fix.text(), fix.options(), fix.edit()));
        Dsl.merge(
            fix.options(),
            Question.definition(body, item.path()).withObjectProperty(item.outline().kind()));
      }
    }
    if (fixes.stream().allMatch(fix -> fix.options().isEmpty())) {
      return new Attempt(fixes, null, null);
    }
    try {
      Measurement fixed = target.measure(new Question(asked.question().source().with(body)));
      Differences left =
          Differences.of(PanelAnswer.show(asked, fixed.aggregations(), new HashSet<>()));
      return new Attempt(
          fixes, left, Verdict.of(left, target.tolerance(), fixed.verdict().reason()).kind());
    } catch (InputException | EngineException refused) {
      String warning = " With this time range and interval, the engine would refuse that search.";
      return new Attempt(
          fixes.stream().map(fix -> AccuracyControl.Fix.adviceOnly(fix.text() + warning)).toList(),
          null,
          null);
    }
  }

  /** A dashboard's data changes, so a fix is rounded up to 1, 2 or 5 times a power of ten. */
  private static long valueFor(Advice.Item item, boolean isUtmost) {
    long highest = HIGHEST.getOrDefault(item.setting(), Long.MAX_VALUE);
    long least =
        (isUtmost || hasFewTerms(item))
            ? (item.terms() > 0 ? item.terms() : highest)
            : Math.max(item.advised(), item.current() + 1);
    if (item.terms() > 0 && item.current() >= item.terms()) {
      return item.current();
    }
    long power = (long) Math.pow(10, Math.floor(Math.log10((double) Math.max(1, least))));
    return Math.min(
        highest,
        LongStream.of(1, 2, 5, 10)
            .map(factor -> factor * power)
            .filter(value -> value >= least)
            .findFirst()
            .orElse(least));
  }

  private AccuracyControl.Need need(Advice.Item item, long value) {
    ObjectNode options = Json.object().put(item.setting(), value);
    if (item.outline().kind().startsWith("percentile")) {
      options = Dsl.of(item.setting().equals("compression") ? "tdigest" : "hdr", options);
    }
    return new AccuracyControl.Need(
        item.path().stream().map(asked::idOf).toList(),
        item.setting(),
        value,
        options,
        item.outline().options().path("size").asLong(10),
        item.terms());
  }

  private List<String> causes(List<Advice.Item> items) {
    return atFault.entrySet().stream()
        .map(
            fault ->
                cause(
                    fault.getValue(),
                    items.stream()
                        .filter(item -> item.path().equals(fault.getKey()))
                        .findFirst()
                        .orElse(null)))
        .distinct()
        .toList();
  }

  private String cause(Outline outline, Advice.@Nullable Item item) {
    String kind = outline.kind();
    String of = outline.subject().isEmpty() ? "" : " of " + outline.subject();

    if (kind.equals("cardinality")) {
      return "The unique count" + of + " is an estimate.";
    }
    if (kind.equals("variable_width_histogram")) {
      return "Each shard clusters its own values" + of + ".";
    }
    if (!kind.matches(".*(terms|text|grid)")) {
      return "The percentiles" + of + " are estimates.";
    }
    if (kind.startsWith("significant") && (item == null || item.current() >= item.terms())) {
      return "Each shard adds to the background counts" + of + " only for the terms that it sends.";
    }
    String top =
        item == null
            ? ""
            : " "
                + Words.number((double) item.current())
                + (target.data() instanceof RealCluster ? " of about " : " of ")
                + Words.number((double) item.terms());
    return "Each shard sends only its top"
        + top
        + (kind.endsWith("grid") ? " cells" : " terms")
        + of
        + (outline.order().startsWith("_") ? "." : ", ranked by a metric of its own documents.");
  }
}
