package dev.shardlab.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.engine.EngineException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The rules for naming indices and aliases, and the errors about them. */
public final class IndexNames {
  private static final List<String> FORBIDDEN =
      List.of(" ", "\"", "*", "\\", "<", "|", ",", ">", "/", "?");
  private static final int MAX_BYTES = 255;

  private IndexNames() {}

  public static EngineException notFound(String name) {
    return notFound(name, "");
  }

  public static EngineException notFound(String name, String explanation) {
    return about(
            name,
            new EngineException(
                404, "index_not_found_exception", "no such index [" + name + "]" + explanation))
        .with("resource.type", "index_or_alias")
        .with("resource.id", name);
  }

  public static EngineException invalidIndex(String name, String problem) {
    return about(
        name,
        EngineException.badRequest(
            "invalid_index_name_exception", "Invalid index name [" + name + "], " + problem));
  }

  static EngineException invalidAlias(String name, String problem) {
    return EngineException.badRequest(
        "invalid_alias_name_exception", "Invalid alias name [" + name + "]: " + problem);
  }

  static void checkIndex(String name) {
    String problem =
        name.equals(name.toLowerCase(Locale.ROOT)) ? problem(name) : "must be lowercase";
    if (problem != null) {
      throw invalidIndex(name, problem);
    }
  }

  static void checkAlias(String name) {
    String problem = problem(name);
    if (problem != null) {
      throw invalidAlias(name, problem);
    }
  }

  private static @Nullable String problem(String name) {
    if (name.isEmpty() || name.equals(".") || name.equals("..")) {
      return "must not be empty, '.' or '..'";
    }
    if (FORBIDDEN.stream().anyMatch(name::contains)) {
      return "must not contain the following characters " + FORBIDDEN;
    }
    if (name.contains("#") || name.contains(":")) {
      return "must not contain '" + (name.contains("#") ? '#' : ':') + "'";
    }
    if ("_-+".indexOf(name.charAt(0)) >= 0) {
      return "must not start with '_', '-', or '+'";
    }
    int bytes = name.getBytes(UTF_8).length;
    return bytes > MAX_BYTES ? "index name is too long, (" + bytes + " > " + MAX_BYTES + ")" : null;
  }

  private static EngineException about(String name, EngineException error) {
    return error.with("index_uuid", "_na_").with("index", name);
  }
}
