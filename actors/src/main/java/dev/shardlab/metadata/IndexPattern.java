package dev.shardlab.metadata;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Index names, aliases, wildcards and exclusions, with the options that say how to read them. */
public record IndexPattern(
    List<String> expressions, boolean ignoreUnavailable, boolean allowNoIndices, Expand expand) {

  /** Which indices a wildcard stands for. */
  public record Expand(boolean open, boolean closed, boolean hidden) {
    public static final Expand OPEN = new Expand(true, false, false);
    public static final Expand CLOSED = new Expand(false, true, false);
    public static final Expand VISIBLE = new Expand(true, true, false);
    public static final Expand ALL = new Expand(true, true, true);

    public static Expand parse(List<String> states) {
      for (String state : states) {
        if (!Set.of("open", "closed", "hidden", "none", "all").contains(state)) {
          throw EngineException.illegalArgument("No valid expand wildcard value [" + state + "]");
        }
      }
      return states.contains("all")
          ? ALL
          : new Expand(
              states.contains("open"), states.contains("closed"), states.contains("hidden"));
    }

    private boolean takes(IndexMetadata index) {
      return index.closed() ? closed : open;
    }
  }

  /** An index, and the aliases through which it was named: none if it was also named directly. */
  public record Match(IndexMetadata index, List<Alias> aliases) {}

  /** With the options that a search has by default. No expression at all means every index. */
  public static IndexPattern of(List<String> expressions) {
    return new IndexPattern(expressions, false, true, Expand.OPEN);
  }

  public static IndexPattern of(String commaSeparated) {
    return of(List.of(commaSeparated.split(",")));
  }

  public List<IndexMetadata> indices(ClusterState state) {
    return resolve(state).stream().map(Match::index).toList();
  }

  /** For requests that destroy or rename, where the engines refuse to go through an alias. */
  public List<IndexMetadata> indicesWithoutAliases(ClusterState state) {
    return namesByIndex(state, Map.of()).keySet().stream().map(state::index).toList();
  }

  /** For closing, which leaves data streams alone. */
  List<IndexMetadata> indicesWithoutStreams(ClusterState state) {
    return namesByIndex(state, state.aliases()).keySet().stream().map(state::index).toList();
  }

  /** The matching indices in order of name. */
  public List<Match> resolve(ClusterState state) {
    List<Match> matches = new ArrayList<>();
    namesByIndex(state, aliasesAndStreams(state))
        .forEach(
            (name, namedAs) -> {
              IndexMetadata index = state.index(name);
              matches.add(
                  new Match(
                      index,
                      !index.aliases().keySet().containsAll(namedAs)
                          ? List.of()
                          : namedAs.stream().map(index.aliases()::get).toList()));
            });
    return matches;
  }

  /** For requests that need the shards. A closed index is unavailable, as a missing one is. */
  public List<Match> resolveOpen(ClusterState state) {
    List<Match> matches = resolve(state);
    if (ignoreUnavailable) {
      matches.removeIf(match -> match.index().closed());
    }
    matches.forEach(match -> match.index().checkOpen());
    return matches;
  }

  public List<IndexMetadata> openIndices(ClusterState state) {
    return resolveOpen(state).stream().map(Match::index).toList();
  }

  /** Deleting, closing and opening may need every index to be named. */
  void checkDestructive(ClusterState state, Engine engine) {
    boolean wildcard =
        expressions.isEmpty()
            || expressions.stream().anyMatch(name -> name.contains("*") || name.equals("_all"));
    if (wildcard && state.settings().deleteRequiresName(engine)) {
      throw EngineException.illegalArgument("Wildcard expressions or all indices are not allowed");
    }
  }

  /** Each matching index, with the names under which it matched. */
  private Map<String, Set<String>> namesByIndex(
      ClusterState state, Map<String, List<String>> aliases) {
    Map<String, Set<String>> found = new TreeMap<>();
    boolean afterWildcard = false;
    for (String expression : expressions.isEmpty() ? List.of("_all") : expressions) {
      boolean excludes = afterWildcard && expression.startsWith("-");
      for (String name : names(expression, excludes, state, aliases.keySet())) {
        for (String index : aliases.getOrDefault(name, List.of(name))) {
          if (excludes) {
            found.remove(index);
          } else if (!expression.contains("*") || expand.takes(state.index(index))) {
            found.computeIfAbsent(index, unused -> new TreeSet<>()).add(name);
          }
        }
      }
      afterWildcard |= expression.contains("*");
    }
    if (found.isEmpty() && !allowNoIndices) {
      throw IndexNames.notFound(String.join(",", expressions));
    }
    return found;
  }

  /** The indices and aliases that one expression names. */
  private List<String> names(
      String expression, boolean excludes, ClusterState state, Set<String> aliases) {
    if (excludes) {
      return expand(expression.substring(1), state, aliases);
    }
    boolean everything = expression.equals("_all");
    if (everything || (expression.contains("*") && (expand.open() || expand.closed()))) {
      List<String> names =
          everything
              ? expand("*", state, streamsAmong(aliases, state))
              : expand(expression, state, aliases);
      if (names.isEmpty() && !allowNoIndices) {
        throw IndexNames.notFound(expression);
      }
      return names;
    }
    if (state.indices().containsKey(expression) || aliases.contains(expression)) {
      return List.of(expression);
    }
    boolean unexpanded = expression.contains("*") && allowNoIndices;
    if (!(ignoreUnavailable || unexpanded) || expression.startsWith("_")) {
      throw unavailable(expression, state);
    }
    return List.of();
  }

  /** A data stream is read as an alias of its backing indices is. */
  private static Map<String, List<String>> aliasesAndStreams(ClusterState state) {
    if (state.dataStreams().byName().isEmpty()) {
      return state.aliases();
    }
    Map<String, List<String>> all = new TreeMap<>(state.aliases());
    state.dataStreams().byName().forEach((name, stream) -> all.put(name, stream.indices()));
    return all;
  }

  private static Set<String> streamsAmong(Set<String> names, ClusterState state) {
    return names.stream()
        .filter(state.dataStreams().byName()::containsKey)
        .collect(Collectors.toSet());
  }

  private List<String> expand(String wildcard, ClusterState state, Set<String> aliases) {
    boolean showHidden = expand.hidden() || wildcard.startsWith(".");
    Stream<String> indices =
        state.indices().values().stream()
            .filter(index -> expand.takes(index) && (showHidden || !index.isHidden()))
            .map(IndexMetadata::name);
    return Stream.concat(indices, aliases.stream())
        .filter(name -> Wildcards.matches(wildcard, name))
        .toList();
  }

  private static EngineException unavailable(String name, ClusterState state) {
    if (name.startsWith("_")) {
      return IndexNames.invalidIndex(name, "must not start with '_'.");
    }
    if (name.startsWith("<")) {
      return EngineException.unsupported(
          "date math in the index name [" + name + "] at this place");
    }
    return state.aliases().containsKey(name)
        ? EngineException.illegalArgument(
            "The provided expression ["
                + name
                + "] matches an alias, specify the corresponding concrete indices instead.")
        : IndexNames.notFound(name);
  }
}
