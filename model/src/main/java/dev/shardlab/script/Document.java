package dev.shardlab.script;

import dev.shardlab.engine.ScriptTraits;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.script.runtime.Node;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.ShardReader;
import dev.shardlab.segment.Snapshot;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code doc}: the fields of the document that a script is on. It cannot be listed. */
final class Document extends AbstractMap<String, FieldValues> {
  private final ShardReader reader;
  private final Snapshot snapshot;
  private final boolean missingIsZero;
  private final Map<String, FieldValues> opened = new HashMap<>();
  private @Nullable KnownResults known;
  private boolean readsMoreThanFields;
  private int segment = -1;
  private int doc;
  private int sourceDoc = -1;
  private Map<String, Object> source = Map.of();

  Document(ShardReader reader, boolean missingIsZero) {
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

  /** Notes that a run has read something that the fields do not decide. */
  void readMoreThanFields() {
    readsMoreThanFields = true;
    known = null;
  }

  /**
   * A table for the fields that have been read so far, if that is all and they have few values. It
   * is another one after a run that has read more.
   */
  @Nullable KnownResults knownResults() {
    if (known == null && !readsMoreThanFields) {
      known = KnownResults.of(opened.values(), snapshot.segments().get(segment).docCount());
    }
    return known;
  }

  Map<String, Object> source() {
    readMoreThanFields();
    if (sourceDoc != doc) {
      snapshot.mapping().loaded().requireSource();
      Segment current = snapshot.segments().get(segment);
      byte[] bytes = current.source(current.rootOf(doc));
      source = bytes == null ? Map.of() : Params.toMap(Json.parse(bytes));
      sourceDoc = doc;
    }
    return source;
  }

  /** A field that cannot be read is an error only if the script gets as far as reading it. */
  Node node() {
    return new Node() {
      @Override
      public Object get() {
        return Document.this;
      }

      @Override
      public @Nullable Node select(String name) {
        Field field = snapshot.field(name);
        return field != null && field.hasDocValues()
            ? new FieldNode(open(name), missingIsZero)
            : null;
      }
    };
  }

  @Override
  public boolean containsKey(@Nullable Object name) {
    return name instanceof String path && snapshot.field(path) != null;
  }

  @Override
  public FieldValues get(@Nullable Object name) {
    return open(String.valueOf(name));
  }

  @Override
  public Set<Entry<String, FieldValues>> entrySet() {
    throw new UnsupportedOperationException("the fields of [doc] cannot be listed");
  }

  private FieldValues open(String name) {
    FieldValues values = opened.get(name);
    if (values == null) {
      Field field = snapshot.field(name);
      if (field == null) {
        throw new IllegalArgumentException("No field found for [" + name + "] in mapping");
      }
      field.requireDocValues();
      values =
          new FieldValues(field, this, snapshot.mapping().engine().has(ScriptTraits.JODA_DATES));
      opened.put(name, values);
      known = null;
      if (segment >= 0) {
        values.enter(reader, segment);
      }
    }
    return values;
  }
}
