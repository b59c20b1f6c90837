package dev.shardlab.accuracy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.accuracy.trial.Setup;
import dev.shardlab.accuracy.trial.Trials;
import dev.shardlab.accuracy.trial.TrialsJson;
import dev.shardlab.json.Json;
import dev.shardlab.search.Traffic;
import java.util.List;

/** A measurement as JSON: what {@code --format json} prints and {@code expect} reads. */
public final class MeasurementJson {
  private MeasurementJson() {}

  public static ObjectNode of(Measurement measurement) {
    Verdict verdict = measurement.verdict();
    ObjectNode json =
        Json.object()
            .put("engine", measurement.engine().toString())
            .put("shards", measurement.shards())
            .put("matched", measurement.matched())
            .put("right", verdict.isRight())
            .put("right_keys", verdict.hasRightKeys())
            .put("right_order", verdict.hasRightOrder())
            .put("values", verdict.values())
            .put("wrong_values", verdict.wrongValues())
            .put("missing", verdict.missing())
            .put("do_not_belong", verdict.intruders())
            .put("bounds_exceeded", verdict.boundsExceeded());
    Verdict.Worst worst = verdict.worst();
    json.set("worst_error", number(worst == null ? 0 : Math.abs(worst.value().relativeError())));
    if (worst != null) {
      ObjectNode where = json.putObject("worst");
      where.set("path", strings(worst.path()));
      put(worst.value(), where.put("name", worst.value().name()));
    }
    Setup setup = measurement.setup();
    if (setup != null) {
      json.put("layout", setup.layout().toString())
          .put("segments", setup.segments())
          .put("cores", setup.cores());
    }
    Traffic traffic = measurement.traffic();
    if (traffic != null) {
      json.put("rounds", traffic.rounds()).put("bytes", traffic.bytes());
    }
    Trials trials = measurement.trials();
    if (trials != null) {
      json.set("trials", TrialsJson.of(trials));
    }
    putAll(measurement.aggregations(), json);
    return json;
  }

  private static void putAll(List<Comparison> comparisons, ObjectNode parent) {
    for (Comparison comparison : comparisons) {
      ObjectNode json =
          parent
              .withObjectProperty("aggregations")
              .putObject(comparison.outline().name())
              .put("type", comparison.outline().kind());
      if (comparison instanceof Comparison.Metric metric) {
        put(metric, json);
      } else if (comparison instanceof Comparison.Single single) {
        put(single.count(), json);
        putAll(single.children(), json);
      } else if (comparison instanceof Comparison.Buckets list) {
        put(list, json);
      }
    }
  }

  private static void put(Comparison.Metric metric, ObjectNode json) {
    for (Value value : metric.values()) {
      ObjectNode own =
          value.name().equals("value")
              ? json
              : json.withObjectProperty("values").putObject(value.name());
      put(value, own);
      Comparison.Printed printed = metric.printed().get(value.name());
      if (printed != null) {
        own.put("reported_as_string", printed.reported()).put("true_as_string", printed.truth());
      }
    }
    Comparison.Keys keys = metric.keys();
    if (keys != null) {
      json.set("reported_keys", strings(keys.reported()));
      json.set("true_keys", strings(keys.truth()));
    }
  }

  private static void put(Comparison.Buckets list, ObjectNode json) {
    json.put("bound", list.bound()).put("in_order", list.inOrder());
    ArrayNode buckets = json.putArray("buckets");
    for (Comparison.Row row : list.reported()) {
      ObjectNode bucket = buckets.addObject().put("key", row.key());
      put(row.count(), bucket);
      bucket.put("bound", row.bound()).put("belongs", row.belongs());
      putRank(row, bucket);
      row.traits().forEach(trait -> put(trait, bucket.putObject(trait.name())));
      putAll(row.children(), bucket);
    }
    putBriefly(list.missing(), json.putArray("missing"));
    putBriefly(list.intruders(), json.putArray("do_not_belong"));
    Comparison.Tie tie = list.tie();
    if (tie != null) {
      ObjectNode level =
          json.putObject("tie").put("first_rank", tie.firstRank()).put("last_rank", tie.lastRank());
      level.set("value", number(tie.value()));
      level.set("first_keys", strings(tie.firstKeys()));
    }
  }

  private static void putBriefly(List<Comparison.Row> rows, ArrayNode json) {
    for (Comparison.Row row : rows) {
      putRank(row, json.addObject().put("key", row.key()).set("true", number(row.count().truth())));
    }
  }

  private static void putRank(Comparison.Row row, ObjectNode json) {
    json.put("true_rank", row.trueRank() == 0 ? null : Integer.valueOf(row.trueRank()))
        .put("tied", row.tied());
  }

  private static void put(Value value, ObjectNode json) {
    json.set("reported", number(value.reported()));
    json.set("true", number(value.truth()));
    json.set("error", number(value.error()));
    json.set("relative_error", number(value.relativeError()));
  }

  /** Null for one that JSON cannot hold, and without a fraction if it has none. */
  public static JsonNode number(double value) {
    if (!Double.isFinite(value)) {
      return NullNode.getInstance();
    }
    return value == (double) (long) value && Math.abs(value) < 0x1p53
        ? LongNode.valueOf((long) value)
        : DoubleNode.valueOf(value);
  }

  private static ArrayNode strings(List<String> strings) {
    ArrayNode array = Json.array();
    strings.forEach(array::add);
    return array;
  }
}
