package dev.shardlab.input;

import static java.util.Objects.requireNonNull;

import dev.shardlab.column.Column;
import dev.shardlab.document.FieldColumns;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.segment.Segment;
import dev.shardlab.settings.Setting;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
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
  private final RawColumn routings = new RawColumn(true);
  private final RawColumn nested = new RawColumn(true);
  private final Set<String> nestedPaths;
  private int docCount;

  /**
   * @param nestedPaths those of the blocks to come
   */
  RawColumns(Set<String> nestedPaths) {
    this.nestedPaths = nestedPaths;
  }

  /** False if there are too many values to keep, or they cannot be placed. */
  boolean add(DocumentBlock block) {
    ids.addAll(block.ids, docCount);
    routings.addAll(block.routings, docCount);
    nested.addAll(block.nested, docCount);
    for (RawValues values : block.met()) {
      if (!block.isMetadata(values)) {
        fields
            .computeIfAbsent(values.path(), path -> new RawColumn(false))
            .addAll(values, docCount);
      }
    }
    docCount += block.size();
    long bytes = ids.sizeInBytes() + routings.sizeInBytes() + nested.sizeInBytes();
    long most = bytes;
    for (RawColumn column : fields.values()) {
      bytes += column.sizeInBytes();
      most = Math.max(most, column.sizeInBytes());
    }
    return !block.hadDottedNested()
        && fields.size() <= MOST_PATHS
        && docCount < MOST_BYTES
        && most < MOST_BYTES
        && bytes < Runtime.getRuntime().maxMemory() / HEAP_SHARE;
  }

  @Nullable DocumentColumns build(
      Mapping mapping, Map<String, ValueReading> readings, @Nullable ZoneId zone) {
    boolean hasIds = ids.size() > 0;
    if (docCount == 0
        || (hasIds && ids.listSize() < docCount - nested.size())
        || !nestedPaths.equals(Set.copyOf(mapping.nestedPaths()))) {
      return null;
    }
    Map<String, Column> columns = new HashMap<>();
    if (nested.size() > 0) {
      columns.put(MetaFields.NESTED_PATH, nested.buildTerms(null, docCount));
    }
    Segment levels = Segment.of(docCount, columns, 0);
    if (hasTooManyNested(levels, mapping)) {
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
                            levels,
                            readings.get(field.getKey()),
                            zone)))
            .toList();
    if (routings.size() > 0) {
      columns.put(MetaFields.ROUTING, routings.buildTerms(levels.roots(), docCount));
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
        segment.withIds(
            hasIds
                ? position -> RawValue.text(named.listed(position)).utf8ToString()
                : Integer::toString),
        !hasIds);
  }

  private static boolean hasTooManyNested(Segment levels, Mapping mapping) {
    int limit = mapping.settings().integer(Setting.NESTED_OBJECTS_LIMIT);
    int[] roots = levels.rootDocs();
    return roots != null
        && Arrays.stream(roots).anyMatch(root -> root - levels.firstOf(root) > limit);
  }

  private @Nullable Map<String, Column> columns(
      Mapping mapping,
      String path,
      RawColumn raw,
      Segment levels,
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
    String level = mapping.nestedParent(path);
    Map<String, Column> built =
        raw.build(field, level == null ? levels.roots() : levels.nested(level), docCount);
    // It is the top-level document that lists what was ignored.
    return level != null && built.containsKey(MetaFields.IGNORED) ? null : built;
  }
}
