package dev.shardlab.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.question.Outline;
import dev.shardlab.text.Words;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words for aggregations that tools name only by an id, such as {@code 2}. */
public final class AggregationLabels {
  private static final Pattern ID =
      Pattern.compile(
          "(\\d+|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12})([-X].*)?|timeseries");

  private static final Map<String, String> METRICS =
      Map.of(
          "avg", "Average",
          "min", "Minimum",
          "max", "Maximum",
          "cardinality", "Unique count",
          "value_count", "Count",
          "extended_stats", "Statistics",
          "bucket_script", "Calculation");

  private AggregationLabels() {}

  /** Its author's label, or else its name if that is a word, or else what it does. */
  public static String of(PanelSearch search, Outline outline) {
    String given = search.aggregation(outline.name()).label().strip();
    return !given.isEmpty()
        ? given
        : ID.matcher(outline.name()).matches() ? describe(outline) : outline.name();
  }

  /** A histogram's, as it is written; or else empty. */
  public static String intervalOf(Outline histogram) {
    return Stream.of("fixed_interval", "calendar_interval", "interval")
        .map(key -> histogram.options().path(key).asText())
        .collect(Collectors.joining());
  }

  /** A title for a search that has none, such as "Average of price by Top 5 city". */
  static String title(PanelSearch search) {
    Map<Boolean, List<String>> byHasBuckets =
        Outline.byPath(Outline.under(search.body())).values().stream()
            .filter(outline -> !outline.isPipeline() && !outline.kind().equals("filter"))
            .collect(
                Collectors.partitioningBy(
                    outline ->
                        !outline.children().isEmpty()
                            || outline.kind().matches(".*(terms|histogram|range|grid|filters)"),
                    Collectors.mapping(outline -> of(search, outline), Collectors.toList())));
    List<String> buckets = byHasBuckets.getOrDefault(true, List.of());
    List<String> metrics =
        Stream.concat(
                search.formulas().keySet().stream(),
                byHasBuckets.getOrDefault(false, List.of()).stream())
            .distinct()
            .toList();
    return (metrics.isEmpty() ? "Count" : Words.some(metrics))
        + (buckets.isEmpty() ? "" : " by " + Words.some(buckets));
  }

  private static String describe(Outline outline) {
    JsonNode options = outline.options();
    String field = outline.subject().isEmpty() ? "a script" : outline.subject();
    String kind = outline.kind();
    if (kind.equals("terms") || kind.equals("multi_terms")) {
      return "Top " + options.path("size").asInt(10) + " " + field;
    }
    if (kind.endsWith("histogram")) {
      return field + (intervalOf(outline).isEmpty() ? "" : " per " + intervalOf(outline));
    }
    String name =
        METRICS.getOrDefault(kind, kind.isEmpty() ? "Aggregation" : kind.replace('_', ' '));
    return Character.toUpperCase(name.charAt(0))
        + name.substring(1)
        + (outline.isPipeline() || outline.subject().isEmpty() ? "" : " of " + field);
  }
}
