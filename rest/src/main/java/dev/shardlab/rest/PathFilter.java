package dev.shardlab.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.filter.FilteringGeneratorDelegate;
import com.fasterxml.jackson.core.filter.TokenFilter;
import dev.shardlab.json.Wildcards;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code filter_path} parameter: keeps or drops parts of a response while it is written. */
final class PathFilter extends TokenFilter {
  private static final String ANY_DEPTH = "**";

  /** What is left of each path at this depth. */
  private final Set<List<String>> paths;

  private final boolean keepMatches;
  private final Map<String, Optional<TokenFilter>> children = new HashMap<>();

  private PathFilter(Set<List<String>> paths, boolean keepMatches) {
    this.paths = paths;
    this.keepMatches = keepMatches;
  }

  /** A path that starts with a minus excludes, and exclusions come first. */
  static JsonGenerator apply(List<String> paths, JsonGenerator json) {
    Stream<String> includes = paths.stream().filter(path -> !path.startsWith("-"));
    Stream<String> excludes =
        paths.stream().filter(path -> path.startsWith("-")).map(path -> path.substring(1));
    return wrap(wrap(json, includes, true), excludes, false);
  }

  private static JsonGenerator wrap(JsonGenerator json, Stream<String> paths, boolean keepMatches) {
    Set<List<String>> split = paths.map(PathFilter::steps).collect(Collectors.toSet());
    return split.isEmpty()
        ? json
        : new FilteringGeneratorDelegate(
            json, new PathFilter(split, keepMatches), Inclusion.INCLUDE_ALL_AND_PATH, true);
  }

  private static List<String> steps(String path) {
    return Stream.of(path.trim().split("(?<!\\\\)\\.", -1))
        .map(step -> step.replace("\\.", "."))
        .toList();
  }

  @Override
  public @Nullable TokenFilter includeProperty(String name) {
    return children.computeIfAbsent(name, this::below).orElse(null);
  }

  @Override
  public boolean includeEmptyArray(boolean contentsFiltered) {
    return !keepMatches && !contentsFiltered;
  }

  @Override
  public boolean includeEmptyObject(boolean contentsFiltered) {
    return !keepMatches && !contentsFiltered;
  }

  @Override
  protected boolean _includeScalar() {
    return !keepMatches;
  }

  private Optional<TokenFilter> below(String name) {
    Set<List<String>> rest = new HashSet<>();
    for (List<String> path : paths) {
      advance(path, name, rest);
    }
    boolean matched = rest.contains(List.of());
    if (matched || rest.isEmpty()) {
      return matched == keepMatches ? Optional.of(INCLUDE_ALL) : Optional.empty();
    }
    return Optional.of(new PathFilter(rest, keepMatches));
  }

  private static void advance(List<String> path, String name, Set<List<String>> rest) {
    int step = 0;
    while (step < path.size() && path.get(step).equals(ANY_DEPTH)) {
      rest.add(path.subList(step++, path.size()));
    }
    if (step == path.size()) {
      rest.add(List.of());
    } else if (Wildcards.matches(path.get(step), name)) {
      rest.add(path.subList(step + 1, path.size()));
    }
  }
}
