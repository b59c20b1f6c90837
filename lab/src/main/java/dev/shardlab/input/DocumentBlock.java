package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.mapping.MetaFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The selected values of some consecutive documents, by path. It is filled, read and cleared by one
 * thread.
 */
final class DocumentBlock {
  private final Predicate<String> takesObjects;
  private final Map<String, RawValues> fields = new HashMap<>();

  /** The documents' own index, id and routing, as strings. */
  final RawValues indices = new RawValues(this, MetaFields.INDEX, false);

  final RawValues ids = new RawValues(this, MetaFields.ID, false);
  final RawValues routings = new RawValues(this, MetaFields.ROUTING, false);
  private final List<RawValues> met = new ArrayList<>();
  private final List<RawValues> withValues = new ArrayList<>();
  private long[] lines = new long[64];
  private long base;
  private int size;

  /**
   * @param takesObjects whether an object at a path is a single value
   */
  DocumentBlock(Predicate<String> takesObjects) {
    this.takesObjects = takesObjects;
  }

  int size() {
    return size;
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
    return values == indices || values == ids || values == routings;
  }

  RawValues field(String path) {
    return fields.computeIfAbsent(
        path, unused -> new RawValues(this, path, takesObjects.test(path)));
  }

  /** For a key at the top of a document or a column of a table, which may be metadata. */
  RawValues topLevel(String key) {
    return switch (key) {
      case MetaFields.INDEX -> indices;
      case MetaFields.ID -> ids;
      case MetaFields.ROUTING -> routings;
      default -> field(key);
    };
  }

  void add(InputDocument document) {
    addText(indices, document.index());
    addText(ids, document.id());
    addText(routings, document.routing());
    document.fields().forEachEntry((key, value) -> add(field(key), value));
    endDocument(document.line());
  }

  void endDocument(long line) {
    if (size == lines.length) {
      lines = Arrays.copyOf(lines, size * 2);
    }
    lines[size++] = line;
  }

  /** Takes back the values that were added since the last document ended. */
  void dropUnfinished() {
    met.forEach(values -> values.dropFrom(size));
  }

  void clear() {
    met.forEach(RawValues::clear);
    met.clear();
    withValues.clear();
    size = 0;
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
      value.forEachEntry((key, child) -> add(field(into.path() + "." + key), child));
    } else {
      into.add(RawValue.of(value));
    }
  }
}
