package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.mapping.MetaFields;

/** One entry of {@code hits.hits}, as the response shows it. Do not modify the tree. */
public record Hit(ObjectNode json) {
  public String index() {
    return json.path(MetaFields.INDEX).asText();
  }

  public String id() {
    return json.path(MetaFields.ID).asText();
  }

  public boolean isNested() {
    return json.has("_nested");
  }

  public Hit withoutId() {
    return new Hit(json.deepCopy().without(MetaFields.ID));
  }

  /** A missing node if the request or the mapping leaves it out. */
  public JsonNode source() {
    return json.path(MetaFields.SOURCE);
  }
}
