package dev.shardlab.advice;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.advice.Advice.Finding;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.counts.CountExperiment;
import dev.shardlab.counts.CountTrials;
import dev.shardlab.engine.EngineException;
import dev.shardlab.inplace.ClusterCounts;
import dev.shardlab.inplace.InPlaceTruth;
import dev.shardlab.inplace.ProvedList;
import dev.shardlab.inplace.ResponseReader;
import dev.shardlab.inplace.SearchSession;
import dev.shardlab.input.remote.SearchFailure;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.text.Words;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Comparisons;
import dev.shardlab.truth.Differences;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Advises on a real cluster: from counts for lists by count, and otherwise by trying. Whatever it
 * advises, the cluster has answered well.
 */
public final class InPlaceAdviser {
  /**
   * A list in an order without a bound is tried whole only up to this multiple of the usual limit.
   */
  private static final int WHOLE_LIST_ALLOWANCE = 4;

  private static final int MOST_BUCKETS = 65_535;

  /**
   * One setting, as the cluster answered with it.
   *
   * @param millis that the cluster says it took
   */
  private record Tried(long value, boolean isGood, long millis) {
    String remark() {
      return (isGood ? "on target" : "off target")
          + " on the cluster, in "
          + Words.number((double) millis)
          + " ms";
    }
  }

  private final SearchSession session;
  private final InPlaceTruth found;
  private final ImaginedCluster setup;
  private final AccuracyTarget target;
  private final @Nullable Integer trials;
  private final boolean canTry;
  private final ClusterCounts counts;
  private final List<AccuracySetting> settings;
  private final Map<AccuracySetting, Long> changes = new LinkedHashMap<>();
  private final Set<String> assumptions = new LinkedHashSet<>();

  /**
   * @param whatIf may change the number of shards, where every setting is that of a list by count
   */
  public InPlaceAdviser(
      SearchSession session,
      InPlaceTruth found,
      WhatIf whatIf,
      ImaginedCluster setup,
      AccuracyTarget target) {
    this.session = session;
    this.found = found;
    this.setup = setup;
    this.target = target;
    this.trials = whatIf.trials();
    this.canTry = whatIf.shards() == null;
    this.counts = new ClusterCounts(session, setup);
    this.settings = AccuracySetting.allOf(session.question(), session.parsed().aggregations());
  }

  /** Whether counts settle all the advice for this question. */
  public static boolean needsOnlyCounts(SearchSession session) {
    Aggregations parsed = session.parsed().aggregations();
    return AccuracySetting.allOf(session.question(), parsed).stream()
        .allMatch(
            setting -> CountExperiment.canModel(AccuracySetting.step(parsed, setting.path())));
  }

  /**
   * @param written the user's search, before {@code now} was fixed
   */
  public Advice advise(JsonNode written) {
    session.cluster().requireEveryShard(found.response());
    Differences all = Differences.of(found.truth().compare(found.answer()));
    if (all.isComplete()
        && (all.values() == all.compared().absentValues()
            || (found.matched() == 0 && !session.parsed().aggregations().ignoreQuery()))) {
      throw EngineException.illegalArgument(
          "there is nothing to advise on: no document matches, or none has a value to aggregate");
    }
    List<Advice.Item> items = settings.stream().map(setting -> advise(setting, written)).toList();
    List<String> sentences =
        new ArrayList<>(
            Assumptions.of(
                setup,
                counts.slices(),
                true,
                session.question(),
                target,
                requireNonNullElse(trials, Integer.MAX_VALUE)));
    sentences.addAll(counts.assumptions());
    sentences.addAll(assumptions);
    return new Advice(setup, target, sentences, items, changed(written), null, null);
  }

