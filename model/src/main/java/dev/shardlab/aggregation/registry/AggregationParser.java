package dev.shardlab.aggregation.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.AggregationStep;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Aggregations.Named;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Pipeline;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.query.ParseContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a tree of {@code aggs}, and checks where its pipelines are placed. */
public final class AggregationParser {
  private static final Pattern NAME = Pattern.compile("[^\\[\\]>]+");
  private static final Set<String> NOT_TYPES = Set.of("aggs", "aggregations", "meta");

  /** Each has arrays for a block of documents, and each bucket a result of each. */
  private static final int MAX_AGGREGATIONS = 5_000;

  private final ParseContext context;
  private int defined;

  private AggregationParser(ParseContext context) {
    this.context = context;
  }

  public static Aggregations parse(JsonNode aggs, ParseContext context) {
    Aggregations top = new AggregationParser(context).level(aggs, List.of());
    validatePipelines(null, top);
    return top;
  }

  private Aggregations level(JsonNode aggs, List<Definition.Parent> parents) {
    requireObject(aggs, "[aggs]");
    List<Named<Aggregation<?>>> aggregations = new ArrayList<>();
    Map<String, Named<Pipeline>> pipelines = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : aggs.properties()) {
      Definition definition = define(entry.getKey(), entry.getValue(), parents);
      JsonNode meta = entry.getValue().get("meta");
      AggregationStep step = AggregationTypes.named(definition.type()).parser().apply(definition);
      if (step instanceof Aggregation<?> aggregation) {
        requireChildrenTaken(definition, aggregation.children());
        validatePipelines(aggregation, aggregation.children());
        aggregations.add(new Named<>(definition.name(), definition.type(), aggregation, meta));
      } else {
        requireChildrenTaken(definition, Aggregations.NONE);
        pipelines.put(
            definition.name(),
            new Named<>(definition.name(), definition.type(), (Pipeline) step, meta));
      }
    }
    return new Aggregations(List.copyOf(aggregations), inRunningOrder(pipelines));
  }

  private Definition define(String name, JsonNode definition, List<Definition.Parent> parents) {
    if (++defined > MAX_AGGREGATIONS) {
      throw EngineException.illegalArgument(
          "a request may have at most [" + MAX_AGGREGATIONS + "] aggregations");
    }
    if (!NAME.matcher(name).matches()) {
      throw EngineException.parsing(
          "Invalid aggregation name [%s]. Aggregation names can contain any character except '[', ']', and '>'"
              .formatted(name));
    }
    requireObject(definition, "The aggregation [" + name + "]");
    definition.forEachEntry(
        (key, value) -> requireObject(value, "[" + key + "] in [" + name + "]"));
    List<String> types =
        definition
            .propertyStream()
            .map(Map.Entry::getKey)
            .filter(key -> !NOT_TYPES.contains(key))
            .toList();
    if (types.size() != 1) {
      throw EngineException.parsing(
          types.isEmpty()
              ? "Missing definition for aggregation [" + name + "]"
              : "Found two aggregation type definitions in ["
                  + name
                  + "]: ["
                  + types.get(0)
                  + "] and ["
                  + types.get(1)
                  + "]");
    }
    if (definition.has("aggs") && definition.has("aggregations")) {
      throw EngineException.parsing("Found two sub aggregation definitions under [" + name + "]");
    }
    String type =
        AggregationTypes.named(types.get(0)).name(); // A typo here would confuse the children.
    JsonNode aggs =
        definition.has("aggs") ? definition.get("aggs") : definition.get("aggregations");
    Definition alone =
        new Definition(name, type, definition.get(type), Aggregations.NONE, parents, context);
    if (aggs == null) {
      return alone;
    }
    try {
      Aggregations children =
          level(
              aggs,
              Stream.concat(parents.stream(), Stream.of(new Definition.Parent(type, alone.body())))
                  .toList());
      return new Definition(name, type, alone.body(), children, parents, context);
    } catch (EngineException ofChild) {
      throw definition.fieldNames().next().equals(type) ? firstFault(alone, ofChild) : ofChild;
    }
  }

  /** The engines read a request in order, and so meet a parent's own fault before its child's. */
  private static EngineException firstFault(Definition parent, EngineException ofChild) {
    try {
      var unused = AggregationTypes.named(parent.type()).parser().apply(parent);
      return ofChild;
    } catch (EngineException own) {
      // Some faults come only from the lack of the children.
      return own.isInQueryPhase() || parent.type().equals("random_sampler") ? ofChild : own;
    }
  }

  private static void requireObject(JsonNode node, String what) {
    if (!node.isObject()) {
      throw EngineException.parsing(what + " must be an object");
    }
  }

  private static void requireChildrenTaken(Definition definition, Aggregations taken) {
    if (taken.isEmpty() && !definition.children().isEmpty()) {
      throw EngineException.illegalArgument(
          "Aggregator [%s] of type [%s] cannot accept sub-aggregations"
              .formatted(definition.name(), definition.type()));
    }
  }

  private static void validatePipelines(@Nullable Aggregation<?> parent, Aggregations level) {
    level.pipelines().forEach(pipeline -> pipeline.step().validate(pipeline.name(), parent, level));
  }

  /** Each pipeline after those that it reads, and otherwise in the order of the request. */
  private static List<Named<Pipeline>> inRunningOrder(Map<String, Named<Pipeline>> pipelines) {
    Map<String, Named<Pipeline>> placed = new LinkedHashMap<>();
    for (Named<Pipeline> pipeline : pipelines.values()) {
      place(pipeline, pipelines, placed, 0);
    }
    return List.copyOf(placed.values());
  }

  private static void place(
      Named<Pipeline> pipeline,
      Map<String, Named<Pipeline>> all,
      Map<String, Named<Pipeline>> placed,
      int depth) {
    if (placed.containsKey(pipeline.name())) {
      return;
    }
    if (depth > Math.min(all.size(), Json.MAX_DEPTH)) {
      throw EngineException.validation(
          "Cyclical dependency found with pipeline aggregator [" + pipeline.name() + "]");
    }
    for (String path : pipeline.step().bucketsPaths()) {
      Named<Pipeline> read =
          all.containsKey(path) ? all.get(path) : all.get(path.split("[>.\\[]", -1)[0]);
      if (read != null) {
        place(read, all, placed, depth + 1);
      }
    }
    placed.put(pipeline.name(), pipeline);
  }
}
