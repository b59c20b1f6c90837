package dev.shardlab.metadata;

import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.routing.Routing;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Creates an index from its templates and a request, and puts each shard on the emptiest node.
 *
 * @param automatic whether a write asked for it, in which case it may exist by now
 */
public record CreateIndex(String name, IndexSpec spec, String type, boolean automatic)
    implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    if (automatic && state.hasIndexOrAlias(name)) {
      return state;
    }
    checkName(state);
    IndexSpec whole = state.templates().specFor(name).overlay(spec);
    Mapping mapping = Mapping.parse(whole.mappings(), whole.settings(), context.engine());
    Map<String, Alias> aliases = new TreeMap<>();
    whole
        .aliases()
        .forEach((alias, definition) -> aliases.put(alias.replace("{index}", name), definition));
    aliases.forEach((alias, definition) -> UpdateAliases.check(alias, definition, state, context));
    state.checkRoom(whole.settings().shards(), whole.settings(), context.nodeCount());
    List<Integer> primaries =
        allocate(Routing.of(whole.settings()).shards(), state, context.nodeCount());
    IndexMetadata index =
        new IndexMetadata(
            name,
            RandomIds.uuid(context.random()),
            context.nowMillis(),
            1,
            type,
            mapping,
            Map.of(),
            primaries);
    return state.withIndices(List.of(index.withAliases(aliases)));
  }

  private void checkName(ClusterState state) {
    IndexNames.checkIndex(name);
    IndexMetadata existing = state.indices().get(name);
    if (existing != null) {
      throw EngineException.badRequest(
              "resource_already_exists_exception",
              "index [" + name + "/" + existing.uuid() + "] already exists")
          .with("index_uuid", existing.uuid())
          .with("index", name);
    }
    if (state.aliases().containsKey(name)) {
      throw IndexNames.invalidIndex(name, "already exists as alias");
    }
    if (automatic && !state.settings().allowsAutomaticIndex(name)) {
      throw IndexNames.notFound(name, " and [action.auto_create_index] does not allow it");
    }
  }

  private static List<Integer> allocate(int shardCount, ClusterState state, int nodeCount) {
    int[] load = new int[nodeCount];
    state.indices().values().forEach(index -> index.primaries().forEach(node -> load[node]++));
    // Dealt in turn, so that one index is spread evenly whatever the others look like.
    List<Integer> emptiestFirst =
        IntStream.range(0, nodeCount)
            .boxed()
            .sorted(Comparator.comparingInt(node -> load[node]))
            .toList();
    return IntStream.range(0, shardCount)
        .mapToObj(shard -> emptiestFirst.get(shard % nodeCount))
        .toList();
  }
}
