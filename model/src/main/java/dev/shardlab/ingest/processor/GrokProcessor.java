package dev.shardlab.ingest.processor;

import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code grok}. The patterns are alternatives of one expression, so the match that starts first
 * wins.
 */
final class GrokProcessor {
  private GrokProcessor() {}

  static IngestProcessor parse(ProcessorOptions options) {
    SourceField field = SourceField.parse(options, "process it.");
    List<String> patterns = options.strings("patterns");
    if (patterns.isEmpty()) {
      throw options.invalid("patterns", "List of patterns must not be empty");
    }
    boolean traces = options.flag("trace_match", false);
    if (options.engineHas(IngestTraits.ELASTIC_OPTIONS)) {
      options.unsupported("ecs_compatibility", "disabled");
    } else {
      options.unsupported("capture_all_matches", "false");
    }
    Map<String, String> definitions = new HashMap<>();
    if (options.node("pattern_definitions") != null) {
      options
          .object("pattern_definitions")
          .forEachEntry((name, value) -> definitions.put(name, value.asText()));
    }
    Grok grok;
    try {
      grok = Grok.of(patterns, definitions);
    } catch (IllegalArgumentException e) {
      throw options.invalid(
          "patterns", "Invalid regex pattern found in: " + patterns + ". " + e.getMessage());
    }
    return field.reading(
        String.class,
        (document, text) -> {
          Grok.Result result =
              document
                  .budget()
                  .matching(text, grok::match)
                  .orElseThrow(
                      () ->
                          EngineException.illegalArgument(
                              "Provided Grok expressions do not match field value: ["
                                  + text
                                  + "]"));
          result.captures().forEach(document::set);
          if (traces) {
            document.set("_ingest._grok_match_index", String.valueOf(result.pattern()));
          }
        });
  }
}
