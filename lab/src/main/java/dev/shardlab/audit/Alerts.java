package dev.shardlab.audit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import dev.shardlab.lab.Measurement;
import dev.shardlab.print.Labels;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.sketch.HyperLogLog;
import dev.shardlab.text.Words;
import dev.shardlab.trial.Rate;
import dev.shardlab.trial.Trials;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Comparisons;
import dev.shardlab.truth.Value;
import dev.shardlab.truth.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the alerts on one search. A rule becomes a {@code bucket_selector}, so that both kinds are
 * judged alike: by the buckets that the answer lets through and the truth does not, or the reverse.
 */
public final class Alerts {
  private static final String SELECTOR = "alert_";
  private static final String WHOLE = "whole_";
  private static final Pattern SIMPLE_SCRIPT =
      Pattern.compile("\\s*(?:return\\s+)?(?:params\\.)?(\\w+)" + Threshold.PATTERN + ";?\\s*");

  /**
   * The value that a selector compares.
   *
   * @param path from a bucket to the aggregation; empty for the bucket's count
   * @param key among a metric's values; empty for its only one
   */
  private record Watched(List<String> path, String key, Threshold threshold) {}

  private final SearchTarget target;
  private final Question question;
  private final Measurement measured;
  private final Function<Outline, String> labels;
  private final Map<List<String>, Outline> outlines;

  /**
   * @param target has the trials that give the odds
   * @param measured the answer to the question as it is
   */
  public Alerts(
      SearchTarget target,
      Question question,
      Measurement measured,
      Function<Outline, String> labels) {
    this.measured = measured;
    this.target = target;
    this.question = question;
    this.labels = labels;
    this.outlines = Outline.byPath(question.outlines());
  }

  /** What a rule can name. */
  public List<String> names() {
    return outlines.values().stream()
        .filter(outline -> !outline.dropsBuckets())
        .map(labels)
        .toList();
  }

  /** One for each list that the search itself selects from. */
  public List<Alert> ofSelectors() {
    List<Alert> alerts = new ArrayList<>();
    outlines.forEach(
        (path, list) -> {
          List<Outline> selectors =
              list.children().stream()
                  .filter(child -> child.kind().equals("bucket_selector"))
                  .toList();
          if (!selectors.isEmpty() && measured.verdict().kind() != Verdict.Kind.UNCHECKED) {
            Watched watched = selectors.size() == 1 ? watchedBy(selectors.get(0).options()) : null;
            String name = Words.list(selectors.stream().map(labels).toList());
            try {
              alerts.add(
                  check(
                      watched == null ? name : name + ": " + describe(path, watched),
                      question.source().node(),
                      path,
                      watched));
            } catch (InputException tooManyBuckets) {
              // Nobody asked for this, and the search itself has its verdict.
            }
          }
        });
    return alerts;
  }

  /**
   * One for each aggregation that the rule names.
   *
   * @param title also names the innermost aggregations
   */
  public List<Alert> of(AlertRule rule, String title) {
    List<Alert> alerts = new ArrayList<>();
    outlines.forEach(
        (path, outline) -> {
          List<String> names =
              new ArrayList<>(
                  List.of(String.join(">", path), outline.name(), labels.apply(outline)));
          if (outline.children().isEmpty() && !title.isEmpty()) {
            names.add(title);
          }
          String key = outline.dropsBuckets() ? null : rule.keyAfter(names);
          if (key != null) {
            alerts.add(
                of(
                    rule.threshold(),
                    path,
                    key.equals("_count") || key.equals("doc_count") ? "" : key));
          }
        });
    return alerts;
  }

  private Alert of(Threshold threshold, List<String> path, String writtenKey) {
    ObjectNode body = question.source().node().deepCopy();

    Set<List<String>> lists = new HashSet<>();
    Set<List<String>> singles = new HashSet<>();
    Comparisons.forEach(
        measured.aggregations(),
        (at, each) -> {
          if (each instanceof Comparison.Buckets) {
            lists.add(at);
          } else if (each instanceof Comparison.Single) {
            singles.add(at);
          }
        });
    int depth =
        IntStream.rangeClosed(1, path.size())
            .filter(length -> lists.contains(path.subList(0, length)))
            .max()
            .orElse(0);
    JsonNode listed = requireNonNull(outlines.get(path)).options().path("percents");
    String key = writtenKey.isEmpty() && listed.size() == 1 ? listed.path(0).asText() : writtenKey;
    Watched watched = new Watched(path.subList(depth, path.size()), key, threshold);
    List<String> list = path.subList(0, depth);
    if (list.isEmpty()) {
      // A value outside any list gets a list of one bucket.
      ObjectNode whole =
          Dsl.of("filters", Dsl.of("filters", Dsl.of("all documents", Dsl.matchAll())))
              .set("aggs", Outline.aggregationsOf(body));
      body.without("aggregations");
      body.set("aggs", Dsl.of(WHOLE, whole));
    }
    String route =
        watched.path().isEmpty()
            ? "_count"
            : String.join(">", watched.path())
                + (singles.contains(path) ? ">_count" : key.isEmpty() ? "" : "[" + key + "]");
    ObjectNode selector =
        Json.object()
            .put("script", "params.value " + threshold.operator() + " " + threshold.limit())
            .set("buckets_path", Json.object().put("value", route));
    List<String> parent = list.isEmpty() ? List.of(WHOLE) : list;
    ObjectNode definition = Question.definition(body, parent);
    definition
        .withObjectProperty(definition.has("aggregations") ? "aggregations" : "aggs")
        .set(SELECTOR, Dsl.of("bucket_selector", selector));
    return check(describe(list, watched), body, parent, watched);
  }

