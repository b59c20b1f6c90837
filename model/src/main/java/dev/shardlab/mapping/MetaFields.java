package dev.shardlab.mapping;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.IndexContext;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.types.FieldTypes;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The fields that every index has. Those kept as columns go by these names in a segment. */
public final class MetaFields {
  public static final String ID = "_id";
  public static final String INDEX = "_index";
  public static final String ROUTING = "_routing";
  public static final String SEQ_NO = "_seq_no";
  public static final String PRIMARY_TERM = "_primary_term";
  public static final String VERSION = "_version";
  public static final String DOC_COUNT = "_doc_count";
  public static final String IGNORED = "_ignored";
  public static final String SOURCE = "_source";
  public static final String DATA_STREAM_TIMESTAMP = "_data_stream_timestamp";

  /** The path of a nested document. Top-level documents have no value. */
  public static final String NESTED_PATH = "_nested_path";

  private static final String TYPE = "_type";

  private static final Set<String> NAMES =
      Set.of(
          ID,
          INDEX,
          ROUTING,
          SEQ_NO,
          PRIMARY_TERM,
          VERSION,
          DOC_COUNT,
          IGNORED,
          SOURCE,
          NESTED_PATH,
          "_field_names",
          DATA_STREAM_TIMESTAMP);

  private MetaFields() {}

  /** Whether the name is reserved, so that no mapping may define it. */
  public static boolean isMetadata(String path, Engine engine) {
    return NAMES.contains(path) || (path.equals(TYPE) && engine.has(MappingTraits.TYPE_FIELD));
  }

  /**
   * @param before the properties of an earlier mapping of the same context, or none
   */
  static List<Property> of(IndexContext index, Map<String, Property> before) {
    Engine engine = index.engine();
    Map<String, JsonNode> definitions = new TreeMap<>();
    definitions.put(ID, definition("keyword", true, engine.has(MappingTraits.ID_FIELDDATA)));
    definitions.put(INDEX, definition("keyword", true, true));
    definitions.put(ROUTING, definition("keyword", true, false));
    definitions.put(
        IGNORED, definition("keyword", true, engine.has(MappingTraits.IGNORED_DOC_VALUES)));
    definitions.put(SOURCE, definition("keyword", false, false));
    definitions.put(SEQ_NO, definition("long", true, true));
    definitions.put(VERSION, definition("long", false, true));
    definitions.put(DOC_COUNT, definition("integer", false, false));
    if (engine.has(MappingTraits.TYPE_FIELD)) {
      definitions.put(TYPE, definition("constant_keyword", true, true).put("value", "_doc"));
    }
    return definitions.entrySet().stream()
        .map(
            field ->
                requireNonNullElseGet(
                    before.get(field.getKey()),
                    () -> field(new Parameters(field.getKey(), field.getValue(), index))))
        .toList();
  }

  private static Field field(Parameters parameters) {
    return new Field(parameters, FieldTypes.metadata(parameters), parameters.path(), null);
  }

  private static ObjectNode definition(String type, boolean indexed, boolean docValues) {
    ObjectNode json = Json.object().put("type", type).put("use_similarity", true);
    return json.put("index", indexed).put("doc_values", docValues);
  }
}
