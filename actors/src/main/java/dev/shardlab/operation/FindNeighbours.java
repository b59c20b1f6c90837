package dev.shardlab.operation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.hits.Hit;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.knn.KnnSection;
import dev.shardlab.query.registry.Queries;
import dev.shardlab.search.SearchRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs the {@code knn} sections of a search, and gives its body with queries in their place. */
record FindNeighbours(SearchScope scope, JsonNode body, Map<String, String> parameters)
    implements Operation<JsonNode> {
  private static final int DEFAULT_SIZE = 10;

  @Override
  public CompletableFuture<JsonNode> run(Session session) {
    ObjectNode rewritten = body.deepCopy();
    int size = SearchRequest.withParameters(body, parameters).path("size").asInt(DEFAULT_SIZE);
    List<KnnSection> sections =
        KnnSection.takeFrom(rewritten, size, field -> nestedPath(session, field));
    if (!sections.isEmpty() && rewritten.has("query")) {
      // Its errors would be renamed once it stands inside a bool.
      Queries.parse(rewritten.get("query"), session.parseContext());
    }
    return Futures.forEach(sections, section -> find(session, section))
        .thenApply(
            queries -> {
              KnnSection.addTo(rewritten, queries);
              return rewritten;
            });
  }

  private CompletableFuture<JsonNode> find(Session session, KnnSection section) {
    SearchRequest first;
    try {
      first = SearchRequest.parse(section.firstSearch(), Map.of(), session.parseContext());
    } catch (EngineException e) {
      // The engines rename the errors of the query's options, and of the section's only its
      // filter's.
      throw e.getCause() instanceof EngineException plain
              && plain.isPlain()
              && !section.query().has("filter")
          ? plain
          : e;
    }
    return new Search(scope, first)
        .run(session)
        .thenApply(
            found -> {
              // A shard that fails here would succeed in the second search, and its documents would
              // be missed in silence.
              if (!found.shards().failures().isEmpty()) {
                throw found.shards().failures().get(0).reason();
              }
              return section.restrictedTo(
                  found.hits().hits().stream()
                      .collect(groupingBy(Hit::index, TreeMap::new, mapping(Hit::id, toList()))));
            });
  }

  private @Nullable String nestedPath(Session session, String name) {
    return scope.indices().resolveOpen(session.state()).stream()
        .map(match -> match.index().mapping().fields().get(name))
        .filter(Objects::nonNull)
        .map(Field::nestedPath)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
