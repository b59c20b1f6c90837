package dev.shardlab.hits.suggest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.List;

/**
 * A word or the whole of a suggestion's text, and what is suggested for it.
 *
 * @param cutoff the score that an option must exceed
 */
public record SuggestEntry(
    String text, int offset, int length, double cutoff, List<SuggestOption> options) {
  static final double NO_CUTOFF = Double.NEGATIVE_INFINITY;

  SuggestEntry withoutOptions() {
    return new SuggestEntry(text, offset, length, NO_CUTOFF, List.of());
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object().put("text", text).put("offset", offset).put("length", length);
    ArrayNode list = json.putArray("options");
    options.forEach(option -> list.addObject().put("text", option.text()).setAll(option.details()));
    return json;
  }
}
