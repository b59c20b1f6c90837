package dev.shardlab.cause;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fields that no index has, that only some have, or that the indices disagree about. */
final class MappingCauses {
  private final Indices indices;

  /** One for each field, in its most demanding role. */
  private final Collection<FieldRead> reads;

  MappingCauses(Indices indices, SearchRequest request) {
    this.indices = indices;
    this.reads =
        request
            .reads()
            .filter(read -> !read.isPattern() && read.use() != FieldRead.Use.SHOWN)
            .collect(
                Collectors.toMap(
                    FieldRead::name,
                    read -> read,
                    BinaryOperator.minBy(Comparator.comparing(FieldRead::role)),
                    LinkedHashMap::new))
            .values();
  }

  Stream<Supplier<Optional<Cause>>> unknownFields() {
    return reads.stream()
        .filter(read -> !FieldNames.isKnown(read, indices))
        .map(
            read ->
                new Cause(
                    Cause.Kind.UNKNOWN_FIELD,
                    Words.sentence(FieldNames.explainAbsence(read, indices)),
                    Json.object()
                        .put("field", read.name())
                        .put("filters", read.role() == FieldRead.Role.FILTER)))
        .map(cause -> () -> Optional.of(cause));
  }

  Stream<Supplier<Optional<Cause>>> differences(CountingSearch counts) {
    List<Supplier<Optional<Cause>>> causes = new ArrayList<>();
    for (FieldRead read : reads) {
      Map<String, String> types = indices.typesOf(read.name());
      List<String> without =
          indices.names().stream().filter(index -> !types.containsKey(index)).toList();
      if (!types.isEmpty() && !without.isEmpty()) {
        causes.add(unmapped(read, without, counts));
      }
      if (Set.copyOf(types.values()).size() > 1) {
        causes.add(() -> Optional.of(mixed(read.name(), types)));
      }
      if (read.role() == FieldRead.Role.VALUES
          && types.containsValue("constant_keyword")
          && indices.engine().has(TermsTraits.CONSTANT_KEYWORD_IS_INDEX_NAME)) {
        causes.add(() -> Optional.of(constantKeyword(read.name())));
      }
    }
    return causes.stream();
  }

  /** A filter hides the documents that lack its field, so all of the index is counted then. */
  private Supplier<Optional<Cause>> unmapped(
      FieldRead read, List<String> without, CountingSearch counts) {
    boolean filters = read.role() == FieldRead.Role.FILTER;
    List<JsonNode> scope =
        filters ? List.of(Json.object().set("global", Json.object())) : List.of();
    ObjectNode inThose = Json.object();
    without.forEach(inThose.putObject("terms").putArray(MetaFields.INDEX)::add);
    LongSupplier all = counts.countAll(scope);
    LongSupplier counted = counts.count(scope, inThose);
    return () -> {
      long there = counted.getAsLong();
      if (there == 0) {
        return Optional.empty();
      }
      ObjectNode facts = Json.object().put("field", read.name());
      without.forEach(facts.putArray("indices")::add);
      return Optional.of(
          new Cause(
              Cause.Kind.UNMAPPED_IN_SOME_INDICES,
              "%s %s no field %s, and so no value of it in %s of %s."
                  .formatted(
                      Words.some(without),
                      without.size() == 1 ? "has" : "have",
                      read.name(),
                      Words.number((double) there),
                      Words.count(all.getAsLong(), filters ? "document" : "matching document")),
              facts.put("documents", there).put("of", all.getAsLong())));
    };
  }

  private static Cause constantKeyword(String field) {
    return new Cause(
        Cause.Kind.CONSTANT_KEYWORD,
        "%s is a constant_keyword, for which OpenSearch aggregates the name of the index. Map it as a keyword."
            .formatted(field),
        Json.object().put("field", field));
  }

  private static Cause mixed(String field, Map<String, String> types) {
    Map<String, List<String>> byType = new LinkedHashMap<>();
    types.forEach(
        (index, type) -> byType.computeIfAbsent(type, unused -> new ArrayList<>()).add(index));
    ObjectNode facts = Json.object().put("field", field);
    facts.set("types", Json.mapper().valueToTree(byType));
    return new Cause(
        Cause.Kind.MIXED_TYPES,
        "%s is %s, so one value can count as two."
            .formatted(
                field,
                Words.list(
                    byType.entrySet().stream()
                        .map(type -> type.getKey() + " in " + Words.some(type.getValue()))
                        .toList())),
        facts);
  }
}
