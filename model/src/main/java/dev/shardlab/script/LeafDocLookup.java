package dev.shardlab.script;

import dev.shardlab.json.JavaValues;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.ShardReader;
import dev.shardlab.segment.Snapshot;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code doc}: the fields of the document that a script is on. It cannot be listed. */
final class LeafDocLookup extends AbstractMap<String, ScriptDocValues> {
  private final ShardReader reader;
  private final Snapshot snapshot;
  private final boolean missingIsZero;
  private final Map<String, ScriptDocValues> opened = new HashMap<>();
  private @Nullable ScriptResultCache known;
  private boolean resultCacheDisabled;
  private int segment = -1;
  private int doc;
  private int sourceDoc = -1;
  private Map<String, Object> source = Map.of();

  LeafDocLookup(ShardReader reader, boolean missingIsZero) {
    this.reader = reader;
    this.snapshot = reader.snapshot();
    this.missingIsZero = missingIsZero;
  }

  void enter(int next) {
    segment = next;
    sourceDoc = -1;
    opened.values().forEach(values -> values.enter(reader, next));
    known = null;
  }

  void moveTo(int next) {
    doc = next;
  }

  int doc() {
    return doc;
  }

  /** Notes that results depend on more than doc values, and so cannot be cached by them. */
  void disableResultCache() {
    resultCacheDisabled = true;
    known = null;
  }

  /**
   * Null unless the script has read only fields with few values. Reading a new field replaces it.
   */
  @Nullable ScriptResultCache resultCache() {
    if (known == null && !resultCacheDisabled && !mayFail()) {
      known = ScriptResultCache.of(opened.values(), snapshot.segments().get(segment).docCount());
    }
    return known;
  }

  /**
   * Whether it has a runtime field that fails on some documents, which must then be read one by
   * one.
   */
  boolean mayFail() {
    return snapshot.mapping().hasRuntimeFields()
        && opened.values().stream().anyMatch(ScriptDocValues::mayFail);
  }

  Map<String, Object> source() {
    disableResultCache();
    if (sourceDoc != doc) {
      snapshot.mapping().loaded().requireSource();
      Segment current = snapshot.segments().get(segment);
      byte[] bytes = current.source(current.rootOf(doc));
      source = bytes == null ? Map.of() : JavaValues.toMap(Json.parse(bytes));
      sourceDoc = doc;
    }
    return source;
  }

  /** A field that cannot be read is an error only if the script gets as far as reading it. */
  ScriptNode node() {
    return new ScriptNode() {
      @Override
      public Object get() {
        return LeafDocLookup.this;
      }

      @Override
      public @Nullable ScriptNode select(String name) {
        Field field = field(name);
        return field != null && field.hasDocValues()
            ? new FieldNode(open(name), missingIsZero)
            : null;
      }
    };
  }

  @Override
  public boolean containsKey(@Nullable Object name) {
    return name instanceof String path && field(path) != null;
  }

  @Override
  public ScriptDocValues get(@Nullable Object name) {
    return open(String.valueOf(name));
  }

  @Override
  public Set<Entry<String, ScriptDocValues>> entrySet() {
    throw new UnsupportedOperationException("the fields of [doc] cannot be listed");
  }

  private ScriptDocValues open(String name) {
    ScriptDocValues values = opened.get(name);
    if (values == null) {
      Field field = field(name);
      if (field == null) {
        throw new IllegalArgumentException("No field found for [" + name + "] in mapping");
      }
      if (field.type().vectors() == null) {
        field.requireDocValues();
      }
      values = new ScriptDocValues(field, this, snapshot.mapping().engine());
      if (segment >= 0) {
        values.enter(reader, segment);
      }
      opened.put(name, values);
      known = null;
    }
    return values;
  }

  private @Nullable Field field(String name) {
    Field field = snapshot.field(name);
    return field == null || field.isDerived() ? null : field;
  }
}