  private Advice.Item advise(AccuracySetting setting, JsonNode written) {
    settings.stream()
        .filter(inner -> inner.decidesOrderOf(setting))
        .forEach(inner -> changes.put(inner, inner.highest()));
    List<Remedy> remedies = new ArrayList<>();
    Finding finding = Finding.UNKNOWN;
    long terms = 0;
    String obstacle = "";
    try {
      Differences own =
          Comparisons.differencesAt(
              found.truth().compare(found.answer()), setting.path(), row -> true);
      if (!own.isComplete()) {
        obstacle = own.compared().unchecked().get(0);
      } else if (setting.kind().isList()) {
        terms = terms(setting);
        finding = adviseList(setting, terms, remedies);
      } else {
        finding = adviseSketch(setting, remedies);
      }
    } catch (SearchFailure failure) {
      obstacle =
          "No setting for "
              + setting.outline().name()
              + " could be tried. "
              + Words.sentence(failure.reason());
    }
    if (finding == Finding.UNKNOWN) {
      changes.remove(setting);
      Stream.of(obstacle).filter(sentence -> !sentence.isEmpty()).forEach(assumptions::add);
      remedies.add(
          remedies.isEmpty() ? 0 : 1,
          new Remedy(
              remedies.isEmpty() ? Remedy.Kind.AS_WRITTEN : Remedy.Kind.SETTING,
              setting.label(setting.current()),
              null,
              false,
              null,
              "not tried"));
    }
    if (setting.kind().isList() && finding != Finding.ENOUGH && terms > 0) {
      ExactRequests exact = new ExactRequests(setting, changed(written), withMargin(terms));
      boolean fits = exact.fullSize() <= MOST_BUCKETS;
      remedies.add(
          new Remedy(
              Remedy.Kind.FULL_SIZE,
              exact.fullSizeLabel(),
              null,
              false,
              null,
              fits ? "the client gets every term" : "exceeds search.max_buckets",
              fits ? exact.fullSizeRequest() : null));
      exact.composite().ifPresent(remedies::add);
    }
    return new Advice.Item(
        setting.path(),
        setting.outline(),
        finding,
        setting.name(),
        setting.current(),
        changes.getOrDefault(setting, setting.current()),
        terms,
        remedies);
  }

  private Finding adviseList(AccuracySetting setting, long terms, List<Remedy> remedies) {
    CountTrials.ModelledList model = counts.forAdvice(setting.path(), found);
    ShardSizeNeeds needs =
        model == null ? null : ShardSizeNeeds.of(model.occurrences(), target, trials);
    int least = needs == null ? CountExperiment.UNKNOWN : needs.least(target);
    Tried asWritten = canTry ? attempt(setting, setting.current()) : null;
    remedies.add(remedy(Remedy.Kind.AS_WRITTEN, setting, setting.current(), needs, asWritten));
    long whole = withMargin(terms);
    boolean cutsNothing =
        setting.current() >= whole || setting.outline().order().equals(Outline.BY_KEY);
    if ((least <= setting.current() || cutsNothing) && (asWritten == null || asWritten.isGood())) {
      return Finding.ENOUGH;
    }
    long value = least != CountExperiment.UNKNOWN ? Math.max(least, setting.current() + 1) : whole;
    if (!canTry) {
      assumptions.add("The cluster has other shards, so this advice could not be tried on it.");
    }
    Tried tried = null;
    while (canTry && (tried == null || (!tried.isGood() && value < whole))) {
      value = tried == null ? value : Math.min(whole, 2 * value);
      if (Math.min(session.matched(), value * session.shards())
          > (long) WHOLE_LIST_ALLOWANCE * session.cluster().options().shardBuckets()) {
        assumptions.add(
            "%s may need a shard_size of %s, which is too much to try on %s."
                .formatted(
                    setting.outline().name(),
                    Words.number((double) value),
                    Words.count(session.shards(), "shard")));
        return Finding.UNKNOWN;
      }
      tried = attempt(setting, value);
    }
    changes.put(setting, Math.max(value, setting.current()));
    remedies.add(
        remedy(
            Remedy.Kind.SETTING,
            setting,
            value,
            least == CountExperiment.UNKNOWN ? null : needs,
            tried));
    if (model != null && setup.mostShards() > 1) {
      ShardSizeNeeds alone =
          ShardSizeNeeds.of(
              model.occurrences().stream().map(list -> list.in(setup.withShards(1))).toList(),
              target,
              trials);
      remedies.add(
          new Remedy(
              Remedy.Kind.ONE_SHARD,
              setup.shards().size() > 1 ? "one shard in each index" : "one shard",
              alone.met(setting.current()),
              alone.varies(),
              null,
              "needs a reindex"));
    }
    return tried != null && !tried.isGood()
        ? Finding.UNREACHABLE
        : value >= whole ? Finding.EVERY_TERM : Finding.RAISE;
  }

