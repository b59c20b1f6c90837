package dev.shardlab.rest;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The URL parameters of a route: those that it takes, and those that only the engines take. */
final class RouteParameters {
  private static final Set<String> COMMON =
      Set.of("pretty", "human", "error_trace", "filter_path", "format");

  private final Set<String> accepted = new TreeSet<>();

  /** Each with the value that asks for nothing, or else with the empty string. */
  private final Map<String, String> lacking = new HashMap<>();

  /** Takes names in groups, separated by spaces. */
  RouteParameters(String... groups) {
    accepted.addAll(split(groups));
    accepted.remove("");
  }

  /**
   * Names parameters that are refused as unsupported. One written as {@code rewrite=false} is
   * accepted with that value, since clients spell out defaults.
   */
  void lacks(String... groups) {
    for (String entry : split(groups)) {
      String[] nameAndDefault = entry.split("=", 2);
      lacking.put(nameAndDefault[0], nameAndDefault.length == 2 ? nameAndDefault[1] : "");
    }
  }

  void check(String path, Map<String, String> given) {
    List<String> unknown = new ArrayList<>();
    given.forEach(
        (name, value) -> {
          if (accepted.contains(name) || COMMON.contains(name)) {
            return;
          }
          String harmless = lacking.get(name);
          if (harmless == null) {
            String hint = Options.suggestion(name, accepted);
            unknown.add("[" + name + "]" + (hint.isEmpty() ? "" : " ->" + hint));
          } else if (harmless.isEmpty() || !harmless.equals(value)) {
            throw EngineException.unsupported("the parameter [" + name + "] of [" + path + "]");
          }
        });
    if (!unknown.isEmpty()) {
      String noun = unknown.size() == 1 ? "parameter: " : "parameters: ";
      throw EngineException.illegalArgument(
          "request [" + path + "] contains unrecognized " + noun + String.join(", ", unknown));
    }
  }

  private static List<String> split(String... groups) {
    return List.of(String.join(" ", groups).split(" ", -1));
  }
}
