package dev.shardlab.truth;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Sampling;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.aggregation.scripted.ScriptedMetric;
import dev.shardlab.json.Json;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The true answer to a request, or to the part of it inside one bucket. It keeps what it looks up,
 * so one truth can check many answers cheaply, from several threads.
 */
public final class Truth {

  private final List<Outline> outlines;
  private final Results results;
  private final Results unfiltered;
  private final Map<String, TrueBuckets> lists = new ConcurrentHashMap<>();
  private final Map<String, TrueMetric> metrics = new ConcurrentHashMap<>();
  private final Map<String, Truth> singles = new ConcurrentHashMap<>();

  /**
   * @param unfiltered the truth without {@code bucket_selector} and {@code bucket_sort}, which
   *     still has the buckets that those drop
   */
  public Truth(List<Outline> outlines, Results results, Results unfiltered) {
    this.outlines = outlines;
    this.results = results;
    this.unfiltered = unfiltered;
  }

  /** The truth of a question, given a way to search with nothing cut or estimated. */
  public static Truth of(Question question, Function<ObjectNode, Results> exactSearch) {
    ObjectNode body = question.body();
    ObjectNode unfiltered = question.unfilteredBody();
    Results results = exactSearch.apply(body);
    return new Truth(
        question.outlines(),
        results,
        unfiltered.equals(body) ? results : exactSearch.apply(unfiltered));
  }

  /** The true answer, with the buckets that pipelines would drop. */
  public Results unfiltered() {
    return unfiltered;
  }

  /** Sets each aggregation of an answer beside its truth, in the request's order. */
  public List<Comparison> compare(Results answer) {
    List<Comparison> comparisons = new ArrayList<>(outlines.size());
    for (Outline outline : outlines) {
      Comparison comparison =
          compare(outline, answer.get(outline.name()), results.get(outline.name()));
      if (comparison != null) {
        comparisons.add(comparison);
      }
    }
    return comparisons;
  }

  private @Nullable Comparison compare(
      Outline outline, @Nullable Result answer, @Nullable Result truth) {
    Unproved unproved = Unproved.in(truth);
    if (unproved != null) {
      Comparison known =
          unproved.known() == null
              ? compare(outline, answer, null)
              : answer instanceof Result.Buckets list
                  ? new TrueBuckets(outline, unproved.known(), unproved.known()).compare(list)
                  : null;
      return known == null ? null : new Comparison.Unchecked(outline, unproved, known);
    }
    Result whole = unfiltered.get(outline.name());
    // A pipeline such as a derivative can have a value on one side only.
    if (answer instanceof Result.Metric || truth instanceof Result.Metric) {
      Comparison compared =
          metrics
              .computeIfAbsent(outline.name(), name -> new TrueMetric(outline, orNoValue(truth)))
              .compare(orNoValue(answer));
      return outline.kind().equals(ScriptedMetric.NAME)
          ? new Comparison.Unchecked(outline, Unproved.SCRIPTED, compared)
          : compared;
    }
    // The truth has nothing inside a bucket that only the answer has.
    if (truth == null && answer instanceof Result.Single reported) {
      return new Comparison.Single(
          outline,
          new Value("doc_count", (double) reported.docCount(), Double.NaN),
          new Truth(outline.children(), Results.NONE, Results.NONE).compare(reported.children()));
    }
    if (truth == null && answer instanceof Result.Buckets reported) {
      Result.Buckets none = reported.withBuckets(List.of());
      return new TrueBuckets(outline, none, none).compare(reported);
    }
    if (answer instanceof Result.Single reported && truth instanceof Result.Single exact) {
      Truth inside =
          singles.computeIfAbsent(
              outline.name(),
              name ->
                  new Truth(
                      outline.children(),
                      exact.children(),
                      (whole instanceof Result.Single single ? single : exact).children()));
      return new Comparison.Single(
          outline,
          new Value("doc_count", documentsImplied(outline, reported), (double) exact.docCount()),
          inside.compare(reported.children()));
    }
    if (answer instanceof Result.Buckets reported && truth instanceof Result.Buckets exact) {
      return lists
          .computeIfAbsent(
              outline.name(),
              name ->
                  new TrueBuckets(
                      outline, exact, whole instanceof Result.Buckets list ? list : exact))
          .compare(reported);
    }
    return null; // A pipeline that only drops buckets, or that has no value in this one.
  }

  private static Result.Metric orNoValue(@Nullable Result result) {
    return result instanceof Result.Metric metric
        ? metric
        : new Result.Metric("", Json.object(), Map.of());
  }

  /**
   * A {@code random_sampler} counts its sample, which is no mistake. What that count implies can be
   * one.
   */
  private static double documentsImplied(Outline outline, Result.Single reported) {
    double probability =
        outline.kind().equals("random_sampler")
            ? outline.options().path("probability").asDouble(1)
            : 1;
    return (double) new Sampling(probability).scaleUp(reported.docCount());
  }
}
