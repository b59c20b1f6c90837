package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.mapping.Field;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows the values of the source as a field's type understands them. */
record SourceValue(Field field, FieldType.Fetcher fetcher) {
  /** Leaves out the values that the field did not index. */
  List<JsonNode> show(List<JsonNode> values) {
    return field.type().valuesToFetch(values).stream()
        .flatMap(value -> Stream.ofNullable(indexed(value)))
        .toList();
  }

  /** The values that {@link #show} leaves out as too long or malformed. */
  List<JsonNode> ignored(List<JsonNode> values) {
    return values.stream().filter(value -> !value.isNull() && indexed(value) == null).toList();
  }

  private @Nullable JsonNode indexed(JsonNode written) {
    FieldValue value = written.isNull() ? field.type().nullValue() : FieldValue.of(written);
    try {
      return value == null ? null : fetcher.fetch(value);
    } catch (EngineException malformed) {
      return null;
    }
  }
}
