package dev.shardlab.accuracy;

import dev.shardlab.input.RequestFields;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Mapping;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The engines answer an aggregation of a misspelt field with nothing, which would measure as right.
 * So it is refused here.
 */
final class KnownFields {
  private static final int MOST_LISTED = 30;

  private KnownFields() {}

  /**
   * @param pathsSeen names that the data has, whether they were loaded or not
   */
  static void require(Question question, List<Mapping> mappings, List<String> pathsSeen) {
    for (String field : RequestFields.of(List.of(question.source().node())).aggregated()) {
      if (!mappings.isEmpty()
          && mappings.stream().allMatch(mapping -> mapping.field(field) == null)) {
        Set<String> known = new LinkedHashSet<>(pathsSeen);
        mappings.forEach(mapping -> known.addAll(mapping.fields().keySet()));
        known.removeIf(name -> name.startsWith("_"));
        throw question.source().locate("[" + field + "]").error(explain(field, known));
      }
    }
  }

  private static String explain(String field, Set<String> known) {
    if (known.contains(field)) {
      return "["
          + field
          + "] has no values to aggregate: it is always empty, an object, or left out by the mapping";
    }
    String suggestion =
        known.stream()
            .filter(name -> name.equalsIgnoreCase(field) || field.equals(name + ".keyword"))
            .findFirst()
            .map(name -> " did you mean [" + name + "]?")
            .orElseGet(() -> Options.suggestion(field, known));
    String listed =
        known.stream()
            .limit(MOST_LISTED)
            .collect(
                Collectors.joining(", ", ", only ", known.size() > MOST_LISTED ? " and more" : ""));
    return "the data has no field ["
        + field
        + "]"
        + (!suggestion.isEmpty() ? ":" + suggestion : known.isEmpty() ? "" : listed);
  }
}
