package dev.shardlab.cause;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.RuntimeFields;
import dev.shardlab.question.Question;
import dev.shardlab.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Why the counts of buckets do not add up to the number of documents. */
final class BucketCauses {
  private final Indices indices;
  private final Question question;

  private final List<PlacedAggregation> aggregations;

  BucketCauses(Indices indices, Question question, List<PlacedAggregation> aggregations) {
    this.question = question;
    this.indices = indices;
    this.aggregations = aggregations;
  }

  Stream<Supplier<Optional<Cause>>> inNone(CountingSearch counts) {
    return lists()
        .filter(list -> !list.requiredFields().isEmpty())
        .map(list -> inNone(list, counts));
  }

  Stream<Supplier<Optional<Cause>>> inSeveral(CountingSearch counts) {
    return lists()
        .flatMap(
            list ->
                list.parsed()
                    .reads()
                    .filter(
                        read ->
                            list.outline()
                                .sources()
                                .anyMatch(
                                    source -> source.path("field").asText().equals(read.name())))
                    .filter(
                        read -> read.use() != FieldRead.Use.WORDS && !read.name().startsWith("_"))
                    .map(FieldRead::name)
                    .distinct()
                    .map(field -> inSeveral(list, field, counts)));
  }

  /** The weights that {@code _doc_count} gives reach buckets, but neither hits nor metrics. */
  Stream<Supplier<Optional<Cause>>> weights(CountingSearch counts) {
    LongSupplier all = counts.countAll(List.of());
    return Stream.of(
        () -> {
          long weighed = all.getAsLong();
          return weighed <= counts.matched()
              ? Optional.empty()
              : Optional.of(
                  new Cause(
                      Cause.Kind.DOC_COUNT,
                      "Buckets count %s for %s, by their _doc_count. Hits and metrics take each document once."
                          .formatted(
                              Words.number((double) weighed),
                              Words.count(counts.matched(), "document")),
                      Json.object().put("doc_count", weighed).put("documents", counts.matched())));
        });
  }

  /**
   * Refuses derived fields of a real cluster, where {@code exists} finds no document that has one.
   */
  private Stream<PlacedAggregation> lists() {
    if (!indices.recordsLostValues()
        && indices.engine().has(MappingTraits.DERIVED_FIELDS)
        && aggregations.stream()
            .flatMap(each -> each.requiredFields().stream())
            .anyMatch(this::isDerived)) {
      throw EngineException.unsupported("counting the documents that have a derived field");
    }
    return aggregations.stream().filter(PlacedAggregation::groupsByValue);
  }

  private boolean isDerived(String field) {
    return question.source().node().path(RuntimeFields.DERIVED).has(field)
        || indices.typesOf(field).containsValue(RuntimeFields.DERIVED);
  }

  private Supplier<Optional<Cause>> inNone(PlacedAggregation list, CountingSearch counts) {
    List<String> fields = list.requiredFields();
    LongSupplier all = counts.countAll(list.scope());
    LongSupplier complete = counts.count(list.scope(), PlacedAggregation.having(fields));
    List<LongSupplier> having =
        fields.stream()
            .map(field -> counts.count(list.scope(), PlacedAggregation.having(List.of(field))))
            .toList();
    return () -> {
      long lacking = all.getAsLong() - complete.getAsLong();
      if (lacking == 0) {
        return Optional.empty();
      }
      ObjectNode facts =
          Json.object()
              .put("aggregation", list.name())
              .put("documents", lacking)
              .put("of", all.getAsLong());
      List<String> reasons = new ArrayList<>();
      for (int index = 0; index < fields.size(); index++) {
        long without = all.getAsLong() - having.get(index).getAsLong();
        if (without > 0) {
          facts.withObjectProperty("lacking").put(fields.get(index), without);
          reasons.add(
              Words.number((double) without)
                  + (without == 1 ? " lacks " : " lack ")
                  + fields.get(index));
        }
      }
      return Optional.of(
          new Cause(
              Cause.Kind.NO_BUCKET,
              "%s of %s %s in no bucket of %s: %s.%s"
                  .formatted(
                      Words.number((double) lacking),
                      Words.count(all.getAsLong(), "document"),
                      lacking == 1 ? "is" : "are",
                      list.name(),
                      Words.list(reasons),
                      nestedHint(list)),
              facts));
    };
  }

  private String nestedHint(PlacedAggregation list) {
    for (String field : list.requiredFields()) {
      for (int dot = field.lastIndexOf('.'); dot > 0; dot = field.lastIndexOf('.', dot - 1)) {
        String path = field.substring(0, dot);
        if (indices.typesOf(path).containsValue("nested")
            && list.scope().stream().noneMatch(outer -> outer.has("nested"))) {
          return " Only a nested aggregation reaches into " + path + ".";
        }
      }
    }
    return "";
  }

  /** Counting the documents takes a script, so the values are counted first. */
  private Supplier<Optional<Cause>> inSeveral(
      PlacedAggregation list, String field, CountingSearch counts) {
    LongSupplier having = counts.count(list.scope(), PlacedAggregation.having(List.of(field)));
    Supplier<JsonNode> values = counts.askOfField(list.scope(), "value_count", field);
    LongSupplier weighed = counts.countAll(List.of());
    return () -> {
      boolean isWeighted = weighed.getAsLong() > counts.matched();
      if (!isWeighted && values.get().path("value").asLong() <= having.getAsLong()) {
        return Optional.empty();
      }
      ObjectNode query = Json.object();
      ObjectNode script = query.putObject("script").putObject("script");
      script
          .put("source", "doc.containsKey(params.field) && doc[params.field].size() > 1")
          .putObject("params")
          .put("field", field);
      long several = counts.count(list.scope(), query).getAsLong();
      return Optional.of(
              new Cause(
                  Cause.Kind.SEVERAL_BUCKETS,
                  "%s of %s %s several values of %s, and can be in several buckets of %s."
                      .formatted(
                          Words.number((double) several),
                          Words.count(having.getAsLong(), "document"),
                          several == 1 ? "has" : "have",
                          field,
                          list.name()),
                  Json.object()
                      .put("aggregation", list.name())
                      .put("field", field)
                      .put("documents", several)
                      .put("of", having.getAsLong())))
          .filter(cause -> several > 0);
    };
  }
}
