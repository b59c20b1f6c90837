package dev.shardlab.aggregation.metric;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MetricTraits;
import dev.shardlab.field.ValueType;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Moments, covariances and correlations, over the documents that have all the mapped fields. */
public record MatrixStats(List<ValuesSource> sources, Mode mode)
    implements Aggregation<MatrixStats.Group> {
  /** Each bucket and each document costs the square of the number of fields. */
  private static final int MAX_FIELDS = 100;

  /** How a document's several values become one. */
  public enum Mode {
    AVG,
    SUM,
    MIN,
    MAX,
    MEDIAN;

    double select(RowCursor row, int count) {
      return switch (this) {
        case AVG -> SUM.select(row, count) / count;
        case SUM -> {
          double sum = 0;
          for (int i = 0; i < count; i++) {
            sum += row.number(i);
          }
          yield sum;
        }
        case MIN -> row.number(0);
        case MAX -> row.number(count - 1);
        case MEDIAN -> (row.number((count - 1) / 2) + row.number(count / 2)) / 2;
      };
    }
  }

  /** Some documents' {@link Moments}. {@code products} is a square matrix, row by row. */
  public record Group(
      List<String> fields,
      long count,
      double[] means,
      double[] cubes,
      double[] fourths,
      double[] products) {
    double product(int row, int column) {
      return products[row * fields.size() + column];
    }
  }

  static MatrixStats parse(Options options, Definition definition) {
    options.required("fields");
    List<String> fields = options.strings("fields").stream().distinct().toList();
    if (fields.size() > MAX_FIELDS) {
      throw options.invalid("fields", "at most " + MAX_FIELDS + " fields");
    }
    JsonNode missing = Objects.requireNonNullElse(options.node("missing"), Json.object());
    if (!missing.isObject()) {
      throw options.invalid("missing", "an object with a value for each field");
    }
    options.string("format"); // The engines accept it, and format nothing.
    List<ValuesSource> sources =
        fields.stream()
            .map(
                field ->
                    new ValuesSource(
                        definition.type(), field, null, missing.get(field), null, null, null))
            .toList();
    return new MatrixStats(sources, options.choice("mode", Mode.AVG));
  }

  @Override
  public Stream<FieldRead> reads() {
    return sources.stream().flatMap(source -> source.reads(FieldRead.Use.NUMBER));
  }

  @Override
  public Collector<Group> collector(ShardContext shard, int buckets) {
    Map<String, RowCursor> mapped = new LinkedHashMap<>();
    for (ValuesSource source : sources) {
      Values values = source.bind(shard, ValueType.NUMBER, ValueType.NUMERIC);
      if (values.isMapped()) {
        mapped.put(Objects.requireNonNull(source.field()), new RowCursor(values));
      }
    }
    return new MomentsCollector(List.copyOf(mapped.keySet()), List.copyOf(mapped.values()), mode);
  }

  @Override
  public Group reduce(List<Group> partials, Reduction reduction) {
    List<Group> groups = partials.stream().filter(group -> group.count() > 0).toList();
    if (groups.isEmpty()) {
      return partials.get(0);
    }
    List<String> fields = groups.get(0).fields();
    Moments all = new Moments(fields.size());
    for (Group group : groups) {
      if (!group.fields().equals(fields)) {
        throw EngineException.illegalArgument(
            "[matrix_stats] needs the same fields in every index, found %s and %s"
                .formatted(fields, group.fields()));
      }
      all.merge(group);
    }
    return all.result(fields);
  }

  @Override
  public Result finish(Group group, Reduction reduction) {
    long count = reduction.sampling().scaleUp(group.count());
    ObjectNode body = Json.object().put("doc_count", count);
    if (group.count() > 0) {
      Set<String> inEnginesOrder = new HashSet<>();
      boolean sorted = reduction.engine().has(MetricTraits.SORTS_MATRIX_FIELDS);
      (sorted ? group.fields().stream().sorted().toList() : group.fields())
          .forEach(inEnginesOrder::add);
      ArrayNode fields = body.putArray("fields");
      inEnginesOrder.forEach(
          name -> describe(group, group.fields().indexOf(name), fields.addObject()));
      fields.forEach(field -> ((ObjectNode) field).put("count", count));
    }
    return new Result.Metric("matrix_stats", body, Map.of());
  }

  private static void describe(Group group, int field, ObjectNode json) {
    long count = group.count();
    double squares = group.product(field, field);
    json.put("name", group.fields().get(field))
        .put("count", count)
        .put("mean", group.means()[field])
        .put("variance", squares / (count - 1))
        .put("skewness", Math.sqrt((double) count) * group.cubes()[field] / Math.pow(squares, 1.5))
        .put("kurtosis", count * group.fourths()[field] / (squares * squares));
    ObjectNode covariance = json.putObject("covariance");
    ObjectNode correlation = json.putObject("correlation");
    for (int other = 0; other < group.fields().size(); other++) {
      String name = group.fields().get(other);
      double product = group.product(field, other);
      covariance.put(name, product / (count - 1));
      correlation.put(
          name, other == field ? 1 : product / Math.sqrt(squares * group.product(other, other)));
    }
  }

  private static final class MomentsCollector implements Collector<Group> {
    private final List<RowCursor> cursors;
    private final Mode mode;
    private final PerBucket<Moments> moments;

    private final List<String> fields;

    /** For each field, its value in each complete row of a block. */
    private final double[][] columns;

    private int[] buckets = {};

    MomentsCollector(List<String> fields, List<RowCursor> cursors, Mode mode) {
      this.fields = fields;
      this.cursors = cursors;
      this.mode = mode;
      moments = new PerBucket<>(() -> new Moments(fields.size()));
      columns = new double[fields.size()][0];
    }

    @Override
    public void collect(RowBlock block) {
      int count = cursors.isEmpty() ? 0 : readCompleteRows(block);
      for (int from = 0, to = block.soleBucket() < 0 ? 1 : Math.max(1, count); to <= count; to++) {
        if (to == count || buckets[to] != buckets[from]) {
          moments.getOrCreate(buckets[from]).addAll(columns, from, to);
          from = to;
        }
      }
    }

    private int readCompleteRows(RowBlock block) {
      buckets = block.buckets();
      boolean oneEach = true;
      for (int field = 0; field < columns.length; field++) {
        oneEach &= cursors.get(field).read(block);
      }
      if (oneEach) {
        Arrays.setAll(columns, field -> cursors.get(field).numbers());
        return block.count();
      }
      Arrays.setAll(columns, field -> new double[block.count()]);
      buckets = Arrays.copyOf(buckets, block.count());
      int[] docs = block.docs();
      int kept = 0;
      for (int row = 0; row < block.count(); row++) {
        boolean complete = true;
        for (int field = 0; field < columns.length; field++) {
          int count = cursors.get(field).advance(docs[row], buckets[row]);
          complete &= count > 0;
          columns[field][kept] = count > 0 ? mode.select(cursors.get(field), count) : 0;
        }
        buckets[kept] = buckets[row];
        kept += complete ? 1 : 0;
      }
      return kept;
    }

    @Override
    public List<Group> partials(int[] chosen) {
      return MetricUtil.each(chosen, bucket -> moments.getOrCreate(bucket).result(fields));
    }
  }
}
