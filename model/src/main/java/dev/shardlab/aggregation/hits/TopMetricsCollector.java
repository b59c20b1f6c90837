package dev.shardlab.aggregation.hits;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.metric.MetricUtil;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.hits.sort.FieldSort;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.hits.sort.ScriptSort;
import dev.shardlab.hits.sort.ShardSort;
import dev.shardlab.hits.sort.Sort;
import dev.shardlab.hits.sort.SortKey;
import dev.shardlab.hits.sort.SortValue;
import dev.shardlab.hits.sort.TopDocsByBucket;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** One shard's part in {@link TopMetrics}. Only the winning documents' metrics are read. */
final class TopMetricsCollector implements Collector<TopMetrics.Top> {
  private static final TopMetrics.Value ABSENT =
      new TopMetrics.Value(NullNode.getInstance(), Double.NaN);

  private final TopMetrics request;
  private final SearchBudget budget;
  private final TopDocsByBucket ranker;
  private final List<Values> metrics;
  private final RowBlock oneDoc = new RowBlock();

  /** How the sort field shows a whole number, which for a date is not as a hit's sort does. */
  private final ValueFormat sortFormat;

  TopMetricsCollector(TopMetrics request, ShardContext shard) {
    this.request = request;
    this.budget = shard.budget();
    this.sortFormat = sortFormat(request.sort(), shard);
    this.ranker =
        new TopDocsByBucket(
            new ShardSort(new Sort(List.of(request.sort())), shard), request.size(), null);
    this.metrics =
        request.metrics().stream()
            .map(metric -> metric.bind(shard, ValueType.NUMBER, ValueType.TERMS))
            .toList();
  }

  @Override
  public void collect(RowBlock block) {
    TopHits.offer(block, ranker);
  }

  @Override
  public List<TopMetrics.Top> partials(int[] buckets) {
    return Arrays.stream(buckets)
        .mapToObj(
            bucket -> new TopMetrics.Top(ranker.ranked(bucket).stream().map(this::row).toList()))
        .toList();
  }

  @Override
  public IntToDoubleFunction sortValues(List<String> path) {
    if (request.size() != 1) {
      throw Result.invalidOrder(
          "[top_metrics] can only be the target if [size] is [1] but was [" + request.size() + "]");
    }
    List<String> names = IntStream.range(0, metrics.size()).mapToObj(request::name).toList();
    int metric = names.indexOf(String.join(".", path));
    if (metric < 0) {
      throw Result.invalidOrder(
          "the path must name one of the fields " + names + " of [top_metrics]");
    }
    Values values = metrics.get(metric);
    if (values.encoding().hasDictionary()) {
      throw EngineException.unsupported(
          "an order by the string [" + names.get(metric) + "] of [top_metrics]");
    }
    return MetricUtil.remembered(
        bucket ->
            ranker.ranked(bucket).stream()
                .mapToDouble(doc -> value(values, doc).number())
                .findFirst()
                .orElse(Double.NaN));
  }

  private TopMetrics.Row row(RankedDoc doc) {
    SortValue sort = doc.values().get(0);
    JsonNode shown =
        sort.kind() == SortValue.Kind.WHOLE
            ? sortFormat.toJson(sort.number())
            : DoubleNode.valueOf(Encoding.DOUBLE.toDouble(sort.number()));
    return new TopMetrics.Row(
        new SortValue(sort.kind(), sort.number(), null, shown),
        metrics.stream().map(values -> value(values, doc)).toList());
  }

  /** Of several numbers this is the mean, and of several strings the least. */
  private TopMetrics.Value value(Values values, RankedDoc doc) {
    budget.step();
    oneDoc.span(doc.segment(), doc.doc(), 1);
    int count = values.read(oneDoc).count();
    Encoding encoding = values.encoding();
    if (count == 0) {
      return ABSENT;
    }
    if (encoding.hasDictionary()) {
      return new TopMetrics.Value(
          TextNode.valueOf(values.format().format(values.term(values.longs()[0]))), Double.NaN);
    }
    double mean =
        Arrays.stream(values.longs(), 0, count).mapToDouble(encoding::toDouble).sum() / count;
    if (encoding.isFloatingPoint()) {
      return new TopMetrics.Value(values.format().toJson(mean), mean);
    }
    long whole =
        count == 1 || !encoding.equals(Encoding.LONG) ? values.longs()[0] : Math.round(mean);
    JsonNode shown = values.format().toJson(whole);
    return new TopMetrics.Value(
        shown.isBoolean() ? TextNode.valueOf(shown.asText()) : shown, encoding.toDouble(whole));
  }

  /** Refuses a sort whose values are not numbers. */
  private static ValueFormat sortFormat(SortKey key, ShardContext shard) {
    if (key instanceof ScriptSort script && script.type() != ScriptSort.Type.NUMBER) {
      throw notNumeric("a script of strings");
    }
    if (!(key instanceof FieldSort sort)) {
      return new ValueFormat.Raw();
    }
    FieldType stored = sort.storedType(shard);
    if (!stored.encoding().isNumber()) {
      throw notNumeric("the " + stored.name() + " field [" + sort.field() + "]");
    }
    return sort.sorting(shard).format();
  }

  private static EngineException notNumeric(String what) {
    return EngineException.illegalArgument(
        "[top_metrics] can only sort by numbers, and not by " + what);
  }
}
