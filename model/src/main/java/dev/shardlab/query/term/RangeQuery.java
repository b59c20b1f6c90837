package dev.shardlab.query.term;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.Match;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Segment;
import dev.shardlab.time.DateFormat;
import dev.shardlab.time.Zones;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** {@code range}. */
public record RangeQuery(String field, Bounds bounds) implements Query {
  public static Query parse(Clause clause) {
    if (!clause.body().valueStream().allMatch(JsonNode::isObject)) {
      throw clause.error("needs an object of bounds for its field");
    }
    return clause.fieldOptions(
        "bounds",
        (field, options) ->
            new RangeQuery(
                field, bounds(options, clause.body().get(field), clause.context().engine())));
  }

  @Override
  public Stream<FieldRead> reads() {
    List<String> ends =
        Stream.of(bounds.from(), bounds.to())
            .filter(Objects::nonNull)
            .map(JsonNode::asText)
            .toList();
    boolean ofDates = bounds.format() != null || bounds.zone() != null;
    return Stream.of(
        FieldRead.filter(field, ofDates ? FieldRead.Use.DATE : FieldRead.Use.RANGE, ends));
  }

  @Override
  public Plan plan(ShardContext context) {
    if (leavesBoundsUnread(context)) {
      return MatchAllOrNone.NONE;
    }
    return bounds.isOpen()
        ? new ExistsQuery(field).plan(context)
        : FieldSearch.on(field, context, search -> search.range(bounds));
  }

  /** The engines compare a range with the shard's extremes for dates only. */
  @Override
  public Query rewrite(ShardContext context) {
    Field mapped = context.reader().field(field);
    if (mapped == null || !hasMinAndMax(mapped)) {
      return bounds.isOpen() && mapped != null
          ? this
          : FieldSearch.unlessUnmapped(field, this, context);
    }
    if (leavesBoundsUnread(context)) {
      return new MatchNone();
    }
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (Segment segment : context.reader().snapshot().segments()) {
      min = Math.min(min, segment.column(mapped.path()).min());
      max = Math.max(max, segment.column(mapped.path()).max());
    }
    FieldSearch search = new FieldSearch(mapped, context);
    if (!(mapped.type().rangeQuery(bounds, search) instanceof Match.LongsBetween asked)) {
      // The engines compare each end by itself, and so keep some ranges that end before they start.
      return reaches(mapped.type().rangeQuery(bounds.withoutTo(), search), min, max)
              && reaches(mapped.type().rangeQuery(bounds.withoutFrom(), search), min, max)
          ? this
          : new MatchNone();
    }
    if (!reaches(asked, min, max)) {
      return new MatchNone();
    }
    return asked.from() <= min && max <= asked.to() ? new RangeQuery(field, Bounds.OPEN) : this;
  }

  private static boolean reaches(Match range, long min, long max) {
    return range instanceof Match.LongsBetween asked
        && min <= max
        && max >= asked.from()
        && min <= asked.to();
  }

  private static boolean hasMinAndMax(Field field) {
    return field.supports(Capability.MIN_MAX_REWRITE) && field.isIndexed();
  }

  private boolean leavesBoundsUnread(ShardContext context) {
    Field mapped = context.reader().field(field);
    return context.engine().has(QueryTraits.DATE_BOUNDS_UNREAD_WITHOUT_VALUES)
        && mapped != null
        && hasMinAndMax(mapped)
        && context.reader().snapshot().segments().stream()
            .map(segment -> segment.column(mapped.path()))
            .allMatch(column -> column.min() > column.max());
  }

  /** Of two options for the same end, the later one wins. */
  private static Bounds bounds(Options options, JsonNode body, Engine engine) {
    JsonNode from = null;
    JsonNode to = null;
    boolean includeFrom = true;
    boolean includeTo = true;
    for (String name :
        List.of("gt", "gte", "lt", "lte", "from", "to", "include_lower", "include_upper")) {
      options.string(name); // Refuses an array or an object.
    }
    for (Map.Entry<String, JsonNode> option : body.properties()) {
      String name = option.getKey();
      if (!engine.has(QueryTraits.OLD_RANGE_OPTIONS)
          && Set.of("from", "to", "include_lower", "include_upper").contains(name)) {
        throw EngineException.parsing("[range] query does not support [" + name + "]");
      }
      switch (name) {
        case "gt", "gte", "from" -> {
          from = options.node(name);
          includeFrom = name.equals("from") ? includeFrom : name.equals("gte");
        }
        case "lt", "lte", "to" -> {
          to = options.node(name);
          includeTo = name.equals("to") ? includeTo : name.equals("lte");
        }
        case "include_lower" -> includeFrom = options.flag(name, true);
        case "include_upper" -> includeTo = options.flag(name, true);
        default -> {}
      }
    }
    String format = options.string("format");
    String zone = options.string("time_zone");
    return new Bounds(
        from,
        includeFrom,
        to,
        includeTo,
        format == null ? null : DateFormat.of(format).pattern(),
        zone == null ? null : Zones.parse(zone),
        options.choice("relation", Bounds.Relation.INTERSECTS));
  }
}
