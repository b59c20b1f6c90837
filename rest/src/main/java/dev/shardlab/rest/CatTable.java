package dev.shardlab.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.ByteSizes;
import dev.shardlab.json.Json;
import dev.shardlab.json.Wildcards;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A page of {@code _cat}: rows that are sorted, narrowed and printed as the request asks. */
final class CatTable {
  private static final String PARAMETERS = "v h s help bytes time";

  /** A cell that is printed with a unit. */
  record Bytes(long count) {}

  /** The names of each column: its header, then its short forms. */
  private final List<List<String>> columns = new ArrayList<>();

  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  /** The headers of the columns that are shown unless the request chooses others. */
  private final List<String> shownByDefault = new ArrayList<>();

  /**
   * Takes the columns as in {@code "index,i (creation.date,cd)"}. Those in brackets are shown only
   * when asked for.
   */
  CatTable(String definition) {
    for (String column : definition.split(" ", -1)) {
      List<String> names = List.of(column.replaceAll("[()]", "").split(","));
      columns.add(names);
      if (!column.startsWith("(")) {
        shownByDefault.add(names.get(0));
      }
    }
  }

  /** Adds a page at some paths, the first of which is given without {@code /_cat/}. */
  static RouteParameters register(
      Router router, String paths, Function<RestRequest, CatTable> table, String parameters) {
    return router.add(
        "GET /_cat/" + paths,
        request -> table.apply(request).answer(request),
        PARAMETERS,
        RestRequest.TIMEOUTS,
        "local",
        parameters);
  }

  /** Cells that are left out at the end are null. */
  void add(@Nullable Object... cells) {
    rows.add(Arrays.asList(Arrays.copyOf(cells, columns.size())));
  }

  private Answer answer(RestRequest request) {
    if (request.flag("help", false)) {
      return new Answer.Text(
          200,
          columns.stream()
              .map(names -> String.join(" | ", names) + "\n")
              .collect(Collectors.joining()));
    }
    sort(request.list("s"));
    Map<String, Integer> shown =
        shownColumns(request.has("h") ? request.list("h") : shownByDefault);
    String unit = request.string("bytes", "");
    return switch (request.string("format", request.caller().wantsJson() ? "json" : "text")) {
      case "json" -> asJson(shown, unit);
      case "text", "txt" -> asText(shown, unit, request.flag("v", false));
      default -> throw EngineException.unsupported("the format [" + request.string("format") + "]");
    };
  }

  private Map<String, Integer> shownColumns(List<String> names) {
    Map<String, Integer> shown = new LinkedHashMap<>();
    for (String name : names) {
      if (name.contains("*")) {
        columns.stream()
            .filter(column -> Wildcards.matches(name, column.get(0)))
            .forEach(column -> shown.put(column.get(0), columns.indexOf(column)));
      } else {
        shown.put(name, column(name));
      }
    }
    return shown;
  }

  private int column(String name) {
    return IntStream.range(0, columns.size())
        .filter(column -> columns.get(column).contains(name))
        .findFirst()
        .orElseThrow(() -> EngineException.unsupported("the column [" + name + "]"));
  }

  /** The sort is stable, so sorting by the last key first gives the order of all of them. */
  private void sort(List<String> keys) {
    for (int i = keys.size() - 1; i >= 0; i--) {
      int column = column(keys.get(i).replaceFirst(":(asc|desc)$", ""));
      Comparator<List<@Nullable Object>> order =
          (first, second) -> compare(first.get(column), second.get(column));
      rows.sort(keys.get(i).endsWith(":desc") ? order.reversed() : order);
    }
  }

  private static int compare(@Nullable Object first, @Nullable Object second) {
    if (first == null || second == null) {
      return Boolean.compare(first != null, second != null);
    } else if (first instanceof Number one && second instanceof Number other) {
      return Long.compare(one.longValue(), other.longValue());
    } else if (first instanceof Bytes one && second instanceof Bytes other) {
      return Long.compare(one.count(), other.count());
    }
    return first.toString().compareTo(second.toString());
  }

  private Answer asJson(Map<String, Integer> shown, String unit) {
    ArrayNode json = Json.array();
    for (List<@Nullable Object> row : rows) {
      ObjectNode object = json.addObject();
      shown.forEach(
          (name, column) ->
              object.put(name, row.get(column) == null ? null : print(row.get(column), unit)));
    }
    return Answer.ok(json);
  }

  private Answer asText(Map<String, Integer> shown, String unit, boolean withHeader) {
    List<StringJoiner> lines =
        Stream.generate(() -> new StringJoiner(" ", "", "\n")).limit(rows.size() + 1L).toList();
    int firstLine = withHeader ? 0 : 1;
    shown.forEach(
        (name, column) -> {
          List<String> cells =
              Stream.concat(Stream.of(name), rows.stream().map(row -> print(row.get(column), unit)))
                  .toList();
          int width = cells.stream().skip(firstLine).mapToInt(String::length).max().orElse(0);
          boolean numeric =
              rows.stream()
                  .anyMatch(
                      row -> row.get(column) instanceof Long || row.get(column) instanceof Bytes);
          for (int line = firstLine; line < cells.size(); line++) {
            String padding = " ".repeat(width - cells.get(line).length());
            lines.get(line).add(numeric ? padding + cells.get(line) : cells.get(line) + padding);
          }
        });
    return new Answer.Text(
        200,
        lines.stream()
            .skip(firstLine)
            .map(line -> line.toString().stripTrailing() + "\n")
            .collect(Collectors.joining()));
  }

  private static String print(@Nullable Object cell, String unit) {
    if (!(cell instanceof Bytes bytes)) {
      return Objects.toString(cell, "");
    }
    if (!unit.isEmpty()) {
      int power = ByteSizes.power(unit);
      if (power < 0) {
        throw EngineException.illegalArgument(
            "[bytes] must be one of " + ByteSizes.UNITS + ", not [" + unit + "]");
      }
      return String.valueOf(bytes.count() >> (10 * power));
    }
    return ByteSizes.print(bytes.count());
  }
}
