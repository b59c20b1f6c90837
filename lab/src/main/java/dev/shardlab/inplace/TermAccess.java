package dev.shardlab.inplace;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ways back to the buckets of a list of terms or cells. */
final class TermAccess {
  private final BucketAccess access = new BucketAccess();
  private final Map<Object, JsonNode> keys = new HashMap<>();
  private final ListRequest list;
  private final FieldCapabilities fields;

  TermAccess(ListRequest list, FieldCapabilities fields) {
    this.list = list;
    this.fields = fields;
    if (list.kind().equals("terms")) {
      access.with(BucketAccess.Way.TOGETHER, this::including);
    }
    if (!list.isGrid()) {
      access.filtering(key -> keys.containsKey(key) ? filter(requireNonNull(keys.get(key))) : null);
    }
  }

  /** For these buckets and those of earlier calls. */
  BucketAccess to(Collection<Bucket> buckets) {
    buckets.forEach(bucket -> keys.putIfAbsent(bucket.key(), bucket.fields().path("key")));
    return access;
  }

  /**
   * Offers a listing that no shard cut as the last way.
   *
   * @param ranked what it gave
   */
  void repeat(List<Bucket> ranked, int shardSize) {
    List<Object> order = ranked.stream().map(Bucket::key).toList();
    access.with(
        BucketAccess.Way.REPEAT,
        wanted -> {
          Set<Object> own = Set.copyOf(wanted);
          int size =
              IntStream.range(0, order.size())
                      .filter(i -> own.contains(order.get(i)))
                      .max()
                      .orElse(-1)
                  + 1;
          return size == 0 || !Set.copyOf(order).containsAll(own)
              ? null
              : List.of(list.listing(Partition.ALL, size, shardSize));
        });
  }

  private @Nullable List<ObjectNode> including(List<Object> wanted) {
    ObjectNode options =
        RequestNode.valuesOf(list.options())
            .put("size", wanted.size())
            .put("shard_size", wanted.size());
    if (is(options, "date.*")) {
      options.put(
          "format",
          options.has("format")
              ? "epoch_millis||" + options.path("format").asText()
              : "epoch_millis");
    }
    if (list.node().options().path("min_doc_count").asLong(1) == 0) {
      options.put("min_doc_count", 0);
    }
    ArrayNode include = options.putArray("include");
    wanted.forEach(
        key ->
            include.add(is(options, "boolean") ? String.valueOf(key.equals(1L)) : key.toString()));
    return List.of(Json.object().set("terms", options));
  }

  private @Nullable JsonNode filter(JsonNode key) {
    List<JsonNode> sources = list.node().outline().sources().toList();
    List<@Nullable JsonNode> parts = new ArrayList<>();
    for (JsonNode source : sources) {
      JsonNode value = key.isArray() ? key.path(parts.size()) : key;
      if (is(source, "boolean") && value.isNumber()) {
        value = BooleanNode.valueOf(value.asInt() == 1);
      }
      // Inside a tuple a date is written in its field's format, which a term query reads too.
      boolean isMillis = is(source, "date.*") && value.isNumber();
      parts.add(
          source.has("format") && value.isTextual()
              ? null
              : ExactBuckets.term(source, value, isMillis));
    }
    return parts.size() == 1 ? parts.get(0) : ExactBuckets.allOf(parts);
  }

  private boolean is(JsonNode source, String typePattern) {
    return source.has("field") && fields.isAlways(source.path("field").asText(), typePattern);
  }
}
