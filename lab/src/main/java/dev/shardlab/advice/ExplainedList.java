package dev.shardlab.advice;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.question.Question;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The list that an explanation is about, in the bucket that the user chose. */
final class ExplainedList {
  /** Bounds the table of shards by terms when no key is named. */
  private static final int MOST_KEYS = 50;

  private final List<AccuracySetting> settings;
  private final AccuracySetting list;
  private final Explainer.Subject subject;
  private final ObjectNode body;

  ExplainedList(Question question, Aggregations parsed, Explainer.Subject subject) {
    this.settings = AccuracySetting.allOf(question, parsed);
    this.list = choose(settings, subject.aggregation());
    this.subject = subject;
    this.body =
        SearchBodies.isolate(
            SearchBodies.withoutPipelines(question.body()), list.path(), list.outline());
  }

  List<String> path() {
    return list.path();
  }

  /** A search for it alone. */
  ObjectNode body() {
    return body;
  }

  /** The buckets of the terms to explain. */
  List<Bucket> terms(RankedBuckets truth, RankedBuckets reported, RankedBuckets everything) {
    if (everything.size() == 0 && !subject.within().isEmpty()) {
      throw EngineException.illegalArgument("there are no terms in a bucket " + subject.within());
    }
    Map<Object, Bucket> terms = new LinkedHashMap<>();
    Stream<Bucket> wanted =
        subject.keys().isEmpty()
            ? Stream.concat(
                truth.shown().stream().limit(MOST_KEYS), reported.shown().stream().limit(MOST_KEYS))
            : subject.keys().stream().map(label -> require(everything, label));
    wanted.forEach(bucket -> terms.putIfAbsent(bucket.key(), bucket));
    return List.copyOf(terms.values());
  }

  TermExplanation explanation(
      Bucket term,
      RankedBuckets truth,
      RankedBuckets reported,
      List<TermExplanation.Shard> shards) {
    return new TermExplanation(
        list.path(),
        list.outline(),
        subject.within(),
        term.label(),
        list.size(),
        (int) list.current(),
        truth.rankOf(term.key()),
        reported.rankOf(term.key()),
        shards);
  }

  /**
   * The search without the coordinator's cuts, so that one shard's answer shows as it is.
   *
   * @param asSent whether the shard still cuts, or keeps what is below {@code size} aside
   */
  ObjectNode unlimited(boolean asSent) {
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

  RankedBuckets in(Results answer) {
    return in(answer, key -> {});
  }

  /**
   * @param parentKeys hears the key of each bucket on the way to it
   */
  RankedBuckets in(Results answer, Consumer<Object> parentKeys) {
    Results level = answer;
    Iterator<String> parents = subject.within().iterator();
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
        parentKeys.accept(bucket.key());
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
