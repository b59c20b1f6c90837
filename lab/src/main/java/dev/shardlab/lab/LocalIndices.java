package dev.shardlab.lab;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cause.FieldNames;
import dev.shardlab.cause.Indices;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Indices in this JVM or its cluster, real or imagined, and the two ways to search them.
 *
 * @param asEngine answers as the engine would
 * @param anyLayout answers what does not depend on the layout, in the cheapest way
 * @param inOneShard searches all the documents as one shard; null unless that is cheap
 * @param loads what filled the lab
 */
record LocalIndices(
    Engine engine,
    Map<String, Mapping> mappings,
    Function<JsonNode, SearchRequest> parser,
    Function<SearchRequest, SearchResponse> asEngine,
    Function<SearchRequest, SearchResponse> anyLayout,
    @Nullable Function<SearchRequest, SearchResponse> inOneShard,
    Collection<Load> loads)
    implements Indices {

  @Override
  public List<String> names() {
    return List.copyOf(mappings.keySet());
  }

  @Override
  public Map<String, String> typesOf(String path) {
    Map<String, String> types = new LinkedHashMap<>();
    mappings.forEach(
        (index, mapping) -> {
          Field field = mapping.field(path);
          if (field != null) {
            types.put(index, field.typeName());
          } else if (mapping.object(path) != null) {
            types.put(index, mapping.isNested(path) ? "nested" : "object");
          }
        });
    return types;
  }

  @Override
  public Collection<String> fieldNames() {
    return Stream.concat(
            loads.stream().flatMap(load -> load.pathsSeen().stream()),
            mappings.values().stream()
                .distinct()
                .flatMap(
                    mapping ->
                        Stream.concat(
                            mapping.fields().keySet().stream(), mapping.nestedPaths().stream())))
        .toList();
  }

  @Override
  public @Nullable ZoneId zone() {
    return loads.stream().map(Load::zone).filter(Objects::nonNull).findFirst().orElse(null);
  }

  @Override
  public JsonNode search(ObjectNode body) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = Json.FACTORY.createGenerator(bytes)) {
      anyLayout
          .apply(parser.apply(body).asExact())
          .write(json, new SearchResponse.Style(engine, false, false), null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Json.parse(bytes.toByteArray());
  }

  void requireFieldsOf(Question question) {
    FieldNames.requireAggregated(question, parser.apply(question.body()), this);
  }

  @Override
  public boolean recordsLostValues() {
    return true;
  }
}
