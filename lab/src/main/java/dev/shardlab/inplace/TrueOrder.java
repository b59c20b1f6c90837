package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.input.InputException;
import dev.shardlab.truth.Unproved;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;

/** Sorts buckets that came from several searches as the engine's coordinator would. */
record TrueOrder(ListRequest list, SearchSession session) {
  private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");

  Comparator<Bucket> byKey() {
    List<String> types =
        list.node()
            .outline()
            .sources()
            .map(
                source ->
                    source.has("script")
                        ? ""
                        : session.fields().typesOf(source.path("field").asText()).values().stream()
                            .findFirst()
                            .orElse(""))
            .toList();
    return (left, right) ->
        compareKeys(left.fields().path("key"), right.fields().path("key"), types);
  }

  List<Bucket> sort(List<Bucket> buckets) {
    Comparator<Bucket> byKey = byKey();
    IntBinaryOperator order =
        list.order()
            .comparator(
                i -> buckets.get(i).docCount(),
                (a, b) -> byKey.compare(buckets.get(a), buckets.get(b)),
                path -> {
                  double[] values =
                      buckets.stream().mapToDouble(bucket -> sortValue(bucket, path)).toArray();
                  return i -> values[i];
                },
                session.cluster().engine());
    return IntStream.range(0, buckets.size())
        .boxed()
        .sorted(order::applyAsInt)
        .map(buckets::get)
        .toList();
  }

  static double sortValue(Bucket bucket, List<String> path) {
    Unproved unproved = Unproved.in(bucket.children().get(path.get(0)));
    if (unproved != null) {
      throw new Unsettled(
          "it is ordered by "
              + path.get(0)
              + ", whose truth was not found. "
              + unproved.reason().replaceFirst("\\.$", ""));
    }
    try {
      return bucket.children().sortValue(path);
    } catch (EngineException e) {
      throw new Unsettled(
          "its order cannot be applied to the true values: " + InputException.reason(e));
    }
  }

  private static int compareKeys(JsonNode left, JsonNode right, List<String> types) {
    int order = 0;
    for (int part = 0; part < types.size() && order == 0; part++) {
      order =
          compare(
              left.isArray() ? left.path(part) : left,
              right.isArray() ? right.path(part) : right,
              types.get(part));
    }
    return order;
  }

  private static int compare(JsonNode left, JsonNode right, String type) {
    if (left.isNumber() && right.isNumber()) {
      return left.isIntegralNumber() && right.isIntegralNumber()
          ? left.bigIntegerValue().compareTo(right.bigIntegerValue())
          : Double.compare(left.asDouble(), right.asDouble());
    }
    if (!left.equals(right)
        && (type.matches("version|icu_.*|" + FieldCapabilities.WHOLE_NUMBERS)
            || (type.startsWith("date") && !ISO_DATE.matcher(left.asText()).matches()))) {
      throw new Unsettled(
          "buckets tie, and their keys do not show their order. It takes the documents (--copy)");
    }
    return bytes(left.asText(), type).compareTo(bytes(right.asText(), type));
  }

  private static BytesRef bytes(String key, String type) {
    return type.equals("ip") ? new ValueFormat.Ip().parseBytes(key) : new BytesRef(key);
  }
}
