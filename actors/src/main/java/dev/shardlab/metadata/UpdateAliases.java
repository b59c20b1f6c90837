package dev.shardlab.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.json.Wildcards;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.registry.Queries;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds and removes aliases, all at once or not at all. */
public record UpdateAliases(List<Action> actions) implements Change {
  /** A removal reads every alias of its indices. */
  private static final int MAX_ACTIONS = 10_000;

  public sealed interface Action {}

  public record Add(IndexPattern indices, List<String> names, Alias alias) implements Action {}

  /** Without {@code mustExist}, a missing alias is an error only if nothing else is done. */
  public record Remove(IndexPattern indices, List<String> names, @Nullable Boolean mustExist)
      implements Action {}

  public record RemoveIndex(IndexPattern indices) implements Action {}

  /** Reads the body of {@code POST /_aliases}. */
  public static UpdateAliases parse(JsonNode body, InstantSource clock) {
    List<JsonNode> actions =
        Options.read("aliases", Options.X_CONTENT, body, options -> options.list("actions"));
    if (actions.isEmpty()) {
      throw EngineException.illegalArgument("No action specified");
    }
    if (actions.size() > MAX_ACTIONS) {
      throw EngineException.validation("[_aliases] takes at most [" + MAX_ACTIONS + "] actions");
    }
    return new UpdateAliases(
        actions.stream()
            .map(
                action ->
                    Options.read(
                        "alias_action",
                        Options.X_CONTENT,
                        action,
                        options -> readAction(options, clock)))
            .toList());
  }

  private static Action readAction(Options action, InstantSource clock) {
    List<Action> found = new ArrayList<>();
    found.add(
        action.object(
            "add",
            add ->
                new Add(indices(add, clock), required(add, "alias", "aliases"), Alias.read(add))));
    found.add(action.object("remove", remove -> readRemove(remove, clock)));
    found.add(action.object("remove_index", remove -> new RemoveIndex(indices(remove, clock))));
    found.removeIf(Objects::isNull);
    if (found.size() != 1) {
      throw action.missing("needs exactly one of [add], [remove] and [remove_index]");
    }
    return found.get(0);
  }

  private static Action readRemove(Options remove, InstantSource clock) {
    Boolean mustExist = remove.has("must_exist") ? remove.flag("must_exist", false) : null;
    return new Remove(indices(remove, clock), required(remove, "alias", "aliases"), mustExist);
  }

  private static IndexPattern indices(Options options, InstantSource clock) {
    List<String> names =
        required(options, "index", "indices").stream()
            .map(name -> DateMathNames.resolve(name, clock))
            .toList();
    return new IndexPattern(names, false, false, IndexPattern.Expand.OPEN);
  }

  private static List<String> required(Options options, String one, String many) {
    List<String> names =
        Stream.concat(options.strings(one).stream(), options.strings(many).stream()).toList();
    if (names.isEmpty() && options.has(many)) {
      throw options.error("[" + many + "] can't be empty");
    }
    if (names.isEmpty()) {
      throw options.missing("One of [" + one + "] or [" + many + "] is required");
    }
    return names;
  }

  static void check(String name, Alias alias, ClusterState state, Context context) {
    IndexNames.checkAlias(name);
    if (alias.filter() != null) {
      try {
        var unused =
            Queries.parse(alias.filter(), new ParseContext(context.engine(), state.scripts()));
      } catch (EngineException e) {
        throw EngineException.illegalArgument("failed to parse filter for alias [" + name + "]")
            .causedBy(e);
      }
    }
  }

  @Override
  public ClusterState apply(ClusterState state, Context context) {
    return state.editIndices(
        indices -> {
          Map<String, Map<String, Alias>> edited = new HashMap<>();
          List<String> missing = new ArrayList<>();
          boolean didSomething = false;
          for (Action action : actions) {
            if (action instanceof Add add) {
              add.names().forEach(name -> check(name, add.alias(), state, context));
              edit(
                  add.indices(),
                  state,
                  edited,
                  aliases -> add.names().forEach(name -> aliases.put(name, add.alias())));
              didSomething = true;
            } else if (action instanceof Remove remove) {
              didSomething |= remove(remove, state, edited, missing);
            } else if (action instanceof RemoveIndex remove) {
              remove
                  .indices()
                  .indicesWithoutAliases(state)
                  .forEach(index -> indices.remove(index.name()));
              didSomething = true;
            }
          }
          if (!didSomething && !missing.isEmpty()) {
            throw notFound(missing);
          }
          edited.forEach(
              (name, aliases) ->
                  indices.computeIfPresent(name, (same, index) -> index.withAliases(aliases)));
        });
  }

  private static boolean remove(
      Remove remove,
      ClusterState state,
      Map<String, Map<String, Alias>> edited,
      List<String> missing) {
    Predicate<String> named =
        alias ->
            remove.names().stream()
                .anyMatch(name -> name.equals("_all") || Wildcards.matches(name, alias));
    boolean found =
        remove.indices().indicesWithoutAliases(state).stream()
            .flatMap(index -> index.aliases().keySet().stream())
            .anyMatch(named);
    if (!found && remove.mustExist() == null) {
      missing.addAll(remove.names());
    } else if (!found && Boolean.TRUE.equals(remove.mustExist())) {
      throw notFound(remove.names());
    }
    edit(remove.indices(), state, edited, aliases -> aliases.keySet().removeIf(named));
    return found;
  }

  /** Patterns are resolved against the state before the first action, as in the engines. */
  private static void edit(
      IndexPattern pattern,
      ClusterState state,
      Map<String, Map<String, Alias>> edited,
      Consumer<Map<String, Alias>> edit) {
    for (IndexMetadata matched : pattern.indicesWithoutAliases(state)) {
      edit.accept(edited.computeIfAbsent(matched.name(), name -> new TreeMap<>(matched.aliases())));
    }
  }

  private static EngineException notFound(List<String> names) {
    return new EngineException(404, "aliases_not_found_exception", "aliases " + names + " missing")
        .with("resource.type", "aliases")
        .with("resource.id", String.join(",", names));
  }
}
