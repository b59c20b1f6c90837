package dev.shardlab.inplace;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The ways to ask about some buckets of one aggregation again. Each way has traps, such as an
 * {@code include} that silently finds nothing, so one whose count comes out wrong gives way to the
 * next.
 */
final class BucketAccess {
  enum Way {
    /** One aggregation that has the wanted buckets, and few others. */
    TOGETHER,
    /** A {@code filter} for each bucket. */
    FILTER,
    /** The search that proved a list, again. */
    REPEAT
  }

  /**
   * Each gives definitions that lie inside each other, outermost first; or null for keys that it
   * cannot reach.
   */
  private final Map<Way, Function<List<Object>, @Nullable List<ObjectNode>>> ways =
      new EnumMap<>(Way.class);

  private Function<@Nullable Object, @Nullable JsonNode> filters = key -> null;

  /** For an aggregation of one bucket. */
  static BucketAccess single(String kind, JsonNode options) {
    return kind.equals("filter")
        ? new BucketAccess().filtering(key -> options)
        : new BucketAccess().with(Way.TOGETHER, keys -> List.of(Json.object().set(kind, options)));
  }

  BucketAccess with(Way way, Function<List<Object>, @Nullable List<ObjectNode>> definitions) {
    ways.put(way, definitions);
    return this;
  }

  BucketAccess filtering(Function<@Nullable Object, @Nullable JsonNode> queries) {
    filters = queries;
    return with(Way.FILTER, keys -> null);
  }

  @Nullable JsonNode filter(@Nullable Object key) {
    return ways.containsKey(Way.FILTER) ? filters.apply(key) : null;
  }

  /** Null if that way is closed. The caller may change what it gets. */
  @Nullable List<ObjectNode> definitions(Way way, List<Object> keys) {
    return ways.containsKey(way) ? requireNonNull(ways.get(way)).apply(keys) : null;
  }

  void close(Way way) {
    ways.remove(way);
  }
}
