package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/**
 * One document, and the line of its file on which it starts.
 *
 * @param index the one that a dump says it came from
 */
public record InputDocument(
    @Nullable String index,
    @Nullable String id,
    @Nullable String routing,
    ObjectNode fields,
    long line) {
  /** Moves the metadata that exports put among the fields out of them. */
  static InputDocument of(ObjectNode fields, long line) {
    return new InputDocument(
        text(fields.remove("_index")),
        text(fields.remove("_id")),
        text(fields.remove("_routing")),
        fields,
        line);
  }

  static @Nullable String text(@Nullable JsonNode value) {
    if (value == null || value.isNull()) {
      return null;
    }
    return value.isContainerNode() ? value.toString() : value.asText();
  }
}
