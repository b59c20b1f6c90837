package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.json.Json;
import dev.shardlab.question.Outline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways back to the buckets of an aggregation that cuts none: a histogram, ranges, filters. */
final class ExactBuckets {
  private static final int MOST_CLAUSES = 100;

  private ExactBuckets() {}

  static BucketAccess access(RequestNode node, List<Bucket> buckets, BucketScope parent) {
    BucketAccess access = new BucketAccess();
    JsonNode options = node.options();
    // The first has other buckets for other documents, and the second miscounts below a filter.
    if (!node.kind().equals("auto_date_histogram")
        && (!node.kind().equals("composite") || parent.path().isEmpty())) {
      access.with(
          BucketAccess.Way.REPEAT,
          keys ->
              List.of(
                  node.outline()
                      .definition(
                          child ->
                              node.options().has("order")
                                  && node.outline().order().startsWith(child.name()))));
    }
    Map<Object, JsonNode> filters = new HashMap<>();
    switch (node.kind()) {
      case "filters" ->
          buckets.forEach(
              bucket ->
                  filters.put(bucket.key(), namedFilter(options.path("filters"), bucket.label())));
      case "range", "date_range" ->
          buckets.forEach(
              bucket ->
                  filters.put(
                      bucket.key(),
                      range(
                          options,
                          bucket.fields().get("from"),
                          bucket.fields().get("to"),
                          node.kind().equals("date_range"))));
      case "histogram", "date_histogram", "auto_date_histogram" -> {
        NavigableSet<Long> starts =
            starts(buckets.stream().map(bucket -> bucket.fields().path("key")));
        boolean isDate = !node.kind().equals("histogram");
        buckets.forEach(
            bucket ->
                filters.put(
                    bucket.key(), interval(options, starts, bucket.fields().path("key"), isDate)));
        if (!node.kind().equals("auto_date_histogram") && !filters.containsValue(null)) {
          access.with(BucketAccess.Way.TOGETHER, keys -> narrowedHistogram(node, starts, keys));
        }
      }
      case "composite" -> filters.putAll(compositeFilters(options, buckets));
      default -> {}
    }
    return access.filtering(filters::get);
  }

  /** The query for one value of a source, or null if there is none that is sure to find it. */
  static @Nullable JsonNode term(JsonNode source, JsonNode value, boolean isDate) {
    String field = source.path("field").asText();
    if (field.isEmpty() || source.has("script")) {
      return null;
    }
    ObjectNode query = Json.object();
    if (value.isNull()) {
      query.putObject("bool").putObject("must_not").putObject("exists").put("field", field);
    } else if (isDate) {
      return value.isNumber()
          ? range(source, value, LongNode.valueOf(value.asLong() + 1), true)
          : null;
    } else if (source.has("missing") && source.path("missing").asText().equals(value.asText())) {
      query
          .putObject("bool")
          .putArray("should")
          .add(term(Json.object().put("field", field), NullNode.instance, false))
          .addObject()
          .putObject("term")
          .set(field, value);
    } else if (source.has("missing")
        && !(value.isTextual() && source.path("missing").isTextual())) {
      return null; // It may be the missing value in another spelling.
    } else {
      query.putObject("term").set(field, value);
    }
    return query;
  }

  /** Null if any of them is. */
  static @Nullable JsonNode allOf(List<@Nullable JsonNode> filters) {
    if (filters.stream().anyMatch(Objects::isNull)) {
      return null;
    }
    ObjectNode query = Json.object();
    filters.forEach(query.putObject("bool").putArray("filter")::add);
    return query;
  }

  private static @Nullable JsonNode namedFilter(JsonNode filters, String label) {
    return filters.isArray() && label.matches("\\d{1,9}")
        ? filters.get(Integer.parseInt(label))
        : filters.get(label);
  }

