package dev.shardlab.input;

import static java.util.Objects.requireNonNull;

import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.document.FieldColumns;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.segment.Segment;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the selected values of a file as it is read, and makes a segment of them once the mapping
 * is known. It reports no errors: where documents must be seen whole, or one would be refused,
 * there is no segment, and they go to the engine one by one.
 */
final class RawColumns {
  private static final int MOST_PATHS = 2_000;

  /** A list of values is one array. */
  private static final long MOST_BYTES = 1 << 30;

  /** Leaves room for the segment and the shards, and for the arrays to grow. */
  private static final int HEAP_SHARE = 5;

  private final Map<String, RawColumn> fields = new HashMap<>();
  private final RawColumn ids = new RawColumn(true);
  private final ColumnBuilder routings = new ColumnBuilder();
  private int docCount;

  /** False if there are too many values to keep. */
  boolean add(DocumentBlock block) {
    ids.addAll(block.ids, docCount);
    for (int index = 0; index < block.routings.size(); index++) {
      routings.add(
          docCount + block.routings.doc(index),
          RawValue.text(block.routings.get(index, new BytesRef())));
    }
    for (RawValues values : block.met()) {
      if (!block.isMetadata(values)) {
        fields
            .computeIfAbsent(values.path(), path -> new RawColumn(false))
            .addAll(values, docCount);
      }
    }
    docCount += block.size();
    long bytes = ids.sizeInBytes();
    long most = bytes;
    for (RawColumn column : fields.values()) {
      bytes += column.sizeInBytes();
      most = Math.max(most, column.sizeInBytes());
    }
    return fields.size() <= MOST_PATHS
        && docCount < MOST_BYTES
        && most < MOST_BYTES
        && bytes < Runtime.getRuntime().maxMemory() / HEAP_SHARE;
  }

  @Nullable DocumentColumns build(
      Mapping mapping, Map<String, ValueReading> readings, @Nullable ZoneId zone) {
    boolean hasIds = ids.size() > 0;
    if (docCount == 0 || (hasIds && ids.listSize() < docCount)) {
      return null;
    }
    List<Optional<Map<String, Column>>> built =
        List.copyOf(fields.entrySet()).parallelStream()
            .map(
                field ->
                    Optional.ofNullable(
                        columns(
                            mapping,
                            field.getKey(),
                            field.getValue(),
                            readings.get(field.getKey()),
                            zone)))
            .toList();
    Map<String, Column> columns = new HashMap<>();
    Column routed = routings.build(docCount);
    if (routed.valueCount() > 0) {
      columns.put(MetaFields.ROUTING, routed);
    }
    for (Optional<Map<String, Column>> own : built) {
      if (own.isEmpty() || !Collections.disjoint(own.get().keySet(), columns.keySet())) {
        return null;
      }
      columns.putAll(own.get());
    }
    Segment segment = Segment.of(docCount, columns, 0);
    RawColumn named = ids; // The segment must not hold on to the other values.
    return new DocumentColumns(
        hasIds ? segment.withIds(doc -> RawValue.text(named.listed(doc)).utf8ToString()) : segment,
        !hasIds);
  }

  private @Nullable Map<String, Column> columns(
      Mapping mapping,
      String path,
      RawColumn raw,
      @Nullable ValueReading reading,
      @Nullable ZoneId zone) {
    if (FieldColumns.isPlainObject(mapping, path)) {
      return IntStream.range(0, raw.listSize()).mapToObj(raw::listed).allMatch(RawValue::isNull)
          ? Map.of()
          : null;
    }
    FieldColumns field = raw.hadObjects() ? null : FieldColumns.of(mapping, path, raw.hadArrays());
    if (field == null) {
      return null;
    }
    Respelling respelling =
        new Respelling(reading, zone, requireNonNull(mapping.field(path)).multiFields().isEmpty());
    for (int number = 0; number < raw.listSize(); number++) {
      if (!field.add(respelling.of(raw.listed(number)))) {
        return null;
      }
    }
    return raw.build(field, docCount);
  }
}
