package dev.shardlab.dashboard.kibana;

import dev.shardlab.dashboard.ExportValue;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One object of an export, or a panel that its dashboard holds by value.
 *
 * @param references by name
 */
record SavedObject(
    String type, String id, ExportValue attributes, Map<String, Reference> references) {
  record Reference(String type, String id) {}

  /** Reads an object of any of the export forms, or a document of the {@code .kibana} index. */
  static @Nullable SavedObject of(ExportValue value) {
    ExportValue source = value.at("_source");
    String type = value.at("type").or(source.at("type")).or(value.at("_type")).text();
    ExportValue attributes = value.at("attributes").or(source.at(type)).or(source);
    if (type.isEmpty() || !attributes.json().isObject()) {
      return null;
    }
    String id = value.at("id").or(value.at("_id")).text();
    return new SavedObject(
        type,
        id.startsWith(type + ":") ? id.substring(type.length() + 1) : id,
        attributes,
        referencesIn(value.at("references").or(source.at("references"))));
  }

  static Map<String, Reference> referencesIn(ExportValue list) {
    Map<String, Reference> references = new LinkedHashMap<>();
    list.list()
        .forEach(
            each ->
                references.put(
                    each.at("name").text(),
                    new Reference(each.at("type").text(), each.at("id").text())));
    return references;
  }

  /**
   * The id that the reference of this name has, or else the one that older exports write in place.
   */
  String idOf(ExportValue referenceName, ExportValue inPlace) {
    Reference reference = references.get(referenceName.text());
    return reference != null ? reference.id() : inPlace.at("id").or(inPlace).text();
  }

  String title() {
    return attributes.at("title").text();
  }

  ExportValue searchSource() {
    return attributes.at("kibanaSavedObjectMeta", "searchSourceJSON");
  }
}
