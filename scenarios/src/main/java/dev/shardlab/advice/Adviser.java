package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.advice.Advice.Finding;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.EngineException;
import dev.shardlab.question.Question;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.Rate;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Truth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Advises on each approximate aggregation in turn, with the settings advised so far in place. */
public final class Adviser {
  /** The fewest layouts behind a figure that is only shown, and decides nothing. */
  private static final int FEWEST_CHECKS = 30;

  private static final int MOST_CHECKS = 1_000;

  private final Question question;
  private final List<Knob> knobs;
  private final Judge judge;
  private final int trials;
  private final int checks;
  private final Map<Knob, Long> changes = new LinkedHashMap<>();

  private Adviser(Question question, List<Knob> knobs, Judge judge, @Nullable Integer asked) {
    this.question = question;
    this.knobs = knobs;
    this.judge = judge;
    this.trials = asked != null ? asked : judge.affordable(judge.target().fewestTrials());
    this.checks = asked != null ? asked : Math.min(MOST_CHECKS, judge.affordable(FEWEST_CHECKS));
  }

  /**
   * @param trials how many layouts to try, or null to choose by the target and the data's size
   */
  public static Advice advise(
      Experiment experiment, Question question, Target target, @Nullable Integer trials) {
    List<Knob> knobs = Knob.allOf(question, experiment.parse(question.body()).aggregations());
    Advice.Overflow overflow = BucketCount.overflow(experiment, question);
    ObjectNode written = question.source().node().deepCopy();
    if (overflow != null) {
      return new Advice(experiment.setup(), target, List.of(), List.of(), written, null, overflow);
    }
    Truth truth = experiment.truth(question, experiment.together());
    Differences itself = Differences.of(truth.compare(truth.unfiltered()));
    if (itself.values() == itself.compared().absentValues()
        || (experiment.search(experiment.parse(question.body()), experiment.together()).matched()
                == 0
            && !experiment.parse(question.body()).aggregations().ignoreQuery())) {
      throw EngineException.illegalArgument(
          "there is nothing to advise on: no document matches, or none has a value to aggregate");
    }
    Adviser adviser = new Adviser(question, knobs, new Judge(experiment, truth, target), trials);
    List<Advice.Item> items = knobs.stream().map(adviser::advise).toList();
    return new Advice(
        experiment.setup(),
        target,
        Assumptions.of(experiment, question, target, adviser.trials),
        items,
        adviser.changed(written),
        adviser.whole(),
        null);
  }

  private Advice.Item advise(Knob knob) {
    // A list that is ordered by a sketch can be no better than the sketch, so that comes first.
    for (Knob inner : knobs) {
      if (decidesOrder(inner, knob)) {
        changes.put(
            inner, Math.max(inner.current(), Arrays.stream(inner.ladder(0)).max().orElseThrow()));
      }
    }
    boolean pinned = changes.containsKey(knob);
    ObjectNode body = Bodies.isolate(changed(question.body()), knob.path(), knob.outline());
    ObjectNode asWritten = pinned ? knob.set(body, knob.current()) : body;
    long terms = knob.kind().isList() ? terms(knob, body) : 0;
    long[] ladder = pinned ? new long[] {changes.getOrDefault(knob, 0L)} : knob.ladder(terms);
    Remedy current = asWritten(knob, asWritten);
    boolean fails = Objects.requireNonNull(current.met()).high() < judge.target().confidence();
    // Where the request's own value clearly fails, a lower one could pass only by luck.
    long[] higher = Arrays.stream(ladder).filter(value -> value > knob.current()).toArray();
    SettingSearch.Found found =
        new SettingSearch(
                judge,
                knob,
                body,
                fails && !knob.kind().isList() && higher.length > 0 ? higher : ladder,
                trials)
            .run();
    boolean enough =
        !fails && found.finding() != Finding.UNREACHABLE && knob.current() >= found.value();
    if (!enough && found.value() > knob.current()) {
      changes.put(knob, found.value());
    }
    List<Remedy> remedies = new ArrayList<>(List.of(current));
    remedies.add(
        new Remedy(
            Remedy.Kind.SETTING,
            label(knob, found.value()),
            found.met(),
            found.varies(),
            Costs.of(judge.experiment(), knob.set(body, found.value())),
            pinned ? "the highest, since a list is ordered by it" : ""));
    if (knob.kind().isList() && !enough) {
      remedies.addAll(new Alternatives(judge, knob, body, terms, checks).all());
    }
    return new Advice.Item(
        knob.path(),
        knob.outline(),
        enough ? Finding.ENOUGH : found.finding(),
        knob.name(),
        knob.current(),
        found.value(),
        terms,
        remedies);
  }

  private Remedy asWritten(Knob knob, JsonNode body) {
    boolean varies = judge.varies(knob);
    return new Remedy(
        Remedy.Kind.AS_WRITTEN,
        label(knob, knob.current()),
        knob.kind().ignoresLayout()
            ? judge.settled(knob, body)
            : judge.rate(List.of(knob), body, 0, varies ? checks : 1),
        varies,
        Costs.of(judge.experiment(), body),
        "as written");
  }

  private @Nullable Rate whole() {
    if (knobs.size() < 2) {
      return null;
    }
    int layouts = knobs.stream().anyMatch(judge::varies) ? checks : 1;
    // These layouts come before the first, so that none of them helped to choose a setting.
    return judge.rate(knobs, changed(question.body()), -layouts, layouts);
  }

  private ObjectNode changed(ObjectNode body) {
    ObjectNode changed = body;
    for (Map.Entry<Knob, Long> change : changes.entrySet()) {
      changed = change.getKey().set(changed, change.getValue());
    }
    return changed;
  }

  /** The most terms in any one occurrence of the list, those below its minimum count included. */
  private long terms(Knob knob, ObjectNode body) {
    if (!knob.options(body).has("min_doc_count")
        && !knob.outline().kind().startsWith("significant")) {
      return longest(judge.truth().unfiltered(), knob.path());
    }
    ObjectNode counting = Bodies.withoutPipelines(body);
    ObjectNode options = knob.options(counting);
    options.put("min_doc_count", Math.min(1, options.path("min_doc_count").asLong(1)));
    Experiment experiment = judge.experiment();
    return longest(
        experiment.search(experiment.parse(counting).asExact(), experiment.together()).results(),
        knob.path());
  }

  private static long longest(Results level, List<String> path) {
    Result result = level.get(path.get(0));
    List<String> rest = path.subList(1, path.size());
    if (result instanceof Result.Buckets list) {
      return rest.isEmpty()
          ? (long) list.buckets().size() + list.cut().keys().size()
          : list.buckets().stream()
              .mapToLong(bucket -> longest(bucket.children(), rest))
              .max()
              .orElse(0);
    }
    return result instanceof Result.Single single ? longest(single.children(), rest) : 0;
  }

  private static boolean decidesOrder(Knob sketch, Knob list) {
    if (sketch.kind().isList() || !sketch.isInside(list)) {
      return false;
    }
    String route =
        String.join(">", sketch.path().subList(list.path().size(), sketch.path().size()));
    return list.outline().order().matches(Pattern.quote(route) + "([.\\[].*)?");
  }

  private static String label(Knob knob, long value) {
    return String.format(Locale.ROOT, "%s %,d", knob.name(), value);
  }
}
