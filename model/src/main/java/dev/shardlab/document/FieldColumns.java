package dev.shardlab.document;

import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.ValueSink;
import dev.shardlab.mapping.Mapping;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes one field's columns from a list of values, each of which is parsed once however many
 * documents have it. It serves fields whose values do not depend on the rest of their document.
 */
public final class FieldColumns {
  private final FieldTarget target;
  private final ParsedDocument document;
  private final FieldWriter writer;

  /** Those of the field, its multi-fields and its lost values, with a document for each value. */
  private final Map<String, ColumnBuilder> columns = new HashMap<>();

  private int values;

  private FieldColumns(FieldTarget target, Mapping mapping) {
    this.target = target;
    this.document = new ParsedDocument(mapping);
    this.writer = new FieldWriter(document, mapping.engine());
  }

  /**
   * Null if the path is no mapped field, or only {@link DocumentParser} can fill it.
   *
   * @param hadArrays whether any of the values stood in an array
   */
  public static @Nullable FieldColumns of(Mapping mapping, String path, boolean hadArrays) {
    return find(mapping, path) instanceof FieldTarget field
            && field.field().copyTo().isEmpty()
            && !(hadArrays && field.takesArrays())
            && !field.takesOneValue()
            && field.multiFields().stream().noneMatch(FieldTarget::takesOneValue)
        ? new FieldColumns(field, mapping)
        : null;
  }

  /** Whether the mapping has an object at this path that indexes each of its fields once. */
  public static boolean isPlainObject(Mapping mapping, String path) {
    return isPlainObject(find(mapping, path));
  }

  /** Adds the next value to the list. False if a document with it would be refused. */
  public boolean add(FieldValue value) {
    try {
      writer.write(target, value, document.start(""));
    } catch (ParsingFailure | EngineException | ValueSink.Rejected refused) {
      return false;
    }
    int known = columns.size();
    document.writeTo(columns, values++);
    if (columns.size() > known) {
      columns.values().forEach(ColumnBuilder::expectFewRepeats);
    }
    return true;
  }

  /**
   * The columns by path, where document {@code docs[i]} has the value numbered {@code numbers[i]}.
   *
   * @param docs ascending; null if each document has one value
   */
  public Map<String, Column> build(int[] numbers, int @Nullable [] docs, int docCount) {
    Map<String, Column> built = new HashMap<>();
    columns.forEach(
        (path, column) -> built.put(path, column.buildFrom(values, numbers, docs, docCount)));
    return built;
  }

  private static @Nullable PropertyTarget find(Mapping mapping, String path) {
    PropertyTarget found = new ObjectTarget(mapping.root(), null, mapping);
    try {
      for (String name : path.split("\\.", -1)) {
        found =
            found instanceof ObjectTarget object && isPlainObject(object)
                ? object.child(name)
                : null;
      }
    } catch (ParsingFailure alias) {
      return null;
    }
    return found;
  }

  private static boolean isPlainObject(@Nullable PropertyTarget target) {
    return target instanceof ObjectTarget object
        && object.property().enabled()
        && !object.property().includeInParent()
        && !object.property().includeInRoot();
  }
}
