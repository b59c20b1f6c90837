package dev.shardlab.audit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.lab.Measurement;
import dev.shardlab.lab.MeasurementJson;
import dev.shardlab.print.Labels;
import dev.shardlab.text.JsonNumbers;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a change of cluster does to one answer.
 *
 * @param changed the numbers that differ, those whose error moves most first
 */
public record BeforeAndAfter(
    ClusterChange change, Measurement before, Measurement after, List<Changed> changed) {
  public enum Direction {
    BETTER,
    WORSE,
    /** Another number, as far from the truth. */
    NEITHER;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * NaN stands for a number that the answer does not have.
   *
   * @param path the names and keys that lead to it
   * @param gain by how much its relative error falls. A bucket that is missing, or does not belong,
   *     has an infinite error.
   */
  public record Changed(List<String> path, double before, double after, double truth, double gain) {
    public Direction direction() {
      return gain > 0 ? Direction.BETTER : gain < 0 ? Direction.WORSE : Direction.NEITHER;
    }
  }

  private record Entry(Value value, double error, boolean isBucket) {}

  public static BeforeAndAfter of(ClusterChange change, Measurement before, Measurement after) {
    Map<List<String>, Entry> old = new LinkedHashMap<>();
    Map<List<String>, Entry> current = new LinkedHashMap<>();
    flatten(before.aggregations(), List.of(), old);
    flatten(after.aggregations(), List.of(), current);
    List<Changed> changed = new ArrayList<>();
    for (List<String> path :
        Stream.concat(old.keySet().stream(), current.keySet().stream()).distinct().toList()) {
      Entry first = old.get(path);
      Entry second = current.get(path);
      Entry known = requireNonNull(first != null ? first : second);
      // Inside a bucket that comes or goes, only the bucket itself counts.
      if ((first != null && second != null)
          || (known.isBucket() && isListed(path, old) && isListed(path, current))) {
        double was = first == null ? Double.NaN : first.value().reported();
        double is = second == null ? Double.NaN : second.value().reported();
        double gain = (first == null ? 0 : first.error()) - (second == null ? 0 : second.error());
        if (!new Value("", was, is).isRight()) {
          changed.add(
              new Changed(path, was, is, known.value().truth(), Double.isNaN(gain) ? 0 : gain));
        }
      }
    }
    changed.sort(Comparator.comparingDouble(each -> -Math.abs(each.gain())));
    return new BeforeAndAfter(change, before, after, changed);
  }

  public long count(Direction direction) {
    return changed.stream().filter(each -> each.direction() == direction).count();
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("change", change.text()).put("changed", changed.size());
    json.put("better", count(Direction.BETTER)).put("worse", count(Direction.WORSE));
    ArrayNode list = json.putArray("changes");
    for (Changed each : changed) {
      ObjectNode own = list.addObject();
      each.path().forEach(own.putArray("path")::add);
      own.set("before", JsonNumbers.of(each.before()));
      own.set("after", JsonNumbers.of(each.after()));
      own.set("true", JsonNumbers.of(each.truth()));
      own.put("direction", each.direction().toString());
    }
    return json.setAll(MeasurementJson.of(after));
  }

  /** Whether this answer has the list that the bucket would be in. */
  private static boolean isListed(List<String> bucket, Map<List<String>, Entry> answer) {
    return answer.containsKey(bucket.subList(0, bucket.size() - 1));
  }

  private static void flatten(
      List<Comparison> level, List<String> above, Map<List<String>, Entry> entries) {
    for (Comparison comparison : level) {
      List<String> path = plus(above, comparison.outline().name());
      if (comparison instanceof Comparison.Metric metric) {
        for (Value value : metric.values()) {
          entries.put(
              value.name().equals("value")
                  ? path
                  : plus(path, Labels.valueName(metric.outline(), value)),
              entry(value));
        }
      } else if (comparison instanceof Comparison.Single single) {
        entries.put(path, entry(single.count()));
        flatten(single.children(), path, entries);
      } else if (comparison instanceof Comparison.Buckets list) {
        entries.put(path, entry(new Value("", 0, 0)));
        for (Comparison.Row row :
            Stream.concat(list.reported().stream(), list.missing().stream()).toList()) {
          List<String> bucket = plus(path, Labels.key(list.outline(), row.key()));
          entries.put(
              bucket,
              new Entry(
                  row.count(),
                  row.belongs() ? Math.abs(row.count().relativeError()) : Double.POSITIVE_INFINITY,
                  true));
          flatten(row.children(), bucket, entries);
        }
      }
    }
  }

  private static Entry entry(Value value) {
    return new Entry(value, Math.abs(value.relativeError()), false);
  }

  private static List<String> plus(List<String> path, String last) {
    return Stream.concat(path.stream(), Stream.of(last)).toList();
  }
}
