package dev.shardlab.aggregation.hits;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.MetricTraits;
import dev.shardlab.hits.sort.Sort;
import dev.shardlab.hits.sort.SortKey;
import dev.shardlab.hits.sort.SortValue;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.IndexLimits;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.ShardContext;
import dev.shardlab.settings.Setting;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * {@code top_metrics}: some fields of the documents that come first in a sort by one number.
 *
 * @param global whether it is below {@code global}, where the search's query gives no scores
 */
public record TopMetrics(SortKey sort, int size, List<ValuesSource> metrics, boolean global)
    implements Aggregation<TopMetrics.Top> {
  /** Each is read for every bucket, and has arrays of its own. */
  private static final int MAX_METRICS = 1000;

  /** The first documents, in order. */
  public record Top(List<Row> rows) {}

  /** One document: its sort value as the answer shows it, and a value for each of the metrics. */
  public record Row(SortValue sort, List<Value> values) {}

  /** The number is NaN for a string, and where the document has no value. */
  public record Value(JsonNode shown, double number) {}

  public static TopMetrics parse(Options options, Definition definition) {
    definition.requireEngineWith(MetricTraits.ANALYTICS_METRICS, "Elasticsearch");
    options.required("sort");
    List<SortKey> keys = Sort.parse(options.list("sort"), definition.context()).keys();
    if (keys.size() != 1 || options.list("sort").isEmpty()) {
      throw options.invalid("sort", "exactly one sort");
    }
    int size = options.integer("size", 1);
    if (size < 1) {
      throw options.invalid("size", "a number greater than 0");
    }
    options.required("metrics");
    List<ValuesSource> metrics =
        options.list("metrics").stream()
            .map(metric -> Options.read("metrics", Options.X_CONTENT, metric, TopMetrics::metric))
            .toList();
    if (metrics.isEmpty() || metrics.size() > MAX_METRICS) {
      throw options.invalid("metrics", "from 1 to " + MAX_METRICS + " fields");
    }
    return new TopMetrics(keys.get(0), size, metrics, definition.parentTypes().contains("global"));
  }

  private static ValuesSource metric(Options options) {
    return new ValuesSource(
        "top_metrics",
        options.requiredString("field"),
        null,
        options.node("missing"),
        null,
        null,
        null);
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.concat(
        sort.reads(),
        metrics.stream()
            .flatMap(metric -> metric.reads(FieldRead.Use.GROUP))
            .map(read -> read.optionalIf(true)));
  }

  @Override
  public Collector<Top> collector(ShardContext shard, int buckets) {
    IndexLimits.check(shard, Setting.TOP_METRICS_MAX_SIZE, size, "[top_metrics.size]");
    return new TopMetricsCollector(
        this, global ? new ShardContext(shard, new MatchAll(), null) : shard);
  }

  /**
   * Where indices differ in the field's type, the engine puts all fractions below whole numbers.
   */
  @Override
  public Top reduce(List<Top> partials, Reduction reduction) {
    Comparator<SortValue> ascending =
        reduction.exact()
            ? Comparator.naturalOrder()
            : Comparator.comparing(SortValue::kind)
                .reversed()
                .thenComparing(Comparator.naturalOrder());
    return new Top(
        partials.stream()
            .flatMap(partial -> partial.rows().stream())
            .sorted(
                Comparator.comparing(
                    Row::sort, sort.descending() ? ascending.reversed() : ascending))
            .limit(size)
            .toList());
  }

  /** A path can name a metric only if there is one document to take it from. */
  @Override
  public Result finish(Top top, Reduction reduction) {
    ObjectNode body = Json.object();
    ArrayNode rows = body.putArray("top");
    for (Row row : top.rows()) {
      ObjectNode shown = rows.addObject();
      shown.putArray("sort").add(row.sort().shown());
      ObjectNode values = shown.putObject("metrics");
      for (int i = 0; i < metrics.size(); i++) {
        values.set(name(i), row.values().get(i).shown());
      }
    }
    Map<String, Double> numbers = new LinkedHashMap<>();
    for (int i = 0; size == 1 && i < metrics.size(); i++) {
      numbers.put(
          name(i), top.rows().isEmpty() ? Double.NaN : top.rows().get(0).values().get(i).number());
    }
    return new Result.Metric("top_metrics", body, numbers);
  }

  String name(int metric) {
    return Objects.requireNonNull(metrics.get(metric).field());
  }
}
