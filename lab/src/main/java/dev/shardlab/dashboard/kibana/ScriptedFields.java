package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.json.Json;

/** Queries on a scripted field, which has no index to search. */
public final class ScriptedFields {
  private ScriptedFields() {}

  /**
   * @param script with {@code source} and {@code lang}
   * @param operator such as {@code ==}
   */
  public static ObjectNode compare(JsonNode script, String operator, JsonNode value) {
    String source = script.path("source").asText();
    String language = script.path("lang").asText("painless");
    // A lambda lets the field's script have statements, and a return of its own.
    String comparison =
        language.equals("painless")
            ? "boolean holds(Supplier field, def value) { return field.get() %s value; } holds(() -> { %s\n}, params.value)"
                .formatted(operator, source)
            : "(%s) %s value".formatted(source, operator);
    ObjectNode options =
        Json.object()
            .put("source", comparison)
            .put("lang", language)
            .set("params", Dsl.of("value", value));
    return Dsl.of("script", Dsl.of("script", options));
  }
}
