package dev.shardlab.cause;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.hits.TopHits;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.aggregation.terms.Terms;
import dev.shardlab.hits.sort.FieldSort;
import dev.shardlab.hits.sort.SortKey;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourcePaths;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Comparisons;
import dev.shardlab.truth.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The causes that an answer shows by itself, with no further search. */
final class AnswerCauses {
  private AnswerCauses() {}

  static List<Cause> find(Causes.Subject subject, List<PlacedAggregation> aggregations) {
    List<Cause> causes = new ArrayList<>();
    for (PlacedAggregation aggregation : aggregations) {
      if (aggregation.parsed() instanceof Terms terms && terms.order().isByKey()) {
        orderByKey(aggregation, resultsAt(subject.answer(), aggregation.path()).toList())
            .ifPresent(causes::add);
      } else if (aggregation.parsed() instanceof TopHits hits) {
        List<Result> results = resultsAt(subject.answer(), aggregation.path()).toList();
        hits.request()
            .projection()
            .shownFields()
            .filter(field -> !field.contains("*") && !field.startsWith("_"))
            .distinct()
            .forEach(field -> hitsWithout(field, aggregation, results).ifPresent(causes::add));
      }
    }
    valuesByAggregation(subject.compared(), AnswerCauses::differingByDefinition)
        .forEach((name, values) -> causes.add(definition(name, values)));
    valuesByAggregation(subject.compared(), AnswerCauses::roundedDeviation)
        .forEach((name, values) -> causes.add(varianceRounding(name, values)));
    return causes;
  }

  private static Stream<Result> resultsAt(Results level, List<String> path) {
    Result result = level.get(path.get(0));
    List<String> rest = path.subList(1, path.size());
    if (rest.isEmpty()) {
      return Stream.ofNullable(result);
    }
    if (result instanceof Result.Buckets list) {
      return list.buckets().stream().flatMap(bucket -> resultsAt(bucket.children(), rest));
    }
    return result instanceof Result.Single single
        ? resultsAt(single.children(), rest)
        : Stream.empty();
  }

  private static Optional<Cause> orderByKey(PlacedAggregation list, List<Result> results) {
    long leftOut =
        results.stream()
            .mapToLong(
                result -> ((Result.Buckets) result).header().path("sum_other_doc_count").asLong())
            .sum();
    return Optional.of(
            new Cause(
                Cause.Kind.ORDER_BY_KEY,
                "%s is ordered by key, so it has the first terms and not the largest. Those left out have %s."
                    .formatted(list.name(), Words.count(leftOut, "document")),
                Json.object().put("aggregation", list.name()).put("documents", leftOut)))
        .filter(cause -> leftOut > 0);
  }

  private static Optional<Cause> hitsWithout(
      String field, PlacedAggregation topHits, List<Result> results) {
    List<JsonNode> firsts =
        results.stream()
            .map(result -> ((Result.Metric) result).body().at("/hits/hits/0"))
            .filter(JsonNode::isObject)
            .toList();
    long blank = firsts.stream().filter(hit -> !shows(hit, field)).count();
    SortKey key = ((TopHits) topHits.parsed()).request().sort().keys().get(0);
    String which =
        key instanceof FieldSort sort
            ? "the document with the "
                + (sort.descending() ? "newest or highest " : "oldest or lowest ")
                + sort.field()
            : "the first hit";
    return Optional.of(
            new Cause(
                Cause.Kind.HIT_WITHOUT_VALUE,
                "In %s of %s, %s has no value of %s, so %s shows none."
                    .formatted(
                        Words.number((double) blank),
                        Words.count(firsts.size(), "bucket"),
                        which,
                        field,
                        topHits.name()),
                Json.object()
                    .put("aggregation", topHits.name())
                    .put("field", field)
                    .put("hits", blank)
                    .put("of", firsts.size())))
        .filter(cause -> blank > 0);
  }

  /** The source of a nested hit starts inside its path. */
  private static boolean shows(JsonNode hit, String field) {
    String inside =
        hit.path("_nested").findValuesAsText("field").stream()
            .map(path -> path + ".")
            .collect(Collectors.joining());
    return hit.path("fields").has(field)
        || SourcePaths.values(
                hit.path("_source"),
                field.startsWith(inside) ? field.substring(inside.length()) : field)
            .stream()
            .anyMatch(value -> !value.isNull());
  }

  private static Map<String, List<Value>> valuesByAggregation(
      List<Comparison> compared, Function<Comparison.Metric, Stream<Value>> chosen) {
    Map<String, List<Value>> byName = new LinkedHashMap<>();
    Comparisons.forEach(
        compared,
        (path, comparison) -> {
          if (comparison instanceof Comparison.Metric metric) {
            chosen
                .apply(metric)
                .forEach(
                    value ->
                        byName
                            .computeIfAbsent(String.join(">", path), unused -> new ArrayList<>())
                            .add(value));
          }
        });
    return byName;
  }

  private static Stream<Value> differingByDefinition(Comparison.Metric metric) {
    return isExtendedStats(metric)
        ? Stream.empty()
        : metric.values().stream().filter(Value::differsByDefinition);
  }

  /** A standard deviation that is off although the sums that it comes from are right. */
  private static Stream<Value> roundedDeviation(Comparison.Metric metric) {
    return isExtendedStats(metric)
            && metric.values().stream()
                .allMatch(value -> value.isRight() || !value.name().matches("count|sum.*"))
        ? metric.values().stream()
            .filter(value -> value.name().equals("std_deviation") && !value.isRight())
        : Stream.empty();
  }

  private static boolean isExtendedStats(Comparison.Metric metric) {
    return metric.outline().kind().startsWith("extended_stats");
  }

  private static Value widest(List<Value> values) {
    return Collections.max(
        values, Comparator.comparingDouble(value -> Math.abs(value.relativeError())));
  }

  private static Cause varianceRounding(String aggregation, List<Value> deviations) {
    Value widest = widest(deviations);
    return new Cause(
        Cause.Kind.VARIANCE_ROUNDING,
        "The standard deviation of %s loses digits (%s for %s), because its values are large and close together. Subtract a typical value in a script."
            .formatted(aggregation, Words.number(widest.reported()), Words.number(widest.truth())),
        Json.object().put("aggregation", aggregation).put("values", deviations.size()));
  }

  private static Cause definition(String aggregation, List<Value> values) {
    Value widest = widest(values);
    boolean exact = values.stream().allMatch(value -> value.approximationError() == 0);
    return new Cause(
        Cause.Kind.PERCENTILE_DEFINITION,
        "%s of %s %s because the engine defines a percentile otherwise (%s for %s)%s.%s"
            .formatted(
                Words.count(values.size(), "value"),
                aggregation,
                (values.size() == 1 ? "differs" : "differ") + (exact ? " only" : " mostly"),
                Words.number(widest.byDefinition()),
                Words.number(widest.truth()),
                exact ? ": nothing was approximated" : "",
                Double.isNaN(widest.trueRank())
                    ? ""
                    : " The t-digest of Elasticsearch 8 (--engine es8) defines it as the truth does."),
        Json.object().put("aggregation", aggregation).put("values", values.size()));
  }
}
