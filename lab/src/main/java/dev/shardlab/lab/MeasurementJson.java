package dev.shardlab.lab;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cause.Cause;
import dev.shardlab.json.Json;
import dev.shardlab.search.Traffic;
import dev.shardlab.text.JsonNumbers;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.Trials;
import dev.shardlab.trial.TrialsJson;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Value;
import java.util.List;

/** A measurement as JSON: what {@code --format json} prints and {@code expect} reads. */
public final class MeasurementJson {
  private MeasurementJson() {}

  public static ObjectNode of(Measurement measurement) {
    Differences differences = measurement.differences();
    ObjectNode json =
        Json.object()
            .put("engine", measurement.engine().toString())
            .put("shards", measurement.shards())
            .put("matched", measurement.matched())
            .put("verdict", measurement.verdict().kind().toString())
            .put("reason", measurement.verdict().reason())
            .put("tolerance", measurement.tolerance())
            .put("right", measurement.verdict().isRight())
            .put("right_keys", differences.hasRightKeys() && differences.isComplete())
            .put("right_order", differences.hasRightOrder() && differences.isComplete())
            .put("values", differences.values())
            .put("wrong_values", differences.wrongValues())
            .put("missing", differences.missing())
            .put("do_not_belong", differences.intruders())
            .put("bounds_exceeded", differences.boundsExceeded());
    Differences.Worst worst = differences.worst();
    json.set("worst_error", JsonNumbers.of(differences.worstError()));
    if (worst != null) {
      ObjectNode where = json.putObject("worst");
      where.set("path", strings(worst.path()));
      put(worst.value(), where.put("name", worst.value().name()));
    }
    json.putArray("causes")
        .addAll(measurement.causes().found().stream().map(Cause::toJson).toList());
    if (!measurement.causes().notLookedFor().isEmpty()) {
      json.set(
          "causes_not_looked_for",
          strings(measurement.causes().notLookedFor().stream().map(Object::toString).toList()));
    }
    ImaginedCluster setup = measurement.setup();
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
      put(comparison, json);
    }
  }

  private static void put(Comparison comparison, ObjectNode json) {
    if (comparison instanceof Comparison.Metric metric) {
      put(metric, json);
    } else if (comparison instanceof Comparison.Single single) {
      put(single.count(), json);
      putAll(single.children(), json);
    } else if (comparison instanceof Comparison.Buckets list) {
      put(list, json);
    } else if (comparison instanceof Comparison.Unchecked gap) {
      put(gap.known(), json);
      // Which buckets belong is just what is not known.
      json.remove(List.of("missing", "do_not_belong", "in_order", "true_keys"));
      json.path("buckets")
          .forEach(bucket -> ((ObjectNode) bucket).putNull("belongs").putNull("true_rank"));
      ObjectNode unchecked = json.putObject("unchecked").put("reason", gap.why().reason());
      if (!Double.isNaN(gap.why().low())) {
        unchecked.put("low", gap.why().low()).put("high", gap.why().high());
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
      level.set("value", JsonNumbers.of(tie.value()));
      level.set("first_keys", strings(tie.firstKeys()));
    }
  }

  private static void putBriefly(List<Comparison.Row> rows, ArrayNode json) {
    for (Comparison.Row row : rows) {
      putRank(
          row,
          json.addObject().put("key", row.key()).set("true", JsonNumbers.of(row.count().truth())));
    }
  }

  private static void putRank(Comparison.Row row, ObjectNode json) {
    json.put("true_rank", row.trueRank() == 0 ? null : Integer.valueOf(row.trueRank()))
        .put("tied", row.tied());
  }

  private static void put(Value value, ObjectNode json) {
    json.set("reported", JsonNumbers.of(value.reported()));
    json.set("true", JsonNumbers.of(value.truth()));
    json.set("error", JsonNumbers.of(value.error()));
    json.set("relative_error", JsonNumbers.of(value.relativeError()));
    if (!Double.isNaN(value.trueRank())) {
      json.set("true_rank", JsonNumbers.of(value.trueRank()));
    }
  }

  private static ArrayNode strings(List<String> strings) {
    ArrayNode array = Json.array();
    strings.forEach(array::add);
    return array;
  }
}
