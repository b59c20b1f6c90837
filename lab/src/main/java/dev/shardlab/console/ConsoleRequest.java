package dev.shardlab.console;

import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One request of a script.
 *
 * @param target the path and query, starting with a slash
 * @param values the body: one JSON value, or several for {@code _bulk} and {@code _msearch}
 */
public record ConsoleRequest(Place place, String method, String target, List<Value> values) {
  /** Plain JSON, spread over the same lines as in the script. */
  public record Value(Place place, String json) {
    public Snippet parse() {
      return Snippet.json(json, place);
    }
  }

  /** The body with a line for each value, which suits every endpoint. */
  public String body() {
    return values.stream()
        .map(value -> value.json().replace('\n', ' ') + "\n")
        .collect(Collectors.joining());
  }

  /** The path and query of an address. Whatever host it names is dropped. */
  public static String targetOf(String address, boolean startsWithHost) {
    String rest = address.replaceFirst("(?i)^https?://", "");
    if (startsWithHost || rest.length() < address.length()) {
      rest = rest.replaceFirst("^[^/?]*", "");
    }
    return rest.startsWith("/") ? rest : "/" + rest;
  }
}
