package dev.shardlab.advice;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.TrialShards;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks each shard of one layout twice about a list: for all its terms in order, and for those that
 * it sends.
 */
public final class Explainer {
  /** Bounds the table of shards by terms when no key is named. */
  private static final int MOST_KEYS = 50;

  private final Experiment experiment;
  private final TrialShards placement;
  private final AccuracySetting list;
  private final List<String> within;
  private final ObjectNode body;
  private final List<AccuracySetting> settings;

  private Explainer(Experiment experiment, Question question, Subject subject) {
    this.experiment = experiment;
    this.placement = experiment.place(0).held();
    this.settings =
        AccuracySetting.allOf(question, experiment.parse(question.body()).aggregations());
    this.list = choose(settings, subject.aggregation());
    this.within = subject.within();
    this.body =
        SearchBodies.isolate(
            SearchBodies.withoutPipelines(question.body()), list.path(), list.outline());
  }

  /**
   * What to explain.
   *
   * @param aggregation its name, or its path such as {@code a>b}; null for the first that is cut
   * @param within the key of one bucket of each list above it
   * @param keys empty for those of the true answer and of the reported one
   */
  public record Subject(@Nullable String aggregation, List<String> within, List<String> keys) {}

  public static List<TermExplanation> explain(
      Experiment experiment, Question question, Subject subject) {
    return new Explainer(experiment, question, subject).explain(subject.keys());
  }

  private List<TermExplanation> explain(List<String> labels) {
    RankedBuckets truth = ranks(experiment.parse(body).asExact(), experiment.together());
    RankedBuckets reported = ranks(experiment.parse(body), placement);
    RankedBuckets everything =
        ranks(experiment.parse(unlimited(false)).asExact(), experiment.together());
    if (everything.size() == 0 && !within.isEmpty()) {
      throw EngineException.illegalArgument("there are no terms in a bucket " + within);
    }
    Map<Object, String> keys = new LinkedHashMap<>();
    Stream<Bucket> wanted =
        labels.isEmpty()
            ? Stream.concat(
                truth.shown().stream().limit(MOST_KEYS), reported.shown().stream().limit(MOST_KEYS))
            : labels.stream().map(label -> require(everything, label));
    wanted.forEach(bucket -> keys.putIfAbsent(bucket.key(), bucket.label()));

    SearchRequest held = experiment.parse(unlimited(false)).asExact();
    SearchRequest sent = experiment.parse(unlimited(true));
    List<Map<Object, TermExplanation.Shard>> shards =
        IntStream.range(0, placement.shardCount())
            .parallel()
            .mapToObj(shard -> trace(placement.only(shard), held, sent, keys.keySet()))
            .toList();
    return keys.entrySet().stream()
        .map(
            key ->
                new TermExplanation(
                    list.path(),
                    list.outline(),
                    within,
                    key.getValue(),
                    list.size(),
                    (int) list.current(),
                    truth.rankOf(key.getKey()),
                    reported.rankOf(key.getKey()),
                    shards.stream().map(shard -> requireNonNull(shard.get(key.getKey()))).toList()))
        .toList();
  }

  private Map<Object, TermExplanation.Shard> trace(
      TrialShards alone, SearchRequest heldRequest, SearchRequest sentRequest, Set<Object> keys) {
    RankedBuckets held = ranks(heldRequest, alone);
    RankedBuckets sent = ranks(sentRequest, alone);
    Long cut = sent.size() == held.size() ? null : Long.valueOf(sent.countAt(sent.size()));
    Snapshot shard = alone.shard(0);
    Map<Object, TermExplanation.Shard> traced = new HashMap<>();
    for (Object key : keys) {
      int rank = held.rankOf(key);
      traced.put(
          key,
          new TermExplanation.Shard(
              shard.indexName(),
              shard.shard(),
              held.countAt(rank),
              rank,
              held.size(),
              cut,
              sent.countAt(sent.rankOf(key))));
    }
    return traced;
  }

  /**
   * The search without the coordinator's cuts, so that one shard's answer shows as it is.
   *
   * @param asSent whether the shard still cuts, or keeps what is below {@code size} aside
   */
  private ObjectNode unlimited(boolean asSent) {
    ObjectNode changed = body.deepCopy();
    for (AccuracySetting setting : settings) {
      if (setting.equals(list) || list.isInside(setting)) {
        ObjectNode options = setting.options(changed).put("shard_size", setting.current());
        if (asSent) {
          options.put("size", setting.current());
        }
        if (options.has("min_doc_count") || setting.outline().kind().startsWith("significant")) {
          long least = asSent ? options.path("shard_min_doc_count").asLong(1) : 1;
          options.put(
              "min_doc_count",
              Math.min(Math.max(least, 1), options.path("min_doc_count").asLong(least)));
        }
      }
    }
    return changed;
  }

  private RankedBuckets ranks(SearchRequest request, TrialShards shards) {
    Results level =
        experiment.search(request, shards, Integer.MAX_VALUE, (round, results) -> {}).results();
    Iterator<String> parents = within.iterator();
    for (String name : list.path().subList(0, list.path().size() - 1)) {
      Result result = level.get(name);
      if (result instanceof Result.Single single) {
        level = single.children();
      } else if (result instanceof Result.Buckets parent) {
        if (!parents.hasNext()) {
          throw EngineException.illegalArgument(
              "["
                  + list.outline().name()
                  + "] is inside the buckets of ["
                  + name
                  + "]: name one with --in KEY");
        }
        Bucket bucket = new RankedBuckets(parent.buckets(), parent.cut()).find(parents.next());
        if (bucket == null) {
          return RankedBuckets.NONE;
        }
        level = bucket.children();
      }
    }
    if (parents.hasNext()) {
      throw EngineException.illegalArgument(
          "there is no list above ["
              + list.outline().name()
              + "] for the key ["
              + parents.next()
              + "]");
    }
    return level.get(list.outline().name()) instanceof Result.Buckets found
        ? new RankedBuckets(found.buckets(), found.cut())
        : RankedBuckets.NONE;
  }

  private Bucket require(RankedBuckets terms, String label) {
    Bucket bucket = terms.find(label);
    if (bucket == null) {
      throw EngineException.illegalArgument(
          "["
              + list.outline().name()
              + "] has no key "
              + InputException.quote(label)
              + terms.suggestion(label));
    }
    return bucket;
  }

  private static AccuracySetting choose(List<AccuracySetting> settings, @Nullable String name) {
    List<AccuracySetting> lists =
        settings.stream().filter(setting -> setting.kind().isList()).toList();
    List<String> paths = lists.stream().map(setting -> String.join(">", setting.path())).toList();
    if (lists.isEmpty()) {
      throw EngineException.illegalArgument(
          "there is nothing to explain: no aggregation of this search is cut at a shard_size");
    }
    if (name == null || paths.contains(name)) {
      return lists.get(name == null ? 0 : paths.indexOf(name));
    }
    List<AccuracySetting> named =
        lists.stream().filter(setting -> setting.outline().name().equals(name)).toList();
    if (named.size() != 1) {
      throw EngineException.illegalArgument(
          "the aggregation to explain must be one of "
              + String.join(", ", paths)
              + ", not ["
              + name
              + "]");
    }
    return named.get(0);
  }
}
