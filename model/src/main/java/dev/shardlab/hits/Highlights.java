package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.column.Column;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldValue;
import dev.shardlab.hits.highlight.FieldHighlighter;
import dev.shardlab.hits.highlight.Highlight;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.ShardReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** {@code highlight}: fragments of a hit's text, read from its source. */
final class Highlights {
  private record Shown(FieldSources sources, FieldHighlighter highlighter) {}

  private final Map<String, Shown> fields = new LinkedHashMap<>();

  private final ShardReader reader;

  Highlights(List<Highlight> wanted, ShardContext context) {
    this.reader = context.reader();
    Mapping mapping = context.reader().mapping();
    for (Highlight options : wanted) {
      for (Map.Entry<String, Field> match : mapping.matching(options.pattern()).entrySet()) {
        Field field = match.getValue();
        if (!field.isMetadata() && field.supports(Capability.ANALYSIS)) {
          FieldHighlighter highlighter = FieldHighlighter.of(field, options, context);
          if (highlighter != null) {
            fields.put(match.getKey(), new Shown(FieldSources.of(field, mapping), highlighter));
          }
        }
      }
    }
  }

  void show(StoredHit stored, ObjectNode hit) {
    fields.forEach(
        (name, shown) -> {
          for (String fragment :
              shown
                  .highlighter()
                  .fragments(values(shown.sources(), stored), stored.segment(), stored.doc())) {
            hit.withObjectProperty("highlight").withArrayProperty(name).add(fragment);
          }
        });
  }

  /** A stored text that the source leaves out is read from its column, which has it as written. */
  private List<String> values(FieldSources sources, StoredHit stored) {
    Field field = sources.field();
    ObjectNode source = stored.source();
    List<JsonNode> written = source == null ? List.of() : sources.values(source, stored.prefix());
    if (written.isEmpty() && field.isStored() && field.supports(Capability.FULL_TEXT)) {
      Column texts = reader.indexed(stored.segment(), field).column();
      return IntStream.range(texts.start(stored.doc()), texts.end(stored.doc()))
          .mapToObj(index -> texts.dictionary().term((int) texts.value(index)).utf8ToString())
          .toList();
    }
    FieldValue standIn = field.type().nullValue();
    return written.stream()
        .map(value -> value.isNull() && standIn != null ? standIn.tree() : value)
        .filter(value -> !value.isNull() && value.asText().length() <= field.type().ignoreAbove())
        .map(value -> field.type().normalize(value.asText()))
        .toList();
  }
}
