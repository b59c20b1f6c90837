package dev.shardlab.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.lab.Measurement;
import dev.shardlab.lab.MeasurementJson;
import dev.shardlab.report.html.Sheet;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Value;
import java.util.ArrayList;
import java.util.List;

/** A measurement for CSV: one row that sums it up, and a row for every value at any depth. */
final class MeasurementSheets {
  private final ObjectNode variables;
  private final List<ObjectNode> rows = new ArrayList<>();

  private MeasurementSheets(ObjectNode variables) {
    this.variables = variables;
  }

  /** Each row starts with the {@code variables}. */
  static List<Sheet> of(Measurement measurement, ObjectNode variables) {
    MeasurementSheets values = new MeasurementSheets(variables);
    measurement.aggregations().forEach(comparison -> values.add(comparison, List.of(), List.of()));
    ObjectNode summary = variables.deepCopy();
    flatten(
        "",
        MeasurementJson.of(measurement)
            .without(List.of("worst", "causes", "causes_not_looked_for")),
        summary);
    return List.of(new Sheet("runs", List.of(summary)), new Sheet("values", values.rows));
  }

  private static void flatten(String prefix, JsonNode facts, ObjectNode row) {
    facts.forEachEntry(
        (name, value) -> {
          if (!value.isObject()) {
            row.putIfAbsent(prefix + name, value);
          } else if (!name.equals("aggregations")) {
            flatten(prefix + name + ".", value, row);
          }
        });
  }

  private void add(Comparison comparison, List<String> parents, List<String> keys) {
    List<String> path = plus(parents, comparison.outline().name());
    if (comparison instanceof Comparison.Metric metric) {
      metric.values().forEach(value -> add(value, path, keys));
    } else if (comparison instanceof Comparison.Single single) {
      add(single.count(), path, keys);
      single.children().forEach(child -> add(child, path, keys));
    } else if (comparison instanceof Comparison.Buckets list) {
      list.reported()
          .forEach(row -> add(row, row.belongs() ? "belongs" : "does not belong", path, keys));
      list.missing().forEach(row -> add(row, "missing", path, keys));
    } else if (comparison instanceof Comparison.Unchecked gap) {
      int first = rows.size();
      add(gap.known(), parents, keys);
      rows.subList(first, rows.size()).stream()
          .filter(row -> row.path("aggregation").asText().equals(String.join(">", path)))
          .forEach(row -> row.put("bucket", "unchecked").putNull("true_rank"));
    }
  }

  private void add(Comparison.Row row, String standing, List<String> path, List<String> outerKeys) {
    List<String> keys = plus(outerKeys, row.key());
    add(row.count(), path, keys)
        .put("bound", row.bound())
        .put("true_rank", row.trueRank() == 0 ? null : Integer.valueOf(row.trueRank()))
        .put("bucket", standing);
    row.traits().forEach(trait -> add(trait, path, keys));
    row.children().forEach(child -> add(child, path, keys));
  }

  private ObjectNode add(Value value, List<String> path, List<String> keys) {
    ObjectNode row =
        variables
            .deepCopy()
            .put("aggregation", String.join(">", path))
            .put("key", String.join(">", keys))
            .put("value", value.name())
            .put("reported", value.reported())
            .put("true", value.truth())
            .put("error", value.error())
            .put("relative_error", value.relativeError());
    rows.add(row);
    return row;
  }

  private static List<String> plus(List<String> list, String last) {
    List<String> longer = new ArrayList<>(list);
    longer.add(last);
    return longer;
  }
}
