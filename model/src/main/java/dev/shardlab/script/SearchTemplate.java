package dev.shardlab.script;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.JavaValues;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mustache.MustacheTemplate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The body of a search template request.
 *
 * @param flags {@code explain} and {@code profile}, where they are set
 */
public record SearchTemplate(String source, JsonNode params, ObjectNode flags) {
  /** {@code idInPath} is null unless the URL names a stored template. */
  public static SearchTemplate parse(
      JsonNode body, @Nullable String idInPath, StoredScripts stored) {
    return Options.read(
        "search_template",
        Options.X_CONTENT,
        body,
        options -> {
          String inBody = options.string("id");
          String id = idInPath == null ? inBody : idInPath;
          JsonNode inline = options.has("inline") ? options.node("inline") : options.node("source");
          JsonNode params = options.has("params") ? options.required("params") : Json.object();
          if (!params.isObject()) {
            throw options.invalid("params", "an object");
          }
          ObjectNode flags = Json.object();
          Stream.of("explain", "profile")
              .filter(name -> options.flag(name, false))
              .forEach(name -> flags.put(name, true));
          if (id != null) {
            return new SearchTemplate(sourceOf(id, stored), params, flags);
          }
          if (inline == null) {
            throw EngineException.validation(
                "template is missing;2: template's script type is missing");
          }
          return new SearchTemplate(StoredScripts.text(inline), params, flags);
        });
  }

  private static String sourceOf(String id, StoredScripts stored) {
    Script script = stored.require(id);
    if (!script.lang().equals(MustacheTemplate.LANG)) {
      throw EngineException.illegalArgument(
          "the stored script ["
              + id
              + "] is in ["
              + script.lang()
              + "], and a search template must be in [mustache]");
    }
    return script.source();
  }

  public JsonNode render() {
    JsonNode rendered =
        Json.parse(new MustacheTemplate(source).render(List.of(JavaValues.toMap(params))));
    return rendered.isMissingNode() ? Json.object() : rendered;
  }

  /** The body of the search. */
  public JsonNode search() {
    JsonNode rendered = render();
    return rendered instanceof ObjectNode object ? object.setAll(flags) : rendered;
  }
}
