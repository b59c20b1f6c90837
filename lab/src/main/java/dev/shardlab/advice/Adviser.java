package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.advice.Advice.Finding;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.counts.CorpusCounts;
import dev.shardlab.counts.CountExperiment;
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
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Advises on each approximate aggregation in turn, with the settings advised so far in place. */
public final class Adviser {
  /** The fewest layouts behind a figure that is only shown, and decides nothing. */
  private static final int FEWEST_CHECKS = 30;

  private static final int MOST_CHECKS = 1_000;

  private final Question question;
  private final List<AccuracySetting> settings;
  private final TargetCheck check;
  private final @Nullable Integer askedTrials;
  private final int trials;
  private final int checks;
  private final Map<AccuracySetting, Long> changes = new LinkedHashMap<>();

  private Adviser(
      Question question,
      List<AccuracySetting> settings,
      TargetCheck check,
      @Nullable Integer asked) {
    this.question = question;
    this.settings = settings;
    this.check = check;
    this.askedTrials = asked;
    this.trials = asked != null ? asked : check.affordable(check.target().fewestTrials());
    this.checks = asked != null ? asked : Math.min(MOST_CHECKS, check.affordable(FEWEST_CHECKS));
  }

  /**
   * @param trials how many layouts to try, or null to choose by the target and the data's size
   */
  public static Advice advise(
      Experiment experiment, Question question, AccuracyTarget target, @Nullable Integer trials) {
    List<AccuracySetting> settings =
        AccuracySetting.allOf(question, experiment.parse(question.body()).aggregations());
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
    Adviser adviser =
        new Adviser(question, settings, new TargetCheck(experiment, truth, target), trials);
    List<Advice.Item> items = settings.stream().map(adviser::advise).toList();
    return new Advice(
        experiment.setup(),
        target,
        Assumptions.of(
            experiment.setup(),
            experiment.slices(),
            experiment.layoutsDiffer(),
            question,
            target,
            adviser.trials),
        items,
        adviser.changed(written),
        adviser.whole(items),
        null);
  }

  private Advice.Item advise(AccuracySetting setting) {
    // A list that is ordered by a sketch can be no better than the sketch, so that comes first.
    for (AccuracySetting inner : settings) {
      if (inner.decidesOrderOf(setting)) {
        changes.put(inner, inner.highest());
      }
    }
    boolean pinned = changes.containsKey(setting);
    ObjectNode body =
        SearchBodies.isolate(changed(question.body()), setting.path(), setting.outline());
    ObjectNode asWritten = pinned ? setting.set(body, setting.current()) : body;
    long terms = setting.kind().isList() ? terms(setting, body) : 0;
    long[] candidates =
        pinned ? new long[] {changes.getOrDefault(setting, 0L)} : setting.candidates(terms);
    CountExperiment counts =
        setting.kind().isList() ? CorpusCounts.ifEquivalent(check.experiment(), body) : null;
    ShardSizeNeeds needs =
        counts == null ? null : ShardSizeNeeds.of(List.of(counts), check.target(), askedTrials);
    Remedy current = asWritten(setting, asWritten, needs);
    boolean fails = Objects.requireNonNull(current.met()).high() < check.target().confidence();
    // Where the request's own value clearly fails, a lower one could pass only by luck.
    long[] higher = Arrays.stream(candidates).filter(value -> value > setting.current()).toArray();
    SettingSearch.Found found =
        needs != null
            ? SettingSearch.Found.from(needs, check.target(), terms)
            : new SettingSearch(
                    check,
                    setting,
                    body,
                    fails && !setting.kind().isList() && higher.length > 0 ? higher : candidates,
                    trials,
                    mayStopEarly(List.of(setting)))
                .run();
    boolean enough =
        !fails && found.finding() != Finding.UNREACHABLE && setting.current() >= found.value();
    if (!enough && found.value() > setting.current()) {
      changes.put(setting, found.value());
    }
    List<Remedy> remedies = new ArrayList<>(List.of(current));
    remedies.add(
        new Remedy(
            Remedy.Kind.SETTING,
            setting.label(found.value()),
            found.met(),
            found.varies(),
            Costs.of(check.experiment(), setting.set(body, found.value())),
            pinned ? "the highest, since a list is ordered by it" : ""));
    if (setting.kind().isList() && !enough) {
      remedies.addAll(
          new Alternatives(
                  check,
                  setting,
                  body,
                  new ExactRequests(setting, changed(question.source().node().deepCopy()), terms),
                  checks)
              .all());
    }
    return new Advice.Item(
        setting.path(),
        setting.outline(),
        enough ? Finding.ENOUGH : found.finding(),
        setting.name(),
        setting.current(),
        found.value(),
        terms,
        remedies);
  }

  private Remedy asWritten(AccuracySetting setting, JsonNode body, @Nullable ShardSizeNeeds needs) {
    boolean varies = check.varies(setting);
    return new Remedy(
        Remedy.Kind.AS_WRITTEN,
        setting.label(setting.current()),
        needs != null
            ? needs.met(setting.current())
            : setting.kind().ignoresLayout()
                ? check.settled(setting, body)
                : shownRate(List.of(setting), body, 0, varies ? checks : 1),
        varies,
        Costs.of(check.experiment(), body),
        "as written");
  }

  private @Nullable Rate whole(List<Advice.Item> items) {
    if (settings.size() < 2) {
      return null;
    }
    List<AccuracySetting> varying = settings.stream().filter(check::varies).toList();
    if (varying.size() == 1
        && varying.get(0).kind() == AccuracySetting.Kind.DIGEST
        && changes.isEmpty()
        && items.stream().allMatch(item -> item.finding() == Finding.ENOUGH)) {
      // The others always pass, and this one was tried as written, which chose nothing.
      return items.get(settings.indexOf(varying.get(0))).remedies().get(0).met();
    }
    int layouts = varying.isEmpty() ? 1 : checks;
    // These layouts come before the first, so that none of them helped to choose a setting.
    return shownRate(settings, changed(question.body()), -layouts, layouts);
  }

  private Rate shownRate(List<AccuracySetting> judged, JsonNode body, int first, int layouts) {
    return mayStopEarly(judged)
        ? check.rateUnlessClean(judged, body, first, layouts)
        : check.rate(judged, body, first, layouts);
  }

  /** Trials of t-digests are the costly ones. A number that the user asked for is kept to. */
  private boolean mayStopEarly(List<AccuracySetting> judged) {
    return askedTrials == null
        && judged.stream().anyMatch(setting -> setting.kind() == AccuracySetting.Kind.DIGEST);
  }

  private ObjectNode changed(ObjectNode body) {
    ObjectNode changed = body;
    for (Map.Entry<AccuracySetting, Long> change : changes.entrySet()) {
      changed = change.getKey().set(changed, change.getValue());
    }
    return changed;
  }

  /** The most terms in any one occurrence of the list, those below its minimum count included. */
  private long terms(AccuracySetting setting, ObjectNode body) {
    if (!setting.options(body).has("min_doc_count")
        && !setting.outline().kind().startsWith("significant")) {
      return longest(check.truth().unfiltered(), setting.path());
    }
    ObjectNode counting = SearchBodies.withoutPipelines(body);
    ObjectNode options = setting.options(counting);
    options.put("min_doc_count", Math.min(1, options.path("min_doc_count").asLong(1)));
    Experiment experiment = check.experiment();
    return longest(
        experiment.search(experiment.parse(counting).asExact(), experiment.together()).results(),
        setting.path());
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
}
