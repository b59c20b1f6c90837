package dev.shardlab.trial;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One request that is searched in many trials. A HyperLogLog or an HDR histogram depends only on
 * the documents of its bucket, and not on their shards. So those are computed once, and a trial
 * searches without them. Only a trial in which some bucket has lost documents searches for all.
 */
public final class TrialSearch {
  /** No layout adds a document to a bucket of these, so an equal count means equal documents. */
  private static final Set<String> FIXED_BUCKETS =
      Set.of(
          "adjacency_matrix",
          "composite",
          "date_histogram",
          "date_range",
          "filter",
          "filters",
          "geo_distance",
          "global",
          "histogram",
          "ip_range",
          "missing",
          "nested",
          "range",
          "reverse_nested");

  /** The same, but only a search of one shard is sure to give their whole counts. */
  private static final Set<String> CUT_BUCKETS =
      Set.of("terms", "multi_terms", "geohash_grid", "geotile_grid");

  /** With these, two layouts can select equally many documents that are not the same. */
  private static final List<String> SELECTS_BY_SHARD = List.of("terminate_after", "knn");

  private static final List<String> NAMES_AGGREGATIONS = List.of("order", "sort", "buckets_path");

  /** After this many more misses than hits, the first of a trial's two searches is given up. */
  private static final int MAX_NET_MISSES = 8;

  private final Experiment experiment;
  private final SearchRequest whole;
  private final SearchRequest withoutSketches;
  private final Set<List<String>> sketches;
  private final Experiment.@Nullable Answer known;
  private final AtomicInteger netMisses = new AtomicInteger();

  public TrialSearch(Experiment experiment, JsonNode body) {
    TrialShards together = experiment.together();
    this.experiment = experiment;
    this.whole = experiment.parse(body);
    this.sketches = reusableSketches(body, together.shardCount() == 1);
    ObjectNode rest = body.deepCopy();
    for (List<String> path : sketches) {
      JsonNode parent = Question.definition(rest, path.subList(0, path.size() - 1));
      ((ObjectNode) Outline.aggregationsOf(parent)).remove(path.get(path.size() - 1));
    }
    this.withoutSketches = experiment.parse(rest);
    this.known = sketches.isEmpty() ? null : experiment.search(whole, together);
  }

  /** The same as {@link Experiment#search} gives for the whole request. */
  public Results results(TrialShards placement) {
    if (known != null && netMisses.get() < MAX_NET_MISSES) {
      Experiment.Answer answer = experiment.search(withoutSketches, placement);
      Results completed =
          answer.matched() == known.matched()
              ? complete(answer.results(), known.results(), List.of())
              : null;
      netMisses.addAndGet(completed == null ? 1 : -1);
      if (completed != null) {
        return completed;
      }
    }
    return experiment.search(whole, placement).results();
  }

  /** The paths of the sketches that depend on nothing but their bucket, and that nothing reads. */
  static Set<List<String>> reusableSketches(JsonNode body, boolean knowsCutBuckets) {
    if (SELECTS_BY_SHARD.stream().anyMatch(key -> body.findValue(key) != null)) {
      return Set.of();
    }
    String references =
        NAMES_AGGREGATIONS.stream()
            .map(key -> body.findValues(key).toString())
            .collect(Collectors.joining());
    Map<List<String>, Outline> all = Outline.byPath(Outline.under(body));
    Set<List<String>> parents = new HashSet<>(Set.of(List.of()));
    Set<List<String>> sketches = new HashSet<>();
    all.forEach(
        (path, outline) -> {
          String kind = outline.kind();
          // A script can read a score, which depends on the shard.
          if (!parents.contains(path.subList(0, path.size() - 1))
              || outline.options().findValue("script") != null) {
            return;
          }
          if (FIXED_BUCKETS.contains(kind) || (knowsCutBuckets && CUT_BUCKETS.contains(kind))) {
            parents.add(path);
          } else if ((kind.equals("cardinality") || outline.options().has("hdr"))
              && !isNamedIn(references, outline.name())) {
            sketches.add(path);
          }
        });
    return sketches;
  }

  private static boolean isNamedIn(String json, String name) {
    String escaped = String.valueOf(JsonStringEncoder.getInstance().quoteAsString(name));
    return Pattern.compile("(?<!\\w)" + Pattern.quote(escaped) + "(?!\\w)").matcher(json).find();
  }

  /** One level of a trial's answer with the known sketches, or null if a bucket differs. */
  private @Nullable Results complete(Results trial, Results known, List<String> parent) {
    List<Results.Entry> entries = new ArrayList<>();
    for (Results.Entry entry : trial.entries()) {
      List<String> path = append(parent, entry.name());
      Result result =
          hasSketchBelow(path)
              ? complete(entry.result(), known.get(entry.name()), path)
              : entry.result();
      if (result == null) {
        return null;
      }
      entries.add(new Results.Entry(entry.name(), result, entry.meta()));
    }
    known.entries().stream()
        .filter(entry -> sketches.contains(append(parent, entry.name())))
        .forEach(entries::add);
    return new Results(entries);
  }

  private @Nullable Result complete(Result trial, @Nullable Result known, List<String> path) {
    if (trial instanceof Result.Single one && known instanceof Result.Single same) {
      Results inside =
          one.docCount() == same.docCount()
              ? complete(one.children(), same.children(), path)
              : null;
      return inside == null ? null : one.mapChildren(children -> inside);
    }
    if (!(trial instanceof Result.Buckets list && known instanceof Result.Buckets knownList)) {
      return null;
    }
    Map<Object, Bucket> byKey = new HashMap<>();
    for (Bucket bucket : knownList.buckets()) {
      if (byKey.put(bucket.key(), bucket) != null) {
        return null; // Two ranges can have one key.
      }
    }
    List<Bucket> buckets = new ArrayList<>();
    for (Bucket bucket : list.buckets()) {
      Bucket same = byKey.get(bucket.key());
      Results inside =
          same != null && same.docCount() == bucket.docCount()
              ? complete(bucket.children(), same.children(), path)
              : null;
      if (inside == null) {
        return null;
      }
      buckets.add(bucket.withChildren(inside));
    }
    return list.withBuckets(buckets);
  }

  private boolean hasSketchBelow(List<String> path) {
    return sketches.stream()
        .anyMatch(
            sketch -> sketch.size() > path.size() && sketch.subList(0, path.size()).equals(path));
  }

  private static List<String> append(List<String> path, String name) {
    List<String> longer = new ArrayList<>(path);
    longer.add(name);
    return longer;
  }
}
