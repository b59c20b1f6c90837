package dev.shardlab.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.JavaValues;
import dev.shardlab.mustache.MustacheTemplate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value of a processor's options, in whose strings Mustache tags stand for fields of the
 * document.
 */
public interface TemplatedValue {
  @Nullable Object of(IngestDocument document);

  default String text(IngestDocument document) {
    return String.valueOf(of(document));
  }

  static TemplatedValue parse(JsonNode json) {
    if (json.isObject()) {
      Map<TemplatedValue, TemplatedValue> entries = new LinkedHashMap<>();
      json.forEachEntry((key, value) -> entries.put(parse(key), parse(value)));
      return document -> {
        Map<String, @Nullable Object> map = new HashMap<>();
        entries.forEach((key, value) -> map.put(key.text(document), value.of(document)));
        return map;
      };
    }
    if (json.isArray()) {
      List<TemplatedValue> elements = json.valueStream().map(TemplatedValue::parse).toList();
      return document -> elements.stream().map(element -> element.of(document)).toList();
    }
    return json.isTextual() ? parse(json.asText()) : document -> JavaValues.of(json);
  }

  static TemplatedValue parse(String text) {
    if (!text.contains("{{")) {
      return document -> text;
    }
    MustacheTemplate template = new MustacheTemplate(text);
    return document -> {
      String rendered =
          template.render(
              List.of(
                  document.fields(),
                  Map.of("_source", document.fields(), "_ingest", document.ingest())));
      document.budget().grow(rendered.length());
      return rendered;
    };
  }
}
