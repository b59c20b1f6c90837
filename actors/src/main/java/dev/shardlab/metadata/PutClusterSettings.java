package dev.shardlab.metadata;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.json.Wildcards;
import dev.shardlab.settings.Settings;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Sets cluster settings. A null resets those whose names match. */
public record PutClusterSettings(JsonNode persistent, JsonNode temporary) implements Change {
  public static PutClusterSettings parse(JsonNode body) {
    PutClusterSettings change =
        Options.read(
            "cluster settings",
            Options.X_CONTENT,
            body,
            options ->
                new PutClusterSettings(part(options, "persistent"), part(options, "transient")));
    if (change.persistent.isEmpty() && change.temporary.isEmpty()) {
      throw EngineException.validation("no settings to update");
    }
    return change;
  }

  private static JsonNode part(Options options, String name) {
    JsonNode part = requireNonNullElse(options.node(name), Json.object());
    if (!part.isObject()) {
      throw options.invalid(name, "an object");
    }
    return part;
  }

  @Override
  public ClusterState apply(ClusterState state, Context context) {
    return state.with(applyTo(state.settings()));
  }

  /** Only the settings that this change sets. */
  public ClusterSettings alone() {
    return applyTo(ClusterSettings.DEFAULTS);
  }

  private ClusterSettings applyTo(ClusterSettings settings) {
    return new ClusterSettings(
        update(settings.persistent(), persistent), update(settings.temporary(), temporary));
  }

  private static Map<String, String> update(Map<String, String> before, JsonNode changes) {
    Map<String, String> after = new TreeMap<>(before);
    changes.forEachEntry((key, value) -> put(key, value, after));
    return Collections.unmodifiableMap(after);
  }

  private static void put(String key, JsonNode value, Map<String, String> settings) {
    if (value.isObject()) {
      value.forEachEntry((inner, innerValue) -> put(key + "." + inner, innerValue, settings));
    } else if (value.isNull()) {
      settings.keySet().removeIf(name -> Wildcards.matches(key, name));
    } else {
      Settings.checkDepth(key);
      settings.put(
          key,
          value.isArray()
              ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))
              : value.asText());
    }
  }
}
