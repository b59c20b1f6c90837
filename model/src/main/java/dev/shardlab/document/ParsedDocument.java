package dev.shardlab.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.mapping.ObjectProperty;
import dev.shardlab.settings.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** One document's values, not yet in any column. Its parser fills it anew for each document. */
public final class ParsedDocument {
  private final Mapping mapping;
  private final int nestedLimit;
  private final Row top = new Row(null, null);

  /** In the order in which they ended, so that children come before their parents. */
  private final List<Row> nested = new ArrayList<>();

  private final SortedSet<String> ignored = new TreeSet<>();
  private String id = "";
  boolean isRouted;
  private @Nullable JsonNode mappingUpdate;

  ParsedDocument(Mapping mapping) {
    this.mapping = mapping;
    this.nestedLimit = mapping.settings().integer(Setting.NESTED_OBJECTS_LIMIT);
  }

  /** The fields that the mapping must gain before this can be written; null if there are none. */
  public @Nullable JsonNode mappingUpdate() {
    return mappingUpdate;
  }

  /** The fields that had a value which was ignored. */
  public SortedSet<String> ignored() {
    return ignored;
  }

  public int nestedCount() {
    return nested.size();
  }

  /** Adds the nested documents from {@code firstDoc} on, and then the top-level one. */
  public void writeTo(Map<String, ColumnBuilder> columns, int firstDoc) {
    for (int i = 0; i < nested.size(); i++) {
      Row row = nested.get(i);
      row.writeTo(columns, firstDoc + i);
      columns
          .computeIfAbsent(MetaFields.NESTED_PATH, path -> new ColumnBuilder())
          .add(firstDoc + i, new BytesRef(Objects.requireNonNull(row.nestedPath())));
    }
    top.writeTo(columns, firstDoc + nested.size());
  }

  String id() {
    return id;
  }

  Row start(String documentId) {
    id = documentId;
    top.clear();
    nested.clear();
    ignored.clear();
    return top;
  }

  void finish(@Nullable JsonNode update) {
    mappingUpdate = update;
  }

  /** The row that takes an object's values. */
  Row enter(ObjectProperty object, Row outer) {
    return object.isNested() ? new Row(outer, object.path()) : outer;
  }

  void leave(ObjectProperty object, Row row) {
    if (!object.isNested()) {
      return;
    }
    if (nested.size() >= nestedLimit) {
      throw new ParsingFailure(
          "The number of nested documents has exceeded the allowed limit of [%d]. This limit can be set by changing the [%s] index level setting."
              .formatted(nestedLimit, Setting.NESTED_OBJECTS_LIMIT.key()));
    }
    nested.add(row);
    if (object.includeInParent()) {
      Objects.requireNonNull(row.parent()).addAll(row);
    }
    if (object.includeInRoot() && !reachesTopThroughParents(object)) {
      top.addAll(row);
    }
  }

  void ignore(Field field) {
    ignored.add(field.path());
    top.add(new Row.ColumnName(MetaFields.IGNORED, false), new BytesRef(field.path()));
  }

  void ignoreLong(Field field) {
    if (mapping.engine().has(MappingTraits.LISTS_LONG_KEYWORDS_AS_IGNORED)) {
      ignore(field);
    }
  }

  /** Of the metadata fields, a document may set only {@code _doc_count}. */
  void addMetadata(String name, JsonParser json) throws IOException {
    if (!name.equals(MetaFields.DOC_COUNT)) {
      throw new ParsingFailure(
          "Field [%s] is a metadata field and cannot be added inside a document. Use the index API request parameters."
              .formatted(name));
    }
    if (json.currentToken().isScalarValue() && !json.currentToken().isNumeric()) {
      throw new ParsingFailure(
          "failed to parse field [" + name + "]", EngineException.parsing("expected a number"));
    }
    if (json.currentToken() != JsonToken.VALUE_NUMBER_INT || json.getIntValue() <= 0) {
      throw new ParsingFailure("Field [" + name + "] must be a positive integer.");
    }
    top.add(new Row.ColumnName(name, false), json.getIntValue());
  }

  private boolean reachesTopThroughParents(ObjectProperty object) {
    String parentPath = mapping.nestedParent(object.path());
    ObjectProperty parent = parentPath == null ? null : mapping.object(parentPath);
    return object.includeInParent()
        && (parent == null || parent.includeInRoot() || reachesTopThroughParents(parent));
  }
}
