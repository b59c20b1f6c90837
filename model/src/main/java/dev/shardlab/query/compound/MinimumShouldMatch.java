package dev.shardlab.query.compound;

import org.jspecify.annotations.Nullable;

/**
 * The forms of {@code minimum_should_match}: 2, -1, 75%, -25%, and conditions like {@code 3<90%}.
 */
public final class MinimumShouldMatch {
  private MinimumShouldMatch() {}

  /** How many of this many optional clauses must match. */
  public static int of(@Nullable String rule, int optional) {
    if (rule == null) {
      return 0;
    }
    int needed = optional;
    for (String part :
        rule.strip().replaceAll("\\s+", " ").replaceAll(" ?< ?", "<").split(" ", -1)) {
      int less = part.indexOf('<');
      if (less >= 0 && optional <= Integer.parseInt(part.substring(0, less))) {
        break;
      }
      needed = amount(part.substring(less + 1), optional);
    }
    return Math.max(0, needed);
  }

  private static int amount(String text, int optional) {
    float amount =
        text.endsWith("%")
            ? optional * Integer.parseInt(text.substring(0, text.length() - 1)) * 0.01f
            : Integer.parseInt(text);
    return (int) amount + (amount < 0 ? optional : 0);
  }
}
