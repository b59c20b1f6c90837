package dev.shardlab.cause;

import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Says that the data lacks a field, and what may have been meant. */
public final class FieldNames {
  private static final int MOST_LISTED = 30;

  private FieldNames() {}

  /** Whether some index has what this read is after. */
  public static boolean isKnown(FieldRead read, Indices indices) {
    Collection<String> types = indices.typesOf(read.name()).values();
    return switch (read.use()) {
      case NESTED -> types.contains("nested");
      case EXISTS -> !types.isEmpty();
      default -> types.stream().anyMatch(type -> !type.equals("object") && !type.equals("nested"));
    };
  }

  /** A sentence without its capital and its full stop. */
  public static String explainAbsence(FieldRead read, Indices indices) {
    String name = read.name();
    boolean isPath = read.use() == FieldRead.Use.NESTED;
    Set<String> known = new LinkedHashSet<>(indices.fieldNames());
    known.removeIf(other -> other.startsWith("_"));
    if (known.contains(name) || !indices.typesOf(name).isEmpty()) {
      return "["
          + name
          + "] "
          + (isPath
              ? "is not nested in the mapping"
              : "has no values: it is always empty, an object, or left out by the mapping");
    }
    String suggestion =
        known.stream()
            .filter(other -> other.equalsIgnoreCase(name) || name.equals(other + ".keyword"))
            .findFirst()
            .map(other -> " did you mean [" + other + "]?")
            .orElseGet(() -> Options.suggestion(name, known));
    String listed =
        known.stream()
            .limit(MOST_LISTED)
            .collect(
                Collectors.joining(", ", ", only ", known.size() > MOST_LISTED ? " and more" : ""));
    return "the data has no "
        + (isPath ? "nested path [" : "field [")
        + name
        + "]"
        + (!suggestion.isEmpty() ? ":" + suggestion : known.isEmpty() ? "" : listed);
  }
}
