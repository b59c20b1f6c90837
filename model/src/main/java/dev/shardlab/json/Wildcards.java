package dev.shardlab.json;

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
}
