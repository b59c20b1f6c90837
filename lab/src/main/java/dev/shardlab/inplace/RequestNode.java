package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.AggregationStep;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Pipeline;
import dev.shardlab.question.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One aggregation of the user's request, as it is written and as far as Shardlab parses it.
 *
 * @param path the names that lead to it, its own last
 * @param parsed null for a pipeline that Shardlab does not support
 */
record RequestNode(
    List<String> path,
    Outline outline,
    Aggregations.@Nullable Named<?> parsed,
    List<RequestNode> children) {
  /** The engines compute these without a cut, a sketch or a loss of digits. */
  private static final Pattern EXACT_KINDS =
      Pattern.compile(
          "avg|sum|min|max|(matrix_|string_)?stats|value_count|weighted_avg|top_hits|top_metrics|rate|t_test"
              + "|(geo|cartesian)_(bounds|centroid)|filters?|(date_|ip_)?range|geo_distance|ip_prefix|(auto_date_|date_)?histogram"
              + "|missing|(reverse_)?nested|global|children|parent|adjacency_matrix");

  static List<RequestNode> allOf(List<String> above, List<Outline> outlines, Aggregations parsed) {
    List<RequestNode> nodes = new ArrayList<>();
    for (Outline outline : outlines) {
      Aggregations.Named<?> named = parsed.find(outline.name());
      List<String> path = Stream.concat(above.stream(), Stream.of(outline.name())).toList();
      nodes.add(
          new RequestNode(path, outline, named, allOf(path, outline.children(), inside(named))));
    }
    return nodes;
  }

  String name() {
    return outline.name();
  }

  String kind() {
    return outline.kind();
  }

  JsonNode options() {
    return outline.options();
  }

  @Nullable AggregationStep step() {
    return parsed == null ? null : parsed.step();
  }

  /** Those directly inside it that Shardlab can run, in the order in which they must. */
  List<Aggregations.Named<Pipeline>> pipelines() {
    return inside(parsed).pipelines();
  }

  /** Whether its own buckets or values are, whatever is inside them. */
  boolean isExactItself() {
    return outline.isPipeline()
        ? !kind().matches("extended_stats_bucket|normalize")
        : EXACT_KINDS.matcher(kind()).matches();
  }

  boolean isExact() {
    return isExactItself() && children.stream().allMatch(RequestNode::isExact);
  }

  /** Whether a pipeline changes which of its buckets the answer shows. */
  boolean losesBuckets() {
    return outline.children().stream().anyMatch(Outline::dropsBuckets);
  }

  ObjectNode withoutPipelines() {
    return outline.definition(child -> !child.isPipeline());
  }

  /** The fields that it names itself. */
  List<String> fields() {
    return outline
        .sources()
        .map(source -> source.path("field").asText())
        .filter(field -> !field.isEmpty())
        .toList();
  }

  /** The options that say which values an aggregation reads, to give to another. */
  static ObjectNode valuesOf(JsonNode options) {
    ObjectNode source =
        options
            .<ObjectNode>deepCopy()
            .retain("field", "script", "missing", "value_type", "format", "time_zone");
    // A format matters only to how a date under "missing" is read.
    return source.has("missing") ? source : source.remove(List.of("format", "time_zone"));
  }

  /** Those values, changed by a script that reads {@code _value} and {@code params.x}. */
  static ObjectNode scripted(ObjectNode source, String script, double x) {
    if (source.has("script")) {
      throw new Unsettled(
          "its truth takes a script, and it has one already. It takes the documents (--copy)");
    }
    ObjectNode scripted = source.deepCopy();
    scripted.putObject("script").put("source", script).putObject("params").put("x", x);
    return scripted;
  }

  private static Aggregations inside(Aggregations.@Nullable Named<?> named) {
    return named != null && named.step() instanceof Aggregation<?> step
        ? step.children()
        : Aggregations.NONE;
  }
}