  private static @Nullable JsonNode range(
      JsonNode source, @Nullable JsonNode from, @Nullable JsonNode to, boolean isDate) {
    if (!source.has("field") || source.has("script") || source.has("missing")) {
      return null;
    }
    ObjectNode query = Json.object();
    ObjectNode ends = query.putObject("range").putObject(source.path("field").asText());
    if (from != null) {
      ends.set("gte", isDate ? LongNode.valueOf(from.asLong()) : from);
    }
    if (to != null) {
      ends.set("lt", isDate ? LongNode.valueOf(to.asLong()) : to);
    }
    if (isDate) {
      ends.put("format", "epoch_millis");
    }
    return query;
  }

  /** Only whole numbers: a query and a histogram round a fraction differently. */
  private static NavigableSet<Long> starts(Stream<JsonNode> keys) {
    List<JsonNode> all = keys.filter(key -> !key.isNull()).toList();
    boolean areWhole =
        all.stream().allMatch(key -> key.isNumber() && key.asDouble() == key.asLong());
    return areWhole
        ? all.stream().map(JsonNode::asLong).collect(Collectors.toCollection(TreeSet::new))
        : new TreeSet<>();
  }

  /** Up to the next bucket. That may take in more, which the count would show. */
  private static @Nullable JsonNode interval(
      JsonNode source, NavigableSet<Long> starts, JsonNode key, boolean isDate) {
    return starts.isEmpty()
        ? null
        : span(source, key.asLong(), starts.higher(key.asLong()), isDate);
  }

  private static @Nullable JsonNode span(
      JsonNode source, long from, @Nullable Long to, boolean isDate) {
    return range(source, LongNode.valueOf(from), to == null ? null : LongNode.valueOf(to), isDate);
  }

  /** The histogram of just the documents in these buckets. */
  private static List<ObjectNode> narrowedHistogram(
      RequestNode node, NavigableSet<Long> starts, List<Object> keys) {
    NavigableSet<Long> wanted =
        keys.stream()
            .map(key -> ((Number) key).longValue())
            .collect(Collectors.toCollection(TreeSet::new));
    List<Long> firsts =
        wanted.stream()
            .filter(start -> start.equals(starts.first()) || !wanted.contains(starts.lower(start)))
            .toList();
    List<Long> lasts =
        wanted.stream()
            .filter(start -> start.equals(starts.last()) || !wanted.contains(starts.higher(start)))
            .toList();
    ObjectNode filter = Json.object();
    ArrayNode spans = filter.putObject("filter").putObject("bool").putArray("should");
    int step = firsts.size() <= MOST_CLAUSES ? 1 : firsts.size();
    for (int run = 0; run < firsts.size(); run += step) {
      spans.add(
          span(
              node.options(),
              firsts.get(run),
              starts.higher(lasts.get(run + step - 1)),
              !node.kind().equals("histogram")));
    }
    ObjectNode options =
        node.options()
            .<ObjectNode>deepCopy()
            .remove(List.of("order", "extended_bounds"))
            .put("min_doc_count", 1);
    return List.of(filter, Json.object().set(node.kind(), options));
  }

  private static Map<Object, JsonNode> compositeFilters(JsonNode options, List<Bucket> buckets) {
    Map<Object, List<@Nullable JsonNode>> parts = new HashMap<>();
    for (JsonNode named : options.path("sources")) {
      named.forEachEntry(
          (name, definition) -> {
            Outline source = Outline.of(name, definition);
            NavigableSet<Long> starts =
                starts(buckets.stream().map(bucket -> bucket.fields().path("key").path(name)));
            for (Bucket bucket : buckets) {
              JsonNode value = bucket.fields().path("key").path(name);
              parts
                  .computeIfAbsent(bucket.key(), key -> new ArrayList<>())
                  .add(
                      value.isNull() || source.kind().equals("terms")
                          ? term(source.options(), value, false)
                          : interval(
                              source.options(),
                              starts,
                              value,
                              source.kind().equals("date_histogram")));
            }
          });
    }
    Map<Object, JsonNode> filters = new HashMap<>();
    parts.forEach((key, own) -> filters.put(key, allOf(own)));
    return filters;
  }
}
