package dev.shardlab.rest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The table of routes. Where several match, a fixed word beats a variable, and the last word counts
 * most: where there are types, {@code /books/_doc/_search} is a search and not a document.
 */
final class Router {
  private static final String ANY_WORD = "/";

  /** A handler with its methods, its path and the URL parameters that it understands. */
  record Route(
      List<String> methods,
      List<String> pattern,
      RouteParameters parameters,
      Function<RestRequest, Answer> handler) {
    private boolean fits(List<String> path, Set<String> apiNames) {
      if (path.size() != pattern.size()) {
        return false;
      }
      for (int i = 0; i < path.size(); i++) {
        if (!fits(pattern.get(i), path.get(i), apiNames)) {
          return false;
        }
      }
      return true;
    }

    private static boolean fits(String expected, String word, Set<String> apiNames) {
      if (expected.equals("{type}")) {
        return !word.startsWith("_") || word.equals("_doc");
      }
      if (expected.equals("{index}")) {
        return !apiNames.contains(word);
      }
      return isVariable(expected) || expected.equals(word);
    }

    private boolean isMoreSpecificThan(Route other) {
      for (int i = pattern.size() - 1; i >= 0; i--) {
        if (isVariable(pattern.get(i)) != isVariable(other.pattern.get(i))) {
          return !isVariable(pattern.get(i));
        }
      }
      return false;
    }

    /** The parts of a path that this route's variables stand for. */
    Map<String, String> variables(List<String> path) {
      Map<String, String> variables = new HashMap<>();
      for (int i = 0; i < path.size(); i++) {
        String word = pattern.get(i);
        if (isVariable(word)) {
          variables.put(word.substring(1, word.length() - 1), path.get(i));
        }
      }
      return variables;
    }
  }

  /** By the last word of their paths. Those that end in a variable are under {@link #ANY_WORD}. */
  private final Map<String, List<Route>> routes = new HashMap<>();

  /** The words that start a path, and so are never taken for the name of an index. */
  private final Set<String> apiNames = new HashSet<>(UnsupportedApis.names());

  /**
   * Adds a handler.
   *
   * @param addresses methods and then paths, such as {@code "GET POST /_count /{index}/_count"}
   * @param parameters the URL parameters that it accepts, in groups separated by spaces
   */
  RouteParameters add(
      String addresses, Function<RestRequest, Answer> handler, String... parameters) {
    List<String> methods = new ArrayList<>();
    RouteParameters accepted = new RouteParameters(parameters);
    for (String word : addresses.split(" ", -1)) {
      if (word.startsWith("/")) {
        String last = lastOf(words(word));
        routes
            .computeIfAbsent(last.startsWith("{") ? ANY_WORD : last, key -> new ArrayList<>())
            .add(new Route(methods, words(word), accepted, handler));
        words(word).stream().limit(1).filter(first -> !isVariable(first)).forEach(apiNames::add);
      } else {
        methods.add(word);
      }
    }
    return accepted;
  }

  @Nullable Route find(String method, List<String> path) {
    Route named = best(endingIn(lastOf(path)), method, path);
    return named != null ? named : best(endingIn(ANY_WORD), method, path);
  }

  Set<String> methodsOf(List<String> path) {
    Set<String> methods = new TreeSet<>();
    routes.values().stream()
        .flatMap(List::stream)
        .filter(route -> route.fits(path, apiNames))
        .forEach(route -> methods.addAll(route.methods));
    return methods;
  }

  private List<Route> endingIn(String word) {
    return routes.getOrDefault(word, List.of());
  }

  private @Nullable Route best(List<Route> candidates, String method, List<String> path) {
    Route best = null;
    for (Route route : candidates) {
      if (route.fits(path, apiNames)
          && route.methods.contains(method)
          && (best == null || route.isMoreSpecificThan(best))) {
        best = route;
      }
    }
    return best;
  }

  private static String lastOf(List<String> path) {
    return path.isEmpty() ? "" : path.get(path.size() - 1);
  }

  static List<String> words(String path) {
    List<String> words = new ArrayList<>(List.of(path.split("/", -1)));
    words.removeIf(String::isEmpty);
    return words;
  }

  private static boolean isVariable(String word) {
    return word.charAt(0) == '{';
  }
}
