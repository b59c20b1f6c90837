package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.values.RoundingOptions;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.ValueType;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import dev.shardlab.time.Rounding;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One part of a composite's keys.
 *
 * @param missingSign -1 if documents without a value come first, 1 if last, and 0 if nowhere
 */
public record CompositeSource(
    String name, ValuesSource values, Keys keys, boolean descending, int missingSign) {
  /** What a value's key is. */
  public sealed interface Keys {}

  /** The value itself. */
  public record Terms() implements Keys {}

  /** The multiple of {@code interval} at or below it. */
  public record Numbers(double interval) implements Keys {}

  /** The start of its period. */
  public record Dates(Rounding rounding) implements Keys {}

  /** Its map tile. */
  public record Tiles(GeoCells cells) implements Keys {}

  private enum Direction {
    ASC,
    DESC
  }

  private enum MissingOrder {
    DEFAULT,
    FIRST,
    LAST
  }

  /** Reads <code>{name: {type: {...}}}</code>. */
  static CompositeSource parse(JsonNode source, Definition definition) {
    JsonNode typed = source.isObject() && source.size() == 1 ? source.elements().next() : source;
    if (source.size() != 1 || !source.isObject() || typed.size() != 1 || !typed.isObject()) {
      throw EngineException.badRequest(
          Options.PARSING,
          "[composite] each of [sources] must be an object such as {\"name\": {\"terms\": {\"field\": ...}}}, not "
              + source);
    }
    String name = source.fieldNames().next();
    String type = typed.fieldNames().next();
    if (!List.of("terms", "histogram", "date_histogram", "geotile_grid").contains(type)) {
      throw EngineException.parsing("invalid source type: " + type);
    }
    Definition own =
        new Definition(
            name, type, typed.get(type), Aggregations.NONE, List.of(), definition.context());
    return Options.read(type, Options.X_CONTENT, own.body(), options -> parse(options, own));
  }

  private static CompositeSource parse(Options options, Definition definition) {
    boolean ofDates = definition.type().equals("date_histogram");
    ValuesSource values =
        ofDates
            ? ValuesSource.parseZoned(options, definition)
            : ValuesSource.parse(options, definition);
    if (values.missing() != null) {
      throw options.error("unknown field [missing] did you mean [missing_bucket]?");
    }
    if (values.format() != null && !ofDates) {
      throw options.error("unknown field [format]");
    }
    boolean descending = options.choice("order", Direction.ASC) == Direction.DESC;
    int missingSign = missingSign(options, descending);
    Keys keys =
        switch (definition.type()) {
          case "terms" -> new Terms();
          case "histogram" ->
              new Numbers( // Without an interval, the engines put every number under the key NaN.
                  options.has("interval") ? Histogram.parseInterval(options) : 0);
          case "date_histogram" ->
              new Dates(RoundingOptions.parse(options, definition.engine(), values.zone()));
          default ->
              new Tiles(GeoCells.parse(GeoCells.Kind.GEOTILE_GRID, options, definition.engine()));
        };
    return new CompositeSource(definition.name(), values, keys, descending, missingSign);
  }

  private static int missingSign(Options options, boolean descending) {
    MissingOrder order = options.choice("missing_order", MissingOrder.DEFAULT);
    if (options.flag("missing_bucket", false)) {
      return order == MissingOrder.LAST || (order == MissingOrder.DEFAULT && descending) ? 1 : -1;
    }
    if (order != MissingOrder.DEFAULT) {
      throw EngineException.illegalArgument(
          "[missing_order] can only be set if [missing_bucket] is true");
    }
    return 0;
  }

  Stream<FieldRead> reads() {
    FieldRead.Use use =
        keys instanceof Terms
            ? FieldRead.Use.GROUP
            : keys instanceof Tiles
                ? FieldRead.Use.GEO
                : keys instanceof Dates ? FieldRead.Use.DATE : FieldRead.Use.NUMBER;
    return values.reads(use).map(read -> read.optionalIf(missingSign != 0));
  }

  Values bind(ShardContext shard) {
    if (keys instanceof Terms) {
      return values.bind(shard, ValueType.STRING, ValueType.TERMS);
    }
    if (keys instanceof Tiles) {
      return values.bind(shard, ValueType.GEO_POINT, Set.of(ValueType.GEO_POINT));
    }
    return values.bind(
        shard,
        keys instanceof Dates ? ValueType.DATE : ValueType.NUMBER,
        Set.of(ValueType.NUMBER, ValueType.DATE));
  }

  /** Turns the order of two values into the order of their buckets. */
  int directed(int order) {
    return descending ? -Integer.signum(order) : order;
  }

  /** The order of two buckets of which one or both have no value. */
  int compareMissing(boolean leftIsMissing, boolean rightIsMissing) {
    return missingSign * Boolean.compare(leftIsMissing, rightIsMissing);
  }
}
