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
    List<IndexMetadata> indices = new ArrayList<>();
    for (String name : names(state, Set.of())) {
      indices.add(state.index(name));
    }
    return indices;
  }

  /** The matching indices in order of name. */
  public List<Match> resolve(ClusterState state) {
    Set<String> names = names(state, state.aliases().keySet());
    Map<String, Match> matches = new TreeMap<>();
    for (String name : names) {
      for (String indexName : state.aliases().getOrDefault(name, List.of(name))) {
        IndexMetadata index = state.index(indexName);
        Match match =
            matches.computeIfAbsent(indexName, unused -> new Match(index, new ArrayList<>()));
        if (!names.contains(indexName)) {
          match.aliases().add(index.aliases().get(name));
        }
      }
    }
    return List.copyOf(matches.values());
  }

  private Set<String> names(ClusterState state, Set<String> aliases) {
    Set<String> names = new TreeSet<>();
    boolean afterWildcard = false;
    for (String expression : expressions.isEmpty() ? List.of("_all") : expressions) {
      boolean everything = expression.equals("_all");
      if (afterWildcard && expression.startsWith("-")) {
        names.removeIf(name -> Wildcards.matches(expression.substring(1), name));
      } else if (everything || (expression.contains("*") && expand != Expand.NONE)) {
        List<String> found =
            expand(everything ? "*" : expression, state, everything ? Set.of() : aliases);
        if (found.isEmpty() && !allowNoIndices) {
          throw IndexNames.notFound(expression);
        }
        names.addAll(found);
        afterWildcard = true;
      } else if (state.indices().containsKey(expression) || aliases.contains(expression)) {
        names.add(expression);
      } else if (!ignoreUnavailable || expression.startsWith("_")) {
        throw unavailable(expression, state);
      }
    }
    if (names.isEmpty() && !allowNoIndices) {
      throw IndexNames.notFound(String.join(",", expressions));
    }
    return names;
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
