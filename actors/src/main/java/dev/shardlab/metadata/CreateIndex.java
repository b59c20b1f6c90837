package dev.shardlab.metadata;

import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.routing.Routing;
import java.util.List;
import java.util.Map;

/**
 * Creates an index from its templates and a request, and puts each shard on the emptiest node.
 *
 * @param providedName the name before its date math was resolved
 * @param automatic whether a write asked for it, in which case it may exist by now
 */
public record CreateIndex(
    String name, String providedName, IndexSpec spec, String type, boolean automatic)
    implements Change {
  public CreateIndex(String name, IndexSpec spec, String type, boolean automatic) {
    this(name, name, spec, type, automatic);
  }

  @Override
  public ClusterState apply(ClusterState state, Context context) {
    if (automatic && state.hasIndexOrAlias(name)) {
      return state;
    }
    checkName(state);
    Template template = state.templates().composableFor(name);
    if (template == null || template.timestampField() == null) {
      return create(state.templates().specFor(name).overlay(spec), state, context);
    }
    if (automatic) {
      return new CreateDataStream(name).apply(state, context);
    }
    throw EngineException.illegalArgument(
        "cannot create index with name [%s], because it matches with template [%s] that creates data streams only, use create data stream api instead"
            .formatted(name, template.name()));
  }

  /** {@code whole} includes what the templates say. */
  ClusterState create(IndexSpec whole, ClusterState state, Context context) {
    Mapping mapping = Mapping.parse(whole.mappings(), whole.settings(), context.engine());
    Map<String, Alias> aliases = whole.aliasesFor(name);
    aliases.forEach((alias, definition) -> UpdateAliases.check(alias, definition, state, context));
    state.checkRoom(whole.settings().shards(), whole.settings(), context.nodeCount());
    int shards = Routing.of(whole.settings(), context.engine()).shards();
    IndexMetadata index =
        new IndexMetadata(
            name,
            providedName,
            RandomIds.uuid(context.random()),
            context.nowMillis(),
            1,
            type,
            mapping,
            Map.of(),
            0,
            List.of(),
            false);
    return state.withIndices(
        List.of(Allocator.allocateNew(index.withAliases(aliases), shards, state)));
  }

  public void checkName(ClusterState state) {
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
}
