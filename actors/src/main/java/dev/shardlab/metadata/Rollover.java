package dev.shardlab.metadata;

import static java.util.Objects.requireNonNull;

import dev.shardlab.engine.EngineException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Creates an index and makes it the write index of an alias, in one step. */
public record Rollover(String alias, String oldIndex, CreateIndex create) implements Change {
  private static final Pattern NUMBERED = Pattern.compile("(.*-)(\\d{1,9})(>?)");

  /** The index that an alias writes to, which is the one to roll over. */
  public static IndexMetadata source(String alias, ClusterState state) {
    if (state.indices().containsKey(alias)) {
      throw EngineException.illegalArgument(
          "rollover target is a [concrete index] but one of [alias,data_stream] was expected");
    }
    if (!state.aliases().containsKey(alias)) {
      throw EngineException.illegalArgument("rollover target [" + alias + "] does not exist");
    }
    return state.writeIndex(alias);
  }

  /** The name with the next number, and with its date math still to be resolved. */
  public static String nextName(IndexMetadata index) {
    Matcher parts = NUMBERED.matcher(index.providedName());
    if (!parts.matches()) {
      throw EngineException.illegalArgument(
          "index name [" + index.providedName() + "] does not match pattern '^.*-\\d+$'");
    }
    int next = Integer.parseInt(parts.group(2)) + 1;
    return String.format(Locale.ROOT, "%s%06d%s", parts.group(1), next, parts.group(3));
  }

  /** Throws if the new index could not take over the alias. */
  public void check(ClusterState state) {
    create.checkName(state);
    if (state.templates().specFor(create.name()).aliases().containsKey(alias)) {
      throw EngineException.illegalArgument(
          "Rollover alias ["
              + alias
              + "] can point to multiple indices, found it in an index template for ["
              + create.name()
              + "]");
    }
  }

  @Override
  public ClusterState apply(ClusterState state, Context context) {
    check(state);
    IndexMetadata old = source(alias, state);
    if (!old.name().equals(oldIndex)) {
      throw EngineException.illegalArgument(
          "Concurrent modification of alias [" + alias + "] during rollover");
    }
    Map<String, Alias> kept = new TreeMap<>(old.aliases());
    Alias moved = requireNonNull(kept.remove(alias));
    if (moved.isWriteIndex()) {
      kept.put(
          alias,
          new Alias(
              moved.filter(), moved.indexRouting(), moved.searchRouting(), false, moved.hidden()));
    }
    ClusterState created = create.apply(state, context);
    IndexMetadata next = created.index(create.name());
    Map<String, Alias> given = new TreeMap<>(next.aliases());
    given.put(alias, moved);
    return created.withIndices(List.of(old.withAliases(kept), next.withAliases(given)));
  }
}
