package dev.shardlab.mapping;

import dev.shardlab.engine.MappingTraits;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.Set;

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

  /** The path of a nested document. Top-level documents have no value. */
  public static final String NESTED_PATH = "_nested_path";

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
          "_data_stream_timestamp");

  private MetaFields() {}

  /** Whether the name is reserved, so that no mapping may define it. */
  public static boolean isMetadata(String path) {
    return NAMES.contains(path);
  }

  static List<Field> of(IndexContext index) {
    return List.of(
        field(ID, "keyword", index.engine().has(MappingTraits.ID_FIELDDATA), index),
        field(INDEX, "keyword", true, index),
        field(ROUTING, "keyword", false, index),
        field(IGNORED, "keyword", index.engine().has(MappingTraits.IGNORED_DOC_VALUES), index),
        field(SEQ_NO, "long", true, index),
        field(VERSION, "long", true, index),
        field(DOC_COUNT, "integer", false, index));
  }

  private static Field field(String name, String type, boolean docValues, IndexContext index) {
    return new Field(
        name, name, null, Json.object().put("type", type).put("doc_values", docValues), index);
  }
}
