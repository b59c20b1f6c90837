package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.mapping.MetaFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * The selected values of some consecutive documents, by path. It is filled, read and cleared by one
 * thread. As in a segment, a nested object is a document too, and is numbered when it ends.
 */
final class DocumentBlock {
  private final Predicate<String> takesObjects;
  private final Set<String> nestedPaths;
  private final Map<String, RawValues> fields = new HashMap<>();

  /** The documents' own index, id and routing, as strings. */
  final RawValues indices = new RawValues(this, MetaFields.INDEX, false);

  final RawValues ids = new RawValues(this, MetaFields.ID, false);
  final RawValues routings = new RawValues(this, MetaFields.ROUTING, false);

  /** The path of each nested document. */
  final RawValues nested = new RawValues(this, MetaFields.NESTED_PATH, false);

  private final List<RawValues> met = new ArrayList<>();
  private final List<RawValues> withValues = new ArrayList<>();
  private long[] lines = new long[64];
  private long base;
  private int size;

  /** The size when the last top-level document ended. */
  private int finished;

  private int roots;
  private boolean hadDottedNested;

  /**
   * @param takesObjects whether an object at a path is a single value
   */
  DocumentBlock(Predicate<String> takesObjects, Set<String> nestedPaths) {
    this.nestedPaths = nestedPaths;
    this.takesObjects = takesObjects;
  }

  int size() {
    return size;
  }

  /** How many top-level documents there are. */
  int roots() {
    return roots;
  }

  /** Whether a name with dots led into a nested field, which each engine takes in its own way. */
  boolean hadDottedNested() {
    return hadDottedNested;
  }

  /** Of a document, as {@link DataFiles} counts. */
  long position(int doc) {
    return base + lines[doc];
  }

  /** Says what the documents' lines are counted from. */
  void place(long position) {
    base = position;
  }

  /** Every path at which there was anything, even an empty array or object. */
  List<RawValues> met() {
    return met;
  }

  /** The paths that have more than nulls, in the order of their first such values. */
  List<RawValues> withValues() {
    return withValues;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isMetadata(RawValues values) {
    return values == indices || values == ids || values == routings || values == nested;
  }

  /** For a key of an object, which is the document itself if there is no parent. */
  RawValues field(@Nullable RawValues parent, String key) {
    String path = parent == null ? key : parent.path() + "." + key;
    hadDottedNested |= key.contains(".") && FieldSelection.covers(nestedPaths, path);
    return fields.computeIfAbsent(
        path, unused -> new RawValues(this, path, takesObjects.test(path)));
  }

  /** For a key at the top of a document or a column of a table, which may be metadata. */
  RawValues topLevel(String key) {
    return switch (key) {
      case MetaFields.INDEX -> indices;
      case MetaFields.ID -> ids;
      case MetaFields.ROUTING -> routings;
      default -> field(null, key);
    };
  }

  void add(InputDocument document) {
    addText(indices, document.index());
    addText(ids, document.id());
    addText(routings, document.routing());
    document.fields().forEachEntry((key, value) -> add(field(null, key), value));
    endDocument(document.line());
  }

  void endObject(RawValues at) {
    if (nestedPaths.contains(at.path())) {
      nested.add(at.rawPath());
      size++;
    }
  }

  void endDocument(long line) {
    size++;
    lines = ArrayUtil.grow(lines, size);
    while (finished < size) {
      lines[finished++] = line;
    }
    roots++;
  }

  /** Takes back the values that were added since the last document ended. */
  void dropUnfinished() {
    size = finished;
    met.forEach(values -> values.dropFrom(size));
  }

  void clear() {
    met.forEach(RawValues::clear);
    met.clear();
    withValues.clear();
    size = 0;
    finished = 0;
    roots = 0;
  }

  private static void addText(RawValues into, @Nullable String text) {
    if (text != null) {
      into.add(RawValue.of(TextNode.valueOf(text)));
    }
  }

  private void add(RawValues into, JsonNode value) {
    if (value.isArray()) {
      into.meetArray();
      value.forEach(element -> add(into, element));
    } else if (value.isObject() && !into.takesObjects()) {
      into.meetObject();
      value.forEachEntry((key, child) -> add(field(into, key), child));
      endObject(into);
    } else {
      into.add(RawValue.of(value));
    }
  }
}
