package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.IndexContext;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.types.FieldTypes;
import java.util.Locale;

/**
 * A field whose values are computed at search time: a runtime field of Elasticsearch, or a derived
 * field of OpenSearch.
 *
 * @param script missing if the values are those under its name in {@code _source}
 * @param continuesOnError whether a document on which the script fails just lacks further values
 */
public record RuntimeField(
    String name, Emits emits, JsonNode script, boolean continuesOnError, boolean isDerived) {
  /** What its script may emit. Each stands for the field type of that name. */
  public enum Emits {
    BOOLEAN,
    DATE,
    DOUBLE,
    FLOAT,
    GEO_POINT,
    IP,
    KEYWORD,
    LONG,
    TEXT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The definition must have passed {@link RuntimeFields#merge}. */
  static Field field(String name, JsonNode definition, IndexContext index) {
    RuntimeField runtime =
        new RuntimeField(
            name,
            Emits.valueOf(definition.path("type").asText().toUpperCase(Locale.ROOT)),
            definition.path("script"),
            definition.path("on_script_error").asText().equals("continue"),
            index.engine().has(MappingTraits.DERIVED_FIELDS));
    ObjectNode mapped =
        definition.<ObjectNode>deepCopy().retain("type", "format", "locale", "meta");
    if (runtime.emits == Emits.TEXT) {
      mapped.put("similarity", "boolean");
    }
    Parameters parameters = new Parameters(name, mapped, index);
    return new Field(parameters, FieldTypes.create(parameters), name, null, runtime);
  }
}
