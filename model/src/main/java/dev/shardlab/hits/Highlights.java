package dev.shardlab.hits;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.hits.highlight.FieldHighlighter;
import dev.shardlab.hits.highlight.Highlight;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.query.ShardContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code highlight}: fragments of a hit's text, read from its source. */
final class Highlights {
  private record Shown(Origins origins, FieldHighlighter highlighter) {}

  private final Map<String, Shown> fields = new LinkedHashMap<>();

  Highlights(List<Highlight> wanted, ShardContext context) {
    Mapping mapping = context.reader().mapping();
    for (Highlight options : wanted) {
      mapping
          .matching(options.pattern())
          .forEach(
              (name, field) -> {
                if (FieldHighlighter.suits(field)) {
                  fields.put(
                      name,
                      new Shown(
                          Origins.of(field, mapping),
                          new FieldHighlighter(field, options, context)));
                }
              });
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
              shown.origins().values(source, stored.prefix()).stream()
                  .filter(value -> !value.isNull())
                  .map(value -> shown.origins().field().type().normalize(value.asText()))
                  .toList();
          for (String fragment : shown.highlighter().fragments(values)) {
            hit.withObjectProperty("highlight").withArrayProperty(name).add(fragment);
          }
        });
  }
}
