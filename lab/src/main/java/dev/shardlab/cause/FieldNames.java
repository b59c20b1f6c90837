package dev.shardlab.cause;

import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Says that the data lacks a field, and what may have been meant. */
public final class FieldNames {
  private static final int MOST_LISTED = 30;

  private FieldNames() {}

  /** Whether some index has what this read is after. */
  static boolean isKnown(FieldRead read, Indices indices) {
    Collection<String> types = indices.typesOf(read.name()).values();
    return switch (read.use()) {
      case NESTED -> types.contains("nested");
      case EXISTS -> !types.isEmpty();
      default -> types.stream().anyMatch(type -> !type.equals("object") && !type.equals("nested"));
    };
  }

  /** The engines answer an aggregation of a misspelt field with nothing. Here it is refused. */
  public static void requireAggregated(Question question, SearchRequest request, Indices indices) {
    Optional<FieldRead> unknown =
        request
            .reads()
            .filter(
                read ->
                    read.role() == FieldRead.Role.VALUES
                        && !indices.names().isEmpty()
                        && !isKnown(read, indices))
            .findFirst();
    if (unknown.isPresent()) {
      throw question
          .source()
          .locate("[" + unknown.get().name() + "]")
          .error(explainAbsence(unknown.get(), indices));
    }
  }

  /** A sentence without its capital and its full stop. */
  static String explainAbsence(FieldRead read, Indices indices) {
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
