package dev.shardlab.segment;

import dev.shardlab.column.Column;
import dev.shardlab.column.Dictionary;
import dev.shardlab.column.GlobalOrdinals;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.field.DerivedValues;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * One search's view of a shard: its segments, its fields, and their values. Whatever the search is
 * the first to need is built within its budget. Confined to the thread of that search.
 */
public final class ShardReader {
  private static final FieldDataCache.Key<Column> COLUMN =
      new FieldDataCache.Key<>(Column::sizeInBytes);
  private static final FieldDataCache.Key<GlobalOrdinals> ORDINALS =
      new FieldDataCache.Key<>(GlobalOrdinals::sizeInBytes);

  private record SegmentSource(Segment segment, String indexName) implements DerivedValues.Source {
    @Override
    public int docCount() {
      return segment.docCount();
    }

    @Override
    public Column stored(String column) {
      return segment.column(column);
    }

    @Override
    public BytesRef id(int doc) {
      return segment.ids().get(segment.rootOf(doc));
    }
  }

  private final Snapshot snapshot;
  private final SearchBudget budget;
  private final Shortcuts shortcuts;
  private final Effort effort;
  private final RuntimeColumns runtime;

  // The caches may drop an entry at any time. These keep it until the search ends.
  private final Map<Object, @Nullable FieldData[]> fieldData = new HashMap<>();
  private final Map<Object, FieldDataCache.Entry> shardEntries = new HashMap<>();

  public ShardReader(
      Snapshot snapshot,
      SearchBudget budget,
      Shortcuts shortcuts,
      Effort effort,
      RuntimeValues.Opener scripts) {
    this.runtime = new RuntimeColumns(this, scripts, budget);
    this.snapshot = snapshot;
    this.budget = budget;
    this.shortcuts = shortcuts;
    this.effort = effort;
  }

  /** For the fields that are stored. */
  public ShardReader(Snapshot snapshot, SearchBudget budget, Shortcuts shortcuts, Effort effort) {
    this(
        snapshot,
        budget,
        shortcuts,
        effort,
        (reader, field, segment) -> {
          throw EngineException.unsupported(
              "the runtime field [" + field.path() + "] outside a search");
        });
  }

  /** With no deadline and no breaker. */
  public static ShardReader of(Snapshot snapshot) {
    return new ShardReader(snapshot, SearchBudget.unlimited(), Shortcuts.AUTOMATIC, new Effort());
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public Mapping mapping() {
    return snapshot.mapping();
  }

  public Settings settings() {
    return snapshot.settings();
  }

  public int segmentCount() {
    return snapshot.segments().size();
  }

  public Segment segment(int segment) {
    return snapshot.segments().get(segment);
  }

  public @Nullable Field field(String path) {
    return snapshot.field(path);
  }

  /** The values that aggregations, sorts and scripts see. For text these are the analysed terms. */
  public Column docValues(int segment, Field field) {
    runtime.requireAllValues(segment, field);
    return fieldData(segment, field).column();
  }

  public RuntimeColumns runtime() {
    return runtime;
  }

  /**
   * The same values, with the structures that are built from them. For a runtime field, the caller
   * must ask {@link RuntimeColumns#requireValues} about the documents that it reads.
   */
  public FieldData fieldData(int segment, Field field) {
    return load(segment, field, field.type().derivedValues());
  }

  /** The values that queries see. Text is read as written, so that it needs no fielddata. */
  public FieldData indexed(int segment, Field field) {
    return field.supports(Capability.FULL_TEXT)
        ? load(segment, field, null)
        : fieldData(segment, field);
  }

  /** What is built from a field's values in all segments together. */
  public FieldDataCache.Entry shardEntry(Field field) {
    if (field.isRuntime()) {
      return shardEntries.computeIfAbsent(
          runtime.key(field), key -> snapshot.cache().entry(key, true));
    }
    DerivedValues derived = field.type().derivedValues();
    return shardEntries.computeIfAbsent(
        derived == null ? field.path() : derived.id(),
        id -> snapshot.cache().entry(id, derived != null && derived.adHoc()));
  }

  /**
   * What is built from a field's terms alone. Shards that were gathered from one segment share its
   * terms, and so its entry.
   */
  public FieldDataCache.Entry termsEntry(Field field, Dictionary terms) {
    Segment origin = segmentCount() == 0 ? null : segment(0).origin();
    return origin != null
            && origin != segment(0)
            && origin.column(field.path()).dictionary() == terms
        ? origin.cache().entry(field.path(), false)
        : shardEntry(field);
  }

  /** For a field of terms. The search that builds them is charged their {@link Effort}. */
  public GlobalOrdinals ordinals(Field field) {
    List<Dictionary> terms = new ArrayList<>();
    for (int segment = 0; segment < snapshot.segments().size(); segment++) {
      terms.add(fieldData(segment, field).column().dictionary());
    }
    return shardEntry(field)
        .get(
            ORDINALS,
            budget,
            GlobalOrdinals.bytesNeeded(terms),
            () -> {
              if (terms.size() > 1) {
                effort.add(Effort.Unit.ORDINALS, terms.stream().mapToLong(Dictionary::size).sum());
              }
              return GlobalOrdinals.build(terms);
            });
  }

  private FieldData load(int position, Field field, @Nullable DerivedValues derived) {
    if (field.isRuntime()) {
      RuntimeColumns.Computed computed = runtime.computed(position, field);
      return new FieldData(
          computed.column(), field.encoding(), computed.cached(), budget, shortcuts);
    }
    // Indices of different names may share a segment, and _index differs between them.
    Object id = derived == null ? field.path() : List.of(derived.id(), snapshot.indexName());
    @Nullable FieldData[] bySegment =
        fieldData.computeIfAbsent(id, absent -> new FieldData[snapshot.segments().size()]);
    FieldData data = bySegment[position];
    if (data == null) {
      Segment segment = snapshot.segments().get(position);
      FieldDataCache.Entry cached = segment.cache().entry(id, derived != null && derived.adHoc());
      Column column =
          derived == null
              ? segment.column(field.path())
              : cached.get(
                  COLUMN,
                  budget,
                  (long) Long.BYTES * segment.docCount(),
                  () -> derived.builder().apply(new SegmentSource(segment, snapshot.indexName())));
      data = new FieldData(column, field.encoding(), cached, budget, shortcuts);
      bySegment[position] = data;
    }
    return data;
  }
}
