package dev.shardlab.cause;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.text.Words;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values that a real cluster did not index, as far as its searches show them. */
record IgnoredValueCauses(Indices indices, SearchRequest request) {
  Stream<Supplier<Optional<Cause>>> find(CountingSearch counts) {
    return fields()
        .filter(field -> !isKeyword(field) || listsLongKeywords() || textAbove(field) != null)
        .map(field -> find(field, counts));
  }

  /** The kinds that the request's fields may have, and that only the documents would show. */
  Set<Cause.Kind> outOfSight() {
    Set<Cause.Kind> kinds = EnumSet.noneOf(Cause.Kind.class);
    try {
      if (fields().anyMatch(field -> has(field, "long|integer|short|byte|unsigned_long"))) {
        kinds.add(Cause.Kind.COERCED);
      }
      if (!listsLongKeywords()
          && fields().anyMatch(field -> isKeyword(field) && textAbove(field) == null)) {
        kinds.add(Cause.Kind.IGNORE_ABOVE);
      }
    } catch (EngineException typesAreHidden) {
      kinds.addAll(List.of(Cause.Kind.IGNORE_ABOVE, Cause.Kind.COERCED));
    }
    return kinds;
  }

  private Supplier<Optional<Cause>> find(String field, CountingSearch counts) {
    ObjectNode query = Json.object();
    String text = isKeyword(field) && !listsLongKeywords() ? textAbove(field) : null;
    if (text == null) {
      query.putObject("term").put(MetaFields.IGNORED, field);
    } else {
      query
          .putObject("bool")
          .<ObjectNode>set("filter", PlacedAggregation.having(List.of(text)))
          .set("must_not", PlacedAggregation.having(List.of(field)));
    }
    LongSupplier counted = counts.count(List.of(), query);
    return () -> {
      long documents = counted.getAsLong();
      String sentence =
          Words.count(documents, "matching document")
              + (documents == 1 ? " has" : " have")
              + " a value of "
              + field;
      ObjectNode facts = Json.object().put("field", field).put("documents", documents);
      return Optional.of(
              isKeyword(field)
                  ? new Cause(
                      Cause.Kind.IGNORE_ABOVE,
                      sentence
                          + " that was not indexed: it is longer than ignore_above"
                          + (text == null ? "." : ", or older than the field."),
                      facts)
                  : new Cause(
                      Cause.Kind.IGNORE_MALFORMED,
                      sentence
                          + " that did not fit its type, and was dropped under ignore_malformed.",
                      facts))
          .filter(cause -> documents > 0);
    };
  }

  private Stream<String> fields() {
    return request
        .reads()
        .filter(
            read ->
                !read.isPattern()
                    && read.use() != FieldRead.Use.NESTED
                    && !read.name().startsWith("_"))
        .map(FieldRead::name)
        .distinct();
  }

  private boolean listsLongKeywords() {
    return indices.engine().has(MappingTraits.LISTS_LONG_KEYWORDS_AS_IGNORED);
  }

  private boolean isKeyword(String field) {
    return has(field, "keyword|wildcard");
  }

  /** The text field that this is a multi-field of, or null. */
  private @Nullable String textAbove(String field) {
    String parent = field.substring(0, Math.max(0, field.lastIndexOf('.')));
    return !parent.isEmpty() && has(parent, ".*text") ? parent : null;
  }

  private boolean has(String field, String typePattern) {
    return indices.typesOf(field).values().stream().anyMatch(type -> type.matches(typePattern));
  }
}
