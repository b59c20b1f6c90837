package dev.shardlab.json;

import java.util.List;

/** Patterns for the names of fields, indices and settings, in which {@code *} is any text. */
public final class Wildcards {
  private Wildcards() {}

  public static boolean matches(String pattern, String name) {
    int star = pattern.indexOf('*');
    if (star < 0) {
      return pattern.equals(name);
    }
    if (!name.regionMatches(0, pattern, 0, star)) {
      return false;
    }
    int matched = star;
    for (int next; (next = pattern.indexOf('*', star + 1)) >= 0; star = next) {
      int found = name.indexOf(pattern.substring(star + 1, next), matched);
      if (found < 0) {
        return false;
      }
      matched = found + next - star - 1;
    }
    String suffix = pattern.substring(star + 1);
    return name.length() - suffix.length() >= matched && name.endsWith(suffix);
  }

  /** Whether a pattern matches the path, or an object above it. */
  public static boolean anyCovers(List<String> patterns, String path) {
    return patterns.stream()
        .anyMatch(pattern -> matches(pattern, path) || matches(pattern + ".*", path));
  }

  /** Whether a pattern could match something inside the object at this path. */
  public static boolean mayMatchBelow(List<String> patterns, String path) {
    for (String pattern : patterns) {
      int star = pattern.indexOf('*');
      if (pattern.startsWith(path + ".")
          || (star >= 0 && path.startsWith(pattern.substring(0, star)))) {
        return true;
      }
    }
    return false;
  }
}
