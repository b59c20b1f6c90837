package dev.shardlab.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.input.Snippet;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A scenario's variables. {@code $name} as a whole value keeps its type, {@code ${name}} goes
 * inside a string, and {@code $$} is a dollar sign where it would start either.
 *
 * @param overridden the names that the command line has set
 */
record Variables(Map<String, JsonNode> values, Set<String> overridden) {
  private static final Pattern WHOLE = Pattern.compile("\\$(\\$?)([A-Za-z_]\\w*)");
  private static final Pattern INSIDE = Pattern.compile("\\$(\\$?)\\{([A-Za-z_]\\w*)}");

  static Variables of(JsonNode declared, Map<String, JsonNode> overrides) {
    Map<String, JsonNode> values = new LinkedHashMap<>();
    declared.forEachEntry((name, value) -> values.put(name, overrides.getOrDefault(name, value)));
    return new Variables(values, overrides.keySet());
  }

  static Set<String> namesIn(String text) {
    return INSIDE.matcher(text).results().map(match -> match.group(2)).collect(Collectors.toSet());
  }

  Variables with(ObjectNode more) {
    Map<String, JsonNode> merged = new LinkedHashMap<>(values);
    more.forEachEntry(merged::put);
    return new Variables(merged, overridden);
  }

  /** Whether this value, as it is written, comes from the command line. */
  boolean isFromCommandLine(JsonNode written) {
    Matcher whole = WHOLE.matcher(written.asText());
    Matcher inside = INSIDE.matcher(written.asText());
    return whole.matches()
        ? overridden.contains(whole.group(2))
        : inside.lookingAt() && overridden.contains(inside.group(2));
  }

  Snippet apply(Snippet written) {
    return written.with(fill(written));
  }

  /** Fills the variables that exist into a script, and leaves the rest, which may be its data. */
  String fillKnown(String text) {
    return INSIDE
        .matcher(text)
        .replaceAll(
            match -> {
              JsonNode value =
                  match.group(1).isEmpty()
                      ? values.get(match.group(2))
                      : TextNode.valueOf(match.group().substring(1));
              return Matcher.quoteReplacement(value == null ? match.group() : text(value));
            });
  }

  private JsonNode fill(Snippet written) {
    JsonNode node = written.node();
    if (node.isObject()) {
      ObjectNode object = Json.object();
      node.forEachEntry(
          (key, value) -> {
            Snippet child = written.child(key);
            JsonNode filled = fill(child);
            // A variable without a value takes its option away, which leaves the engine's default.
            if (!filled.isNull() || value.isNull()) {
              object.set(text(fill(key, child)), filled);
            }
          });
      return object;
    }
    if (node.isArray()) {
      return Json.array()
          .addAll(
              IntStream.range(0, node.size())
                  .mapToObj(index -> fill(written.child(index)))
                  .toList());
    }
    return node.isTextual() ? fill(node.asText(), written) : node;
  }

  private JsonNode fill(String text, Snippet place) {
    Matcher whole = WHOLE.matcher(text);
    if (whole.matches()) {
      return valueOf(whole, place);
    }
    return TextNode.valueOf(
        INSIDE
            .matcher(text)
            .replaceAll(match -> Matcher.quoteReplacement(text(valueOf(match, place)))));
  }

  private JsonNode valueOf(MatchResult reference, Snippet place) {
    if (!reference.group(1).isEmpty()) {
      return TextNode.valueOf(reference.group().substring(1));
    }
    JsonNode value = values.get(reference.group(2));
    if (value == null) {
      String suggestion = Options.suggestion(reference.group(2), values.keySet());
      throw place.error(
          "unknown variable ["
              + reference.group(2)
              + "]:"
              + (suggestion.isEmpty()
                  ? " declare it under variables, or write $$ for a dollar sign"
                  : suggestion));
    }
    return value;
  }

  private static String text(JsonNode value) {
    return value.isContainerNode() ? value.toString() : value.asText();
  }
}