  /** A coarse sketch can be close by luck, so a value counts only if the next passes too. */
  private Finding adviseSketch(AccuracySetting setting, List<Remedy> remedies) {
    if (setting.kind() == AccuracySetting.Kind.DIGEST) {
      assumptions.add("A t-digest was tried on the documents as they lie now, and not in trials.");
    }
    boolean isPinned = changes.containsKey(setting);
    Tried best = attempt(setting, setting.current());
    remedies.add(remedy(Remedy.Kind.AS_WRITTEN, setting, setting.current(), null, best));
    if (best.isGood() && !isPinned) {
      return Finding.ENOUGH;
    }
    for (long value : isPinned ? new long[] {setting.highest()} : setting.candidates(0)) {
      if (value > setting.current()) {
        Tried next = attempt(setting, value);
        if (best.isGood() && next.isGood() && !isPinned) {
          break;
        }
        best = next;
      }
    }
    changes.put(setting, best.value());
    remedies.add(remedy(Remedy.Kind.SETTING, setting, best.value(), null, best));
    return best.isGood() ? Finding.RAISE : Finding.UNREACHABLE;
  }

  private Tried attempt(AccuracySetting setting, long value) {
    ObjectNode body =
        setting.set(
            SearchBodies.isolate(
                changed(session.question().body()), setting.path(), setting.outline()),
            value);
    JsonNode response = session.send(body);
    session.cluster().requireEveryShard(response);
    Results answer = ResponseReader.results(Outline.under(body), response.path("aggregations"));
    return new Tried(
        value,
        setting.meets(target, found.truth().compare(answer)),
        response.path("took").asLong());
  }

  /** About how many different terms the list is chosen from, in all its buckets. */
  private long terms(AccuracySetting setting) {
    ObjectNode body = session.question().selection();
    ObjectNode level = body;
    for (int depth = 1; depth < setting.path().size(); depth++) {
      Outline above =
          Outline.of(
              "", Question.definition(session.question().body(), setting.path().subList(0, depth)));
      if (above.kind().matches("(reverse_)?nested|global|children|parent")) {
        level = level.putObject("aggs").putObject("inside").set(above.kind(), above.options());
      }
    }
    ObjectNode sketches = level.putObject("aggs");
    setting
        .outline()
        .sources()
        .forEach(
            source ->
                sketches
                    .putObject("source" + sketches.size())
                    .set(
                        "cardinality",
                        source.<ObjectNode>deepCopy().retain("field", "script", "missing")));
    if (setting.outline().kind().endsWith("_grid")) {
      return found.lists().stream()
          .filter(list -> list.path().equals(setting.path()))
          .mapToLong(ProvedList::listedTerms)
          .max()
          .orElse(0);
    }
    double tuples =
        session.send(body).path("aggregations").findValues("value").stream()
            .mapToDouble(JsonNode::asDouble)
            .reduce(1, (a, b) -> a * b);
    return (long)
        Math.min(
            tuples, sketches.size() > 1 ? (double) session.matched() : Integer.MAX_VALUE / 2.0);
  }

  /** The count of terms is a sketch's. */
  private static long withMargin(long terms) {
    return terms + terms / 25 + 1;
  }

  private static Remedy remedy(
      Remedy.Kind kind,
      AccuracySetting setting,
      long value,
      @Nullable ShardSizeNeeds needs,
      @Nullable Tried tried) {
    String remark =
        Stream.of(
                kind == Remedy.Kind.AS_WRITTEN ? "as written" : null,
                tried == null ? null : tried.remark())
            .filter(Objects::nonNull)
            .collect(Collectors.joining("; "));
    return new Remedy(
        kind,
        setting.label(value),
        needs == null ? null : needs.met(value),
        needs != null && needs.varies(),
        null,
        remark);
  }

  private ObjectNode changed(JsonNode body) {
    ObjectNode changed = body.deepCopy();
    for (Map.Entry<AccuracySetting, Long> change : changes.entrySet()) {
      changed = change.getKey().set(changed, change.getValue());
    }
    return changed;
  }
}
