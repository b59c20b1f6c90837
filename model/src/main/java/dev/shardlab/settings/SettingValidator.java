package dev.shardlab.settings;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.json.Options;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Which settings a request may give, and when. */
final class SettingValidator {
  private static final Map<String, Setting> KNOWN =
      Arrays.stream(Setting.values()).collect(toMap(Setting::key, setting -> setting));

  private static final List<String> PRIVATE = List.of("uuid", "provided_name", "version.created");

  /** Each would change answers in a way that Shardlab does not model, unless it has this value. */
  private static final Map<String, String> UNSUPPORTED =
      Map.ofEntries(Map.entry("mode", "standard"), Map.entry("queries.cache.everything", "false"));

  /** Fixed settings that leave the documents as they are, and so may change on a closed index. */
  private static final Set<String> READ_BY_SEARCHES =
      Set.of(Setting.LENIENT_QUERY_STRINGS.key(), Setting.ALLOW_UNMAPPED_FIELDS.key());

  private SettingValidator() {}

  static Settings checkNew(Settings settings, Engine engine) {
    settings.values().forEach((key, value) -> check(key, value, engine));
    return settings;
  }

  static Settings checkUpdate(Settings settings, Engine engine) {
    List<String> fixed =
        checkNew(settings, engine).values().keySet().stream()
            .filter(key -> !isDynamic(key))
            .toList();
    if (!fixed.isEmpty()) {
      throw EngineException.illegalArgument(
          "Can't update non dynamic settings [" + fixed + "] for open indices");
    }
    return settings;
  }

  /**
   * Text is analysed at its first search, so a change to how it is indexed would reach documents
   * that the engines leave as they were. Such a change is refused.
   */
  static Settings checkClosedUpdate(
      Settings change, Settings old, JsonNode mappings, Engine engine) {
    Set<String> inUse = namesUsedForIndexing(old, mappings);
    checkNew(change, engine)
        .values()
        .forEach(
            (key, value) -> {
              if (isDynamic(key)
                  || READ_BY_SEARCHES.contains(key)
                  || value.equals(old.values().get(key))
                  || IgnoredSettings.isFixed(key.substring(Settings.PREFIX.length()))) {
                return;
              }
              String[] path = key.split("\\.", -1); // index.analysis.KIND.NAME.OPTION
              if (!key.startsWith(Settings.ANALYSIS)
                  || path.length < 5
                  || inUse.contains(path[3])) {
                throw EngineException.unsupported(
                    "changing the setting [" + key + "] of a closed index");
              }
            });
    return change;
  }

  /**
   * The analyzers and normalizers that fields may be indexed with, and the names of their parts.
   */
  private static Set<String> namesUsedForIndexing(Settings settings, JsonNode mappings) {
    Set<String> names = new HashSet<>(List.of("default", "standard"));
    names.addAll(mappings.findValuesAsText("analyzer"));
    names.addAll(mappings.findValuesAsText("normalizer"));
    int known = 0;
    while (known < names.size()) {
      known = names.size();
      settings
          .values()
          .forEach(
              (key, value) -> {
                String[] path = key.split("\\.", -1);
                if (key.startsWith(Settings.ANALYSIS)
                    && path.length >= 5
                    && names.contains(path[3])) {
                  names.addAll(Settings.strings(value));
                }
              });
    }
    return names;
  }

  static boolean isDynamic(String key) {
    Setting setting = KNOWN.get(key);
    String name = key.substring(Settings.PREFIX.length());
    return setting != null ? setting.isDynamic() : IgnoredSettings.isDynamic(name);
  }

  private static void check(String key, JsonNode value, Engine engine) {
    Setting setting = KNOWN.get(key);
    String name = key.substring(Settings.PREFIX.length());
    if (setting != null) {
      if (value.isArray() && !setting.isList()) {
        throw EngineException.illegalArgument("setting [" + key + "] takes one value, not a list");
      }
      setting.check(value.isNull() ? List.of() : Settings.strings(value));
    } else if (key.startsWith(Similarities.PREFIX)) {
      if (!value.isNull()) {
        Similarities.check(key, value.asText());
      }
    } else if (UNSUPPORTED.containsKey(name)) {
      if (!value.isNull() && !value.asText().equals(UNSUPPORTED.get(name))) {
        throw EngineException.unsupported("the setting [" + key + "]");
      }
    } else if (PRIVATE.contains(name)) {
      throw EngineException.illegalArgument(
          "private index setting [" + key + "] can not be set explicitly");
    } else if (!name.startsWith("analysis.")
        && !IgnoredSettings.isDynamic(name)
        && !IgnoredSettings.isFixed(name)) {
      throw EngineException.badRequest(
          engine.has(MappingTraits.SETTINGS_ERRORS)
              ? "settings_exception"
              : "illegal_argument_exception",
          "unknown setting [" + key + "]" + Options.suggestion(key, new TreeSet<>(KNOWN.keySet())));
    }
  }
}
