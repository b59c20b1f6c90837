package dev.shardlab.segment;

import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.engine.EngineException;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.mapping.Field;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.memory.SearchBudget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one search's runtime fields. Each is computed for a whole segment and cached
 * there, and then serves as any other.
 *
 * <p>The engines run a script only on the documents that a search reaches, so a filter can keep it
 * from those on which it would fail. So failures are noted, and thrown only once such a document is
 * read.
 */
public final class RuntimeColumns {
  /** How many runtime fields may read each other in a row, as in Elasticsearch. */
  private static final int MAX_CHAIN = 5;

  private static final FieldDataCache.Key<Computed> COMPUTED =
      new FieldDataCache.Key<>(
          computed ->
              computed.column().sizeInBytes()
                  + (computed.failed() == null ? 0 : computed.failed().ramBytesUsed()));

  /**
   * @param failed the documents on which the script fails, or null if there are none
   */
  record Computed(Column column, @Nullable FixedBitSet failed, FieldDataCache.Entry cached) {}

  private final ShardReader reader;
  private final RuntimeValues.Opener scripts;
  private final SearchBudget budget;
  private final Map<String, @Nullable Computed[]> known = new HashMap<>();
  private final List<String> computing = new ArrayList<>();

  RuntimeColumns(ShardReader reader, RuntimeValues.Opener scripts, SearchBudget budget) {
    this.reader = reader;
    this.scripts = scripts;
    this.budget = budget;
  }

  /** For single documents, without the column. */
  public RuntimeValues open(int segment, Field field) {
    return scripts.open(reader, field, segment);
  }

  /** The documents whose values cannot be computed, or null if there are none. Do not modify. */
  public @Nullable FixedBitSet failed(int segment, Field field) {
    return field.isRuntime() ? computed(segment, field).failed() : null;
  }

  /** Throws the script's failure on this document, if it has one. */
  public void requireValues(int segment, Field field, int doc) {
    FixedBitSet failed = failed(segment, field);
    if (failed != null && failed.get(doc)) {
      open(segment, field).emit(doc, new ColumnSink(new ColumnBuilder(), () -> 0));
    }
  }

  /** The same for every live top-level document. */
  void requireAllValues(int segment, Field field) {
    FixedBitSet failed = failed(segment, field);
    FixedBitSet live = reader.snapshot().liveRoots(segment);
    for (int doc = 0; failed != null && doc < failed.length(); doc++) {
      if (failed.get(doc) && (live == null || live.get(doc))) {
        requireValues(segment, field, doc);
      }
    }
  }

  Object key(Field field) {
    return List.of(reader.mapping().runtimeFieldKey(field.path()), reader.snapshot().indexName());
  }

  /**
   * No lock is held while a script runs, since two searches could each wait for the other's field.
   */
  Computed computed(int segment, Field field) {
    @Nullable Computed[] bySegment =
        known.computeIfAbsent(field.path(), absent -> new Computed[reader.segmentCount()]);
    Computed computed = bySegment[segment];
    if (computed == null) {
      FieldDataCache.Entry cached = reader.segment(segment).cache().entry(key(field), true);
      Computed held = cached.peek(COMPUTED);
      Computed made = held != null ? held : computeUnlessCyclic(segment, field, cached);
      computed = cached.get(COMPUTED, budget, 0, () -> IncrementalBuild.inOneStep(() -> made));
      bySegment[segment] = computed;
    }
    return computed;
  }

  private Computed computeUnlessCyclic(int segment, Field field, FieldDataCache.Entry cached) {
    boolean isCyclic = computing.contains(field.path());
    computing.add(field.path());
    try {
      if (isCyclic || computing.size() > MAX_CHAIN) {
        throw EngineException.illegalArgument(
            (isCyclic
                    ? "Cyclic dependency detected while resolving runtime fields: "
                    : "Field requires resolving too many dependent fields: ")
                + String.join(" -> ", computing));
      }
      return compute(segment, field, cached);
    } finally {
      computing.remove(computing.size() - 1);
    }
  }

  private Computed compute(int segment, Field field, FieldDataCache.Entry cached) {
    int docCount = reader.segment(segment).docCount();
    budget.reserve((long) Long.BYTES * docCount);
    RuntimeValues values = open(segment, field);
    ColumnBuilder column = ColumnBuilder.keepingRepeatedTerms();
    FixedBitSet failed = new FixedBitSet(docCount);
    for (int doc = 0; doc < docCount; doc++) {
      int current = doc;
      try {
        values.emit(doc, new ColumnSink(column, () -> current));
      } catch (EngineException failure) {
        failed.set(doc);
      }
      budget.step();
    }
    budget.check(); // A lack of time or memory inside a script must not be cached as its failure.
    return new Computed(column.build(docCount), failed.scanIsEmpty() ? null : failed, cached);
  }
}
