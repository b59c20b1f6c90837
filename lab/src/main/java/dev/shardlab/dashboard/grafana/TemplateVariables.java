package dev.shardlab.dashboard.grafana;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A dashboard's template variables, and their expansion in queries. */
final class TemplateVariables {
  private static final String ALL = "$__all";
  private static final Pattern USE =
      Pattern.compile("\\$(\\w++)|\\$\\{(\\w++)(?::(\\w++)[^}]*+)?}|\\[\\[(\\w++)(?::(\\w++))?]]");

  /**
   * @param isVerbatim whether the one value is put in unescaped, as a custom value for All is
   */
  private record Choice(List<String> values, boolean isMultiple, boolean isVerbatim) {}

  private final Map<String, ExportValue> saved;
  private final Map<String, List<String>> given;

  static TemplateVariables of(List<ExportValue> definitions, Map<String, List<String>> given) {
    Map<String, ExportValue> byName = new LinkedHashMap<>();
    definitions.forEach(each -> byName.put(each.at("name").text(), each));
    return new TemplateVariables(byName, given);
  }

  private TemplateVariables(Map<String, ExportValue> saved, Map<String, List<String>> given) {
    this.saved = saved;
    this.given = given;
  }

  TemplateVariables with(String name, String value) {
    Map<String, List<String>> more = new HashMap<>(given);
    more.put(name, List.of(value));
    return new TemplateVariables(saved, more);
  }

  /** The values that a panel is repeated for. Empty if they are not known. */
  List<String> valuesOf(String name) {
    Choice choice = choice(name);
    return choice == null
        ? List.of()
        : choice.isVerbatim() ? options(requireNonNull(saved.get(name))) : choice.values();
  }

  /** The conditions of every variable of the type {@code adhoc}. */
  List<ExportValue> adHocFilters() {
    return saved.values().stream()
        .filter(each -> each.at("type").text().equals("adhoc"))
        .flatMap(each -> each.at("filters").list().stream())
        .toList();
  }

  /** For a title, which keeps the name of a variable that has no value. */
  String inTitle(String text) {
    return USE.matcher(text)
        .replaceAll(
            use -> {
              Choice choice = choice(nameIn(use));
              return Matcher.quoteReplacement(
                  choice == null
                      ? use.group()
                      : choice.isVerbatim() ? "All" : String.join(" + ", choice.values()));
            });
  }

  /** As in Grafana, what only looks like a variable stays as it is. */
  String expand(String text, String defaultFormat) {
    return USE.matcher(text)
        .replaceAll(
            use -> {
              String name = nameIn(use);
              Choice choice = choice(name);
              if (choice == null && saved.containsKey(name)) {
                throw new InputException(
                    "the variable ["
                        + name
                        + "] has no saved value. Give one with --var "
                        + name
                        + "=VALUE");
              }
              String format =
                  requireNonNullElse(use.group(3), requireNonNullElse(use.group(5), defaultFormat));
              return Matcher.quoteReplacement(
                  choice == null ? use.group() : format(choice, format));
            });
  }

  private static String nameIn(MatchResult use) {
    return requireNonNullElse(
        use.group(1), requireNonNullElse(use.group(2), requireNonNullElse(use.group(4), "")));
  }

  private @Nullable Choice choice(String name) {
    ExportValue variable = saved.get(name);
    List<String> values = given.get(name);
    if (variable == null) {
      return values == null ? null : new Choice(values, values.size() > 1, false);
    }
    boolean hasAll = variable.at("includeAll").flag(false);
    if (values == null) {
      ExportValue current = variable.at("current", "value");
      values =
          current.json().isArray()
              ? current.list().stream().map(ExportValue::text).toList()
              : current.json().isValueNode() && !current.json().isNull()
                  ? List.of(current.text())
                  : List.of();
    }
    if (values.isEmpty()) {
      values = hasAll ? List.of(ALL) : options(variable).stream().limit(1).toList();
    }
    if (values.contains(ALL) || (hasAll && values.equals(List.of("All")))) {
      // Where the options come from a query, any value of the field stands for all of them.
      return variable.at("allValue").exists() || options(variable).isEmpty()
          ? new Choice(List.of(variable.at("allValue").text("*")), false, true)
          : new Choice(options(variable), true, false);
    }
    return values.isEmpty()
        ? null
        : new Choice(values, values.size() > 1 || variable.at("multi").flag(false), false);
  }

  private static List<String> options(ExportValue variable) {
    String query = variable.at("query").text();
    return switch (variable.at("type").text()) {
      case "constant", "textbox" -> List.of(query);
      case "custom", "interval" ->
          Stream.of(query.split("(?<!\\\\),", -1))
              .map(option -> option.replace("\\,", ",").replaceFirst("^.* : ", "").strip())
              .filter(option -> !option.isEmpty())
              .toList();
      default ->
          variable.at("options").list().stream()
              .map(option -> option.at("value").text())
              .filter(option -> !option.equals(ALL))
              .toList();
    };
  }

  private static String format(Choice choice, String format) {
    List<String> values = choice.values();
    if (choice.isVerbatim()) {
      return values.get(0);
    }
    return switch (format) {
      case "lucene" ->
          choice.isMultiple()
              ? values.stream()
                  .map(value -> '"' + escape(value) + '"')
                  .collect(Collectors.joining(" OR ", "(", ")"))
              : escape(values.get(0));
      case "pipe" -> String.join("|", values);
      case "doublequote" ->
          values.stream()
              .map(value -> '"' + value.replace("\"", "\\\"") + '"')
              .collect(Collectors.joining(","));
      case "singlequote" ->
          values.stream()
              .map(value -> "'" + value.replace("'", "\\'") + "'")
              .collect(Collectors.joining(","));
      case "regex" ->
          values.stream()
              .map(value -> value.replaceAll("[\\\\^$*+?.()|\\[\\]{}/]", "\\\\$0"))
              .collect(Collectors.joining("|", "(", ")"));
      case "json" ->
          (choice.isMultiple()
                  ? Json.array().addAll(values.stream().map(TextNode::valueOf).toList())
                  : TextNode.valueOf(values.get(0)))
              .toString();
      case "raw", "csv", "text" -> String.join(",", values);
      default -> throw new InputException("the variable format [" + format + "] is not supported");
    };
  }

  /** A number stays as it is, so that it can end a range. */
  private static String escape(String value) {
    return value.matches("-?\\d+(\\.\\d+)?")
        ? value
        : Dsl.escapeLucene(value).replaceAll("\\s", "\\\\$0");
  }
}
