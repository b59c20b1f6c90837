package dev.shardlab.metadata;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Index names, aliases, wildcards and exclusions, with the options that say how to read them. */
public record IndexPattern(
    List<String> expressions, boolean ignoreUnavailable, boolean allowNoIndices, Expand expand) {

  /** Which indices a wildcard stands for. */
  public enum Expand {
    NONE,
    /** Indices cannot be closed, so this finds nothing. */
    CLOSED,
    OPEN,
    ALL;

    public static Expand parse(List<String> states) {
      for (String state : states) {
        if (!Set.of("open", "closed", "hidden", "none", "all").contains(state)) {
          throw EngineException.illegalArgument("No valid expand wildcard value [" + state + "]");
        }
      }
      if (states.contains("all") || states.containsAll(List.of("open", "hidden"))) {
        return ALL;
      }
      if (states.contains("open")) {
        return OPEN;
      }
      return states.contains("closed") ? CLOSED : NONE;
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

  /** The matching indices in order of name. */
  public List<Match> resolve(ClusterState state) {
    List<Match> matches = new ArrayList<>();
    namesByIndex(state, state.aliases())
        .forEach(
            (name, namedAs) -> {
              IndexMetadata index = state.index(name);
              matches.add(
                  new Match(
                      index,
                      namedAs.contains(name)
                          ? List.of()
                          : namedAs.stream().map(index.aliases()::get).toList()));
            });
    return matches;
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
          } else {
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
    if (everything || (expression.contains("*") && expand != Expand.NONE)) {
      List<String> names =
          everything ? expand("*", state, Set.of()) : expand(expression, state, aliases);
      if (names.isEmpty() && !allowNoIndices) {
        throw IndexNames.notFound(expression);
      }
      return names;
    }
    if (state.indices().containsKey(expression) || aliases.contains(expression)) {
      return List.of(expression);
    }
    if (!ignoreUnavailable || expression.startsWith("_")) {
      throw unavailable(expression, state);
    }
    return List.of();
  }

  private List<String> expand(String wildcard, ClusterState state, Set<String> aliases) {
    if (expand == Expand.NONE || expand == Expand.CLOSED) {
      return List.of();
    }
    boolean showHidden = expand == Expand.ALL || wildcard.startsWith(".");
    Stream<String> indices =
        state.indices().values().stream()
            .filter(index -> showHidden || !index.isHidden())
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
      return EngineException.unsupported("date math in the index name [" + name + "]");
    }
    return state.aliases().containsKey(name)
        ? EngineException.illegalArgument(
            "The provided expression ["
                + name
                + "] matches an alias, specify the corresponding concrete indices instead.")
        : IndexNames.notFound(name);
  }
}
