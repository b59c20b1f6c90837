package dev.shardlab.bench.duel;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.json.Json;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Expands JSON templates at random, from left to right. The rules are in this package's YAML files.
 *
 * <pre>
 * ‹rule›          one of the rule's alternatives    key~:       present 3 times in 10; ~~ is rarer
 * ‹a|b|3›         one of the words                  ...name:    an object whose keys are merged in
 * ‹1..9› ‹01..12› ‹0.0..2.5›  a number              $times: 1..3, $of: x    an array
 * ‹@tag›          the path of a field with the tag  $in: path   the rest is in that nested scope
 * ‹@› ‹@value›    that field again; a value of it
 * </pre>
 *
 * <p>The files write ‹ › as angle brackets. A rule that is too deep in itself, or a tag that no
 * field in scope has, is a dead end: the nearest rule or optional key does without it.
 */
final class Grammar {
  private static final ObjectNode RULES =
      read(
          "index",
          "search",
          "queries",
          "special-queries",
          "metrics",
          "buckets",
          "pipelines",
          "scripts",
          "hits");
  private static final Pattern PLACEHOLDER = Pattern.compile("<([^<> ]+)>");
  private static final Pattern RANGE = Pattern.compile("(-?[\\d.]*\\d)\\.\\.(-?\\d[\\d.]*)");
  private static final Pattern LITERAL =
      Pattern.compile("true|false|null|-?(0|[1-9]\\d*)(\\.\\d+)?");
  private static final double OPTIONAL_CHANCE = 0.3;
  private static final int MAX_RECURSION = 3;
  private static final int ATTEMPTS = 12;

  private static final class DeadEnd extends RuntimeException {
    DeadEnd(String what) {
      super(what, null, false, false);
    }
  }

  private final DuelRandom random;
  private final List<DuelField> fields;
  private final Deque<String> openRules = new ArrayDeque<>();
  private String scope = "";
  private @Nullable DuelField current;

  Grammar(DuelRandom random, List<DuelField> fields) {
    this.random = random;
    this.fields = fields;
  }

  /** A top-level entry of the YAML files, as it is written. */
  static JsonNode entry(String name) {
    return RULES.required(name);
  }

  JsonNode rule(String name) {
    if (Collections.frequency(openRules, name) < MAX_RECURSION) {
      openRules.push(name);
      try {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
          JsonNode expanded = attempt(random.pick(entry(name).valueStream().toList()));
          if (!expanded.isMissingNode()) {
            return expanded;
          }
        }
      } finally {
        openRules.pop();
      }
    }
    throw new DeadEnd(name);
  }

  JsonNode expand(JsonNode template) {
    if (template.isTextual()) {
      return expandText(template.asText());
    }
    if (template.isArray()) {
      return Json.array().addAll(template.valueStream().map(this::expand).toList());
    }
    if (template.has("$times")) {
      ArrayNode items = Json.array();
      for (int left = placeholder(template.path("$times").asText()).asInt(); left > 0; left--) {
        items.add(expand(template.path("$of")));
      }
      return items;
    }
    return template.isObject() ? expandObject(template) : template;
  }

  private JsonNode attempt(JsonNode template) {
    try {
      return expand(template);
    } catch (DeadEnd e) {
      return MissingNode.getInstance();
    }
  }

  private JsonNode expandObject(JsonNode template) {
    String outerScope = scope;
    try {
      ObjectNode object = Json.object();
      for (Map.Entry<String, JsonNode> entry : template.properties()) {
        if (entry.getKey().equals("$in")) {
          scope = entry.getValue().asText();
        } else {
          expandEntry(entry.getKey(), entry.getValue(), object);
        }
      }
      return object;
    } finally {
      scope = outerScope;
    }
  }

  private void expandEntry(String marked, JsonNode template, ObjectNode into) {
    String key = marked.replace("~", "");
    int marks = marked.length() - key.length();
    if (random.chance(Math.pow(OPTIONAL_CHANCE, marks))) {
      String name = expandText(key).asText();
      JsonNode value = marks == 0 ? expand(template) : attempt(template);
      if (name.startsWith("...")) {
        value.forEachEntry(into::set);
      } else if (!value.isMissingNode()) {
        into.set(name, value);
      }
    }
  }

  private JsonNode expandText(String text) {
    Matcher matcher = PLACEHOLDER.matcher(text);
    return matcher.matches()
        ? placeholder(matcher.group(1))
        : TextNode.valueOf(
            matcher.replaceAll(
                match -> Matcher.quoteReplacement(placeholder(match.group(1)).asText())));
  }

  private JsonNode placeholder(String inside) {
    Matcher range = RANGE.matcher(inside);
    if (range.matches()) {
      return word(number(range.group(1), range.group(2)));
    }
    if (inside.contains("|")) {
      return word(random.pick(List.of(inside.split("\\|", -1))));
    }
    return inside.startsWith("@") ? field(inside.substring(1)) : rule(inside);
  }

  /** A number with as many decimals, or leading zeros, as the lower end is written with. */
  private String number(String from, String to) {
    BigDecimal low = new BigDecimal(from);
    long units =
        random.between(
            low.unscaledValue().longValue(),
            new BigDecimal(to).movePointRight(low.scale()).longValue());
    String digits = BigDecimal.valueOf(units, low.scale()).toPlainString();
    return from.matches("0\\d+") ? "0".repeat(from.length() - digits.length()) + digits : digits;
  }

  private JsonNode field(String tag) {
    if (tag.equals("value")) {
      return random.pickSkewed(requireNonNull(current).values());
    }
    if (!tag.isEmpty()) {
      List<DuelField> tagged =
          fields.stream()
              .filter(field -> field.scope().equals(scope) && field.tags().contains(tag))
              .toList();
      if (tagged.isEmpty()) {
        throw new DeadEnd(tag);
      }
      current = random.pick(tagged);
    }
    return TextNode.valueOf(requireNonNull(current).path());
  }

  private static JsonNode word(String text) {
    return LITERAL.matcher(text).matches() ? Json.parse(text) : TextNode.valueOf(text);
  }

  private static ObjectNode read(String... files) {

    ObjectNode rules = Json.object();
    for (String file : files) {
      Benchmarks.yaml(Grammar.class, file + ".yaml").forEachEntry(rules::set);
    }
    return rules;
  }
}
