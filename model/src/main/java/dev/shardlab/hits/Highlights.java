package dev.shardlab.hits;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.field.Capability;
import dev.shardlab.hits.highlight.FieldHighlighter;
import dev.shardlab.hits.highlight.Highlight;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.query.ShardContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code highlight}: fragments of a hit's text, read from its source. */
final class Highlights {
  private record Shown(FieldSources sources, FieldHighlighter highlighter) {}

  private final Map<String, Shown> fields = new LinkedHashMap<>();

  Highlights(List<Highlight> wanted, ShardContext context) {
    Mapping mapping = context.reader().mapping();
    for (Highlight options : wanted) {
      for (Map.Entry<String, Field> match : mapping.matching(options.pattern()).entrySet()) {
        Field field = match.getValue();
        if (!field.isMetadata() && field.supports(Capability.ANALYSIS)) {
          FieldHighlighter highlighter = new FieldHighlighter(field, options, context);
          fields.put(match.getKey(), new Shown(FieldSources.of(field, mapping), highlighter));
        }
      }
    }
  }

  void show(StoredHit stored, ObjectNode hit) {
    ObjectNode source = fields.isEmpty() ? null : stored.source();
    if (source == null) {
      return;
    }
    fields.forEach(
        (name, shown) -> {
          List<String> values =
              shown.sources().values(source, stored.prefix()).stream()
                  .filter(value -> !value.isNull())
                  .map(value -> shown.sources().field().type().normalize(value.asText()))
                  .toList();
          for (String fragment : shown.highlighter().fragments(values)) {
            hit.withObjectProperty("highlight").withArrayProperty(name).add(fragment);
          }
        });
  }
}
