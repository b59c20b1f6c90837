package dev.shardlab.aggregation.values;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.query.ShardContext;
import dev.shardlab.script.Script;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options that say where an aggregation's values come from.
 *
 * @param aggregation the type of the aggregation, for errors
 */
public record ValuesSource(
    String aggregation,
    @Nullable String field,
    @Nullable Script script,
    @Nullable JsonNode missing,
    @Nullable String format,
    @Nullable ZoneId zone,
    @Nullable Hint hint) {

  /** What {@code value_type} says. */
  public record Hint(ValueType type, boolean whole) {}

  /**
   * Reads {@code field}, {@code script}, {@code missing}, {@code format} and {@code value_type}.
   */
  public static ValuesSource parse(Options options, Definition definition) {
    JsonNode script = options.node("script");
    ValuesSource source =
        new ValuesSource(
            definition.type(),
            options.string("field"),
            script == null ? null : Script.parse(options, "script", definition.context().scripts()),
            options.node("missing"),
            options.string("format"),
            null,
            hint(options));
    if (source.field == null && source.script == null) {
      throw options.missing("Required one of fields [field, script], but none were specified.");
    }
    return source;
  }

  /** Reads {@code time_zone} as well. */
  public static ValuesSource parseZoned(Options options, Definition definition) {
    ZoneId zone = zone(options);
    return parse(options, definition).withZone(zone);
  }

  /** Reads {@code time_zone}. A number is so many hours east of UTC. */
  public static @Nullable ZoneId zone(Options options) {
    JsonNode zone = options.node("time_zone");
    try {
      return zone == null
          ? null
          : zone.isNumber() ? ZoneOffset.ofHours(zone.asInt()) : ZoneId.of(zone.asText());
    } catch (DateTimeException e) {
      throw options.invalid(
          "time_zone", "a region such as Europe/Paris or an offset such as -05:00");
    }
  }

  public static ValuesSource ofField(String aggregation, String field) {
    return new ValuesSource(aggregation, field, null, null, null, null, null);
  }

  public ValuesSource withZone(@Nullable ZoneId other) {
    return new ValuesSource(aggregation, field, script, missing, format, other, hint);
  }

  /** The number of the shard's terms, if the values are ordinals, and else the greatest long. */
  public long ordinalCount(ShardContext shard) {
    Field mapped = withKnownCardinality(shard);
    return mapped != null && mapped.encoding().hasDictionary()
        ? shard.reader().ordinals(mapped).dictionary().size()
        : Long.MAX_VALUE;
  }

  /** The most different values that the shard can have, where it knows that without a search. */
  public long knownCardinality(ShardContext shard) {
    Field mapped = withKnownCardinality(shard);
    if (mapped == null || mapped.encoding().hasDictionary()) {
      return ordinalCount(shard);
    }
    Values values =
        ofField(aggregation, mapped.path()).bind(shard, ValueType.STRING, ValueType.TERMS);
    return mapped.isIndexed() && values.min() <= values.max()
        ? (long) ((double) values.max() - values.min() + 1)
        : Long.MAX_VALUE;
  }

  private @Nullable Field withKnownCardinality(ShardContext shard) {
    Field mapped = field == null || script != null ? null : shard.reader().field(field);
    return mapped != null && mapped.supports(Capability.KNOWN_CARDINALITY) && mapped.hasDocValues()
        ? mapped
        : null;
  }

  /** The field, read as the aggregation uses its values, and the fields of the script. */
  public Stream<FieldRead> reads(FieldRead.Use use) {
    // A script may compute with values that the aggregation only tells apart.
    FieldRead.Use own = script != null && use == FieldRead.Use.GROUP ? FieldRead.Use.SCRIPT : use;
    return Stream.concat(
        Stream.ofNullable(field)
            .map(
                name ->
                    new FieldRead(name, own, FieldRead.Role.VALUES, List.of())
                        .optionalIf(missing != null)),
        Stream.ofNullable(script).flatMap(Script::reads));
  }

  /**
   * This source on one shard.
   *
   * @param fallback the type of a script's or an unmapped field's values
   * @param accepted the types that the aggregation can take; a field of another is refused
   */
  public Values bind(ShardContext shard, ValueType fallback, Set<ValueType> accepted) {
    Field mapped = mapped(shard);
    if (mapped != null) {
      mapped.requireDocValues();
    }
    Values values =
        mapped == null
            ? withoutField(shard, fallback, accepted)
            : ofField(shard, mapped, fallback, accepted);
    return missing == null ? values : MissingValues.of(values, missing, shard);
  }

  /** The terms of a string field, analysed if it is text, whether or not it has fielddata. */
  public Values bindAnalysed(ShardContext shard) {
    Field mapped = mapped(shard);
    Set<ValueType> strings = Set.of(ValueType.STRING);
    return mapped == null
        ? withoutField(shard, ValueType.STRING, strings)
        : ofField(shard, mapped.forFullText(), ValueType.STRING, strings);
  }

  private @Nullable Field mapped(ShardContext shard) {
    Field mapped = field == null ? null : shard.reader().field(field);
    return mapped != null && mapped.supports(Capability.AGGREGATED_AS_INDEX_NAME) && !shard.exact()
        ? shard.reader().field(MetaFields.INDEX)
        : mapped;
  }

  private Values ofField(
      ShardContext shard, Field mapped, ValueType fallback, Set<ValueType> accepted) {
    ValueType type = mapped.type().valueType();
    if (!accepted.contains(type) || (hint != null && !accepted.contains(hint.type()))) {
      throw EngineException.illegalArgument(
          "Field [%s] of type [%s] is not supported for aggregation [%s]"
              .formatted(mapped.path(), mapped.typeName(), aggregation));
    }
    if (hint != null
        && hint.type().encoding().hasDictionary() != type.encoding().hasDictionary()
        && !accepted.equals(ValueType.ANY)) {
      throw EngineException.unsupported(
          "a [value_type] that turns the %s field [%s] into another kind of value"
              .formatted(mapped.typeName(), mapped.path()));
    }
    ValueFormat shown =
        (mapped.isDerived() ? type.format(format, zone) : mapped.format(format, zone))
            .forAggregations(shard.engine());
    Values column = new ColumnValues(shard, mapped, type, shown);
    if (mapped.isDerived()) {
      // OpenSearch reads a derived field as a script, in place of the request's own. So whole
      // numbers become doubles.
      return type.encoding().isFloatingPoint() && !mapped.encoding().isFloatingPoint()
          ? new ScriptValues(shard, Script.of("_value"), column, type, type.encoding(), shown)
          : column;
    }
    if (script == null) {
      return column;
    }
    return new ScriptValues(
        shard, script, column, type, scriptEncoding(type, fallback), column.format());
  }

  private Values withoutField(ShardContext shard, ValueType fallback, Set<ValueType> accepted) {
    ValueType type = hint == null ? fallback : hint.type();
    if (!accepted.contains(type)) {
      throw EngineException.illegalArgument(
          "[value_type] " + type + " is not supported for aggregation [" + aggregation + "]");
    }
    ValueFormat shown = type.format(format, zone).forAggregations(shard.engine());
    Encoding encoding = scriptEncoding(type, fallback);
    // A script is compiled even if its field is unmapped.
    Values scripted =
        script == null ? null : new ScriptValues(shard, script, null, type, encoding, shown);
    return field != null || scripted == null ? new NoValues(type, shown) : scripted;
  }

  /**
   * The engines run a script on doubles or on longs, as the aggregation asks. One that takes any
   * term goes by the {@code value_type}, and gives a field's values as doubles.
   */
  private Encoding scriptEncoding(ValueType type, ValueType fallback) {
    if (!ValueType.NUMERIC.contains(type)) {
      return type.encoding();
    }
    if (ValueType.NUMERIC.contains(fallback)) {
      return aggregation.equals("date_range") ? Encoding.DOUBLE : fallback.encoding();
    }
    if (field != null) {
      return Encoding.DOUBLE;
    }
    return hint != null && hint.whole() ? Encoding.LONG : type.encoding();
  }

  private static @Nullable Hint hint(Options options) {
    String name = options.string("value_type");
    if (name == null) {
      return null;
    }
    return switch (name) {
      case "string" -> new Hint(ValueType.STRING, false);
      case "double", "float" -> new Hint(ValueType.NUMBER, false);
      case "long", "integer", "short", "byte", "number", "numeric", "unsigned_long" ->
          new Hint(ValueType.NUMBER, true);
      case "date" -> new Hint(ValueType.DATE, false);
      case "ip" -> new Hint(ValueType.IP, false);
      case "boolean" -> new Hint(ValueType.BOOLEAN, false);
      default -> throw options.invalid("value_type", "string, long, double, date, ip or boolean");
    };
  }
}
