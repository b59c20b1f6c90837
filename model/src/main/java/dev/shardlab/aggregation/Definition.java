package dev.shardlab.aggregation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.Trait;
import dev.shardlab.query.ParseContext;
import java.util.List;
import java.util.Set;

/**
 * One aggregation of a request, as its parser is given it.
 *
 * @param body the object under {@code type}
 * @param parents the aggregations around it, outermost first
 */
public record Definition(
    String name,
    String type,
    JsonNode body,
    Aggregations children,
    List<Parent> parents,
    ParseContext context) {
  private static final Set<String> SINGLE_BUCKET =
      Set.of("filter", "global", "missing", "nested", "reverse_nested", "children", "parent");

  /** An aggregation around another. It is parsed after its children, so its body is unchecked. */
  public record Parent(String type, JsonNode body) {}

  public Engine engine() {
    return context.engine();
  }

  public List<String> parentTypes() {
    return parents.stream().map(Parent::type).toList();
  }

  /** The path of the documents that it is given, which is empty for top-level ones. */
  public String nestedPath() {
    return parents.stream()
        .filter(parent -> parent.type().equals("nested") || parent.type().equals("reverse_nested"))
        .reduce((outer, inner) -> inner)
        .map(parent -> parent.body().path("path").asText())
        .orElse("");
  }

  /** Whether every aggregation around it has a single bucket. */
  public boolean hasOneOwner() {
    return SINGLE_BUCKET.containsAll(parentTypes());
  }

  /** Refuses this type, as an engine does that lacks it. */
  public void requireEngineWith(Trait trait, String whoHasIt) {
    if (!engine().has(trait)) {
      throw EngineException.parsing(
          "Unknown aggregation type [%s]: only %s has it".formatted(type, whoHasIt));
    }
  }

  /** The probability of the {@code random_sampler} around it, or 1 if there is none. */
  public double samplingProbability() {
    return !parents.isEmpty() && parents.get(0).type().equals("random_sampler")
        ? parents.get(0).body().path("probability").asDouble(1)
        : 1;
  }

  /** A sample cannot tell which buckets reach a count, so the engines refuse to ask it. */
  public void refuseMinDocCountIfSampled(long minDocCount) {
    if (minDocCount > 1 && samplingProbability() < 1) {
      throw EngineException.badRequest(
          "status_exception",
          "aggregation [%s] is within a sampling context; min_doc_count, provided [%d], cannot be greater than 1"
              .formatted(name, minDocCount));
    }
  }
}
