package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The ways to a list that no shard can cut, each with its request. */
record ExactRequests(AccuracySetting setting, JsonNode body, long terms) {
  private static final int COMPOSITE_PAGE = 10_000;
  private static final Set<String> SOURCE_OPTIONS =
      Set.of("field", "script", "value_type", "precision", "bounds");

  long fullSize() {
    return Math.max(terms, setting.size());
  }

  String fullSizeLabel() {
    return String.format(Locale.ROOT, "size %,d", fullSize());
  }

  ObjectNode fullSizeRequest() {
    ObjectNode whole = setting.set(body, fullSize());
    setting.options(whole).put("size", fullSize());
    return whole;
  }

  /**
   * Empty where a composite cannot take the list's place. The last request is the one that comes
   * back short.
   */
  Optional<Remedy> composite() {
    Outline list = setting.outline();
    if (setting.path().size() > 1
        || !Set.of("terms", "multi_terms", "geotile_grid").contains(list.kind())) {
      return Optional.empty();
    }
    ObjectNode request = Question.without(body, Outline::isPipeline);
    ObjectNode definition = Question.definition(request, setting.path());
    definition.remove(list.kind());
    ArrayNode sources =
        definition.putObject("composite").put("size", COMPOSITE_PAGE).putArray("sources");
    list.sources()
        .forEach(
            source -> {
              ObjectNode own = source.<ObjectNode>deepCopy().retain(SOURCE_OPTIONS);
              sources
                  .addObject()
                  .putObject(source.path("field").asText("key" + sources.size()))
                  .set(
                      list.kind().equals("geotile_grid") ? list.kind() : "terms",
                      source.has("missing") ? own.put("missing_bucket", true) : own);
            });
    ((ObjectNode) Outline.aggregationsOf(request)).retain(list.name());
    long requests = terms / COMPOSITE_PAGE + 1;
    boolean filters =
        Stream.of("include", "exclude", "min_doc_count").anyMatch(list.options()::has);
    String remark =
        String.format(
            Locale.ROOT,
            "exact in %,d request%s of up to %,d; the client %ssorts",
            requests,
            requests == 1 ? "" : "s",
            COMPOSITE_PAGE,
            filters ? "filters and " : "");
    return Optional.of(
        new Remedy(
            Remedy.Kind.COMPOSITE,
            "composite paging",
            null,
            false,
            null,
            remark,
            request.put("size", 0)));
  }
}