  private Alert check(
      String condition, JsonNode body, List<String> list, @Nullable Watched watched) {
    Question selecting = new Question(question.source().with(body));
    Outline metric =
        watched == null
            ? null
            : Outline.byPath(selecting.outlines())
                .get(Stream.concat(list.stream(), watched.path().stream()).toList());
    boolean isDistinct = metric != null && metric.kind().equals("cardinality");
    ObjectNode plain = body.deepCopy();
    ((ObjectNode) Outline.aggregationsOf(Question.definition(plain, list)))
        .removeIf(child -> child.has("bucket_selector"));
    List<Comparison.Row> all =
        rows(measure(target.withoutTrials(), plain), list).map(Map.Entry::getValue).toList();
    Measurement selected = measure(isDistinct ? target.withoutTrials() : target, body);
    List<String> falseAlarms = new ArrayList<>();
    List<String> missed = new ArrayList<>();
    List<Map.Entry<String, Comparison.Row>> firing = rows(selected, list).toList();
    for (Map.Entry<String, Comparison.Row> bucket : firing) {
      Comparison.Row row = bucket.getValue();
      if (Double.isNaN(row.count().reported())) {
        missed.add(bucket.getKey());
      } else if (!row.belongs()
          && (watched == null || !watched.threshold().isCrossedBy(truthOf(row, watched)))) {
        falseAlarms.add(bucket.getKey());
      }
    }
    return new Alert(
        condition,
        all.size(),
        firing.size() - falseAlarms.size(),
        falseAlarms,
        missed,
        isDistinct ? null : oddsOf(selected.trials(), list),
        watched != null && metric != null && isDistinct
            ? DistinctCountOdds.of(
                all.stream()
                    .mapToDouble(row -> truthOf(row, watched))
                    .filter(Double::isFinite)
                    .toArray(),
                watched.threshold(),
                precisionOf(metric))
            : null);
  }

  private Measurement measure(SearchTarget on, JsonNode body) {
    boolean isKnown =
        body.equals(question.source().node())
            && (on.whatIf().trials() == null || measured.trials() != null);
    return isKnown ? measured : on.measure(new Question(question.source().with(body)));
  }

  private static @Nullable Rate oddsOf(@Nullable Trials trials, List<String> list) {
    return trials == null
        ? null
        : trials.parts().stream()
            .filter(part -> part.path().equals(list))
            .map(part -> part.odds().rightKeys())
            .findFirst()
            .orElse(null);
  }

  private static int precisionOf(Outline cardinality) {
    JsonNode threshold = cardinality.options().path("precision_threshold");
    return threshold.isMissingNode()
        ? HyperLogLog.DEFAULT_PRECISION
        : HyperLogLog.precisionFor(threshold.asLong());
  }

  /**
   * The reported and the missing buckets of a list, wherever it occurs, with the keys above each.
   */
  private static Stream<Map.Entry<String, Comparison.Row>> rows(
      Measurement measurement, List<String> list) {
    return rows(measurement.aggregations(), list, "");
  }

  private static Stream<Map.Entry<String, Comparison.Row>> rows(
      List<Comparison> level, List<String> path, String above) {
    Comparison found =
        level.stream()
            .filter(each -> each.outline().name().equals(path.get(0)))
            .findFirst()
            .orElse(null);
    List<String> rest = path.subList(1, path.size());
    if (found instanceof Comparison.Buckets list) {
      return Stream.concat(list.reported().stream(), list.missing().stream())
          .flatMap(
              row -> {
                String key = above + Labels.readableKey(list.outline(), row.key());
                return rest.isEmpty()
                    ? Stream.of(Map.entry(key, row))
                    : rows(row.children(), rest, key + ", ");
              });
    }
    return found instanceof Comparison.Single single && !rest.isEmpty()
        ? rows(single.children(), rest, above)
        : Stream.empty();
  }

  private static double truthOf(Comparison.Row row, Watched watched) {
    Value value = ValuePaths.find(row.count(), row.children(), watched.path(), watched.key());
    return value == null ? Double.NaN : value.truth();
  }

  /** Null unless the script only compares one value with a number. */
  private static @Nullable Watched watchedBy(JsonNode selector) {
    JsonNode script = selector.path("script");
    String source =
        script.isObject()
            ? script.path("source").asText(script.path("inline").asText())
            : script.asText();
    for (Map.Entry<String, JsonNode> parameter : script.path("params").properties()) {
      source =
          source.replaceAll(
              "params\\." + Pattern.quote(parameter.getKey()) + "\\b",
              Matcher.quoteReplacement(parameter.getValue().asText()));
    }
    Matcher simple = SIMPLE_SCRIPT.matcher(source);
    String route =
        simple.matches() ? selector.path("buckets_path").path(simple.group(1)).asText() : "";
    if (route.isEmpty()) {
      return null;
    }
    String[] stepsAndKey =
        route.replaceFirst("[>.]?_count$", "").replace("]", "").split("[.\\[]", 2);
    return new Watched(
        stepsAndKey[0].isEmpty() ? List.of() : List.of(stepsAndKey[0].split(">", -1)),
        stepsAndKey.length > 1 ? stepsAndKey[1] : "",
        new Threshold(simple.group(2), Double.parseDouble(simple.group(3))));
  }

  private String describe(List<String> list, Watched watched) {
    Outline outline = outlines.get(Stream.concat(list.stream(), watched.path().stream()).toList());
    String name = outline == null ? String.join(">", watched.path()) : labels.apply(outline);
    String key =
        watched.key().matches("[\\d.]+")
            ? "p" + watched.key().replaceFirst("\\.0$", "")
            : watched.key();
    return (watched.path().isEmpty() ? "documents in " + name : name)
        + (key.isEmpty() ? "" : " " + key)
        + " "
        + watched.threshold();
  }
}
