package dev.shardlab.requests;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.console.ConsoleRequest;
import dev.shardlab.console.ConsoleScript;
import dev.shardlab.dashboard.PanelSource;
import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import dev.shardlab.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Console scripts, curl commands, {@code _msearch} bodies, inspectors' output and bare bodies. */
final class PastedRequests {
  private static final Set<String> SEARCH_KEYS =
      Set.of("aggs", "aggregations", "query", "size", "sort");
  private static final Set<String> HEADER_KEYS =
      Set.of(
          "index",
          "indices",
          "type",
          "types",
          "search_type",
          "preference",
          "routing",
          "request_cache",
          "ignore_unavailable",
          "ignore_throttled",
          "allow_no_indices",
          "expand_wildcards",
          "allow_partial_search_results",
          "ccs_minimize_roundtrips");
  private static final Pattern COMMENT = Pattern.compile("\\s*(?:#+|//)\\s*(\\S.*)");

  private PastedRequests() {}

  static PanelSource read(TextFile file) {
    CapturedRequests captured = new CapturedRequests(file.name());
    Place start = new Place(file.name(), 1);
    if (file.isYaml()) {
      captured.addBody(Snippet.yaml(file));
    } else if (ConsoleScript.isScript(file)) {
      List<String> lines = file.text().lines().toList();
      for (ConsoleRequest request : ConsoleScript.parse(file.text(), start, Path.of(""))) {
        captured.addHttp(
            titleAbove(lines, (int) request.place().line() - 1),
            request.target(),
            request.values().stream().map(ConsoleRequest.Value::parse).toList(),
            request.place());
      }
    } else {
      addValues(ConsoleScript.values(file), captured, file.name());
    }
    return captured;
  }

  /** The first line of the comment that stands directly above a request. */
  private static String titleAbove(List<String> lines, int position) {
    String title = "";
    for (int above = position - 1; above >= 0 && above < lines.size(); above--) {
      Matcher comment = COMMENT.matcher(lines.get(above));
      if (!comment.matches()) {
        break;
      }
      title = comment.group(1);
    }
    return title;
  }

  private static void addValues(List<Snippet> values, CapturedRequests captured, String file) {
    if (values.isEmpty()) {
      throw Place.of(file).error("expected one JSON object, found 0");
    }
    JsonNode first = values.get(0).node();
    if (values.size() > 1
        && first.isObject()
        && first.propertyStream().allMatch(entry -> HEADER_KEYS.contains(entry.getKey()))) {
      captured.addHttp("", "/_msearch", values, values.get(0).place());
      return;
    }
    for (Snippet value : values) {
      if (SEARCH_KEYS.stream().anyMatch(value.node()::has)) {
        captured.addBody(value);
      } else if (!captured.addWrapped("", value)) {
        List<String> keys =
            value.node().propertyStream().map(entry -> "[" + entry.getKey() + "]").toList();
        throw value.error(
            "this is no search, dashboard or log: it has no [aggs]"
                + (keys.isEmpty() ? "" : ", only " + Words.some(keys)));
      }
    }
  }
}
