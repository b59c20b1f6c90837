package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.FieldValue;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.ColumnSink;
import dev.shardlab.segment.RuntimeValues;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A runtime field in {@code fields}. Its script runs on the hits alone. */
final class RuntimeFieldFetcher {
  private final ShardContext context;
  private final Field field;
  private final @Nullable String format;
  private final Map<Integer, RuntimeValues> bySegment = new HashMap<>();

  RuntimeFieldFetcher(ShardContext context, Field field, @Nullable String format) {
    if (format != null && field.isDerived()) {
      throw EngineException.illegalArgument(
          "Field [" + field.path() + "] of type [derived] doesn't support formats.");
    }
    this.context = context;
    this.field = field;
    this.format = format;
  }

  /**
   * Elasticsearch sorts a document's values, and OpenSearch keeps the order in which they were
   * emitted.
   */
  List<JsonNode> values(StoredHit hit) {
    ColumnBuilder builder = ColumnBuilder.keepingRepeatedTerms();
    int[] places = {0};
    IntSupplier nextPlace = () -> field.isDerived() ? places[0]++ : 0;
    bySegment
        .computeIfAbsent(hit.segment(), segment -> context.reader().runtime().open(segment, field))
        .emit(hit.doc(), new ColumnSink(builder, nextPlace));
    Column column = builder.build(Math.max(1, places[0]));
    return IntStream.range(0, column.valueCount())
        .mapToObj(index -> show(column.value(index), column))
        .toList();
  }

  private JsonNode show(long stored, Column column) {
    if (!field.encoding().equals(Encoding.GEO_POINT)) {
      ValueFormat shown = field.format(format, null);
      return DocValueFields.value(stored, column, field.encoding(), shown.on(context.engine()));
    }
    JsonNode point =
        Json.object().put("lat", GeoPoint.decodeLat(stored)).put("lon", GeoPoint.decodeLon(stored));
    return field.isDerived()
        ? point
        : Objects.requireNonNull(field.type().fetcher(format).fetch(FieldValue.of(point)));
  }
}
