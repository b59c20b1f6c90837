package dev.shardlab.script;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.script.runtime.Constant;
import dev.shardlab.script.runtime.ScriptNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code params} of a script over documents. They cannot change, so each is a constant. */
final class Params implements ScriptNode {
  private final Map<String, Object> values;
  private final ScriptNode source;

  /** The node {@code source} gives {@code params._source}. */
  Params(JsonNode params, ScriptNode source) {
    this.values = Collections.unmodifiableMap(toMap(params));
    this.source = source;
  }

  /** JSON as a script sees it: hash maps, whose order the engines show, and lists. */
  static Map<String, Object> toMap(JsonNode object) {
    Map<String, Object> map = new HashMap<>();
    object.forEachEntry((key, value) -> map.put(key, toValue(value)));
    return map;
  }

  private static @Nullable Object toValue(JsonNode json) {
    return switch (json.getNodeType()) {
      case OBJECT -> toMap(json);
      case ARRAY -> new ArrayList<>(json.valueStream().map(Params::toValue).toList());
      case NUMBER -> json.isIntegralNumber() ? json.numberValue() : (Object) json.doubleValue();
      case BOOLEAN -> json.booleanValue();
      default -> json.textValue();
    };
  }

  @Override
  public Object get() {
    return values;
  }

  @Override
  public @Nullable ScriptNode select(String key) {
    if (key.equals("_source")) {
      return source;
    }
    return values.containsKey(key) ? Constant.of(values.get(key)) : null;
  }
}
