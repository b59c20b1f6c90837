package dev.shardlab.script;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.JavaValues;
import dev.shardlab.script.runtime.Constant;
import dev.shardlab.script.runtime.ScriptNode;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code params} of a script over documents. They cannot change, so each is a constant. */
final class Params implements ScriptNode {
  private final Map<String, Object> values;
  private final ScriptNode source;

  /** The node {@code source} gives {@code params._source}. */
  Params(JsonNode params, ScriptNode source) {
    this.values = Collections.unmodifiableMap(JavaValues.toMap(params));
    this.source = source;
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
