package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.analysis.Regexes;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.IndexContext;
import dev.shardlab.field.Parameter;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.json.Wildcards;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.RegExp;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;

/** One entry of {@code dynamic_templates}: which new fields it matches, and how it maps them. */
public record DynamicTemplate(
    boolean conditional,
    Predicate<String> names,
    Predicate<String> paths,
    Predicate<String> jsonTypes,
    JsonNode mapping) {

  private static final List<String> JSON_TYPES =
      List.of("*", "object", "string", "long", "double", "boolean", "date", "binary");

  private static final List<String> FIELD_TYPES =
      List.of("text", "keyword", "long", "date", "boolean", "object");

  /** Reads a list that {@link Mapping} has accepted. */
  public static List<DynamicTemplate> parseAll(JsonNode templates) {
    return templates.valueStream().map(DynamicTemplate::parse).toList();
  }

  static JsonNode checkAll(JsonNode templates, IndexContext index) {
    if (!templates.isArray()) {
      throw Parameter.error(
          "Dynamic template syntax error. An array of named objects is expected.");
    }
    for (DynamicTemplate template : parseAll(templates)) {
      if (!template.conditional && index.engine().has(MappingTraits.TEMPLATES_NEED_A_CONDITION)) {
        throw Parameter.error("template must have match, path_match or match_mapping_type set");
      }
      if (index.engine().has(MappingTraits.STRICT_MAPPINGS)
          && FIELD_TYPES.stream().noneMatch(type -> template.suits(type, index))) {
        throw Parameter.error("a dynamic template has the invalid mapping " + template.mapping);
      }
    }
    return templates.deepCopy();
  }

  public boolean matches(String name, String path, String jsonType) {
    return conditional && jsonTypes.test(jsonType) && names.test(name) && paths.test(path);
  }

  /** The definition for a new field, with its placeholders filled. */
  public ObjectNode definition(String name, String dynamicType) {
    UnaryOperator<String> replace =
        text -> text.replace("{name}", name).replaceAll("\\{dynamic(_type|Type)}", dynamicType);
    ObjectNode definition = (ObjectNode) fill(mapping, replace);
    definition.putIfAbsent("type", TextNode.valueOf(dynamicType));
    return definition;
  }

  private boolean suits(String type, IndexContext index) {
    try {
      MappingMerger.merge("name", null, definition("name", type), index);
      return true;
    } catch (EngineException e) {
      return !e.type().equals(Parameter.ERROR);
    }
  }

  private static DynamicTemplate parse(JsonNode named) {
    if (!named.isObject() || named.size() != 1) {
      throw Parameter.error("A dynamic template must be defined with a name");
    }
    String name = named.fieldNames().next();
    return Options.read(name, Parameter.ERROR, named.path(name), DynamicTemplate::read);
  }

  private static DynamicTemplate read(Options options) {
    options.unsupported("runtime");
    String syntax = options.string("match_pattern", "simple");
    if (!syntax.matches("simple|regex")) {
      throw options.invalid("match_pattern", "simple or regex");
    }
    if (!JSON_TYPES.containsAll(options.strings("match_mapping_type"))) {
      throw options.invalid("match_mapping_type", "one of " + JSON_TYPES);
    }
    JsonNode mapping = options.node("mapping");
    if (mapping == null || !mapping.isObject()) {
      throw options.error("template must have mapping set");
    }
    boolean regex = syntax.equals("regex");
    return new DynamicTemplate(
        Stream.of("match", "path_match", "match_mapping_type", "unmatch_mapping_type")
            .anyMatch(options::has),
        filter(options.strings("match"), options.strings("unmatch"), regex),
        filter(options.strings("path_match"), options.strings("path_unmatch"), regex),
        filter(
            options.strings("match_mapping_type"), options.strings("unmatch_mapping_type"), false),
        mapping);
  }

  private static Predicate<String> filter(
      List<String> wanted, List<String> unwanted, boolean regex) {
    Predicate<String> kept = anyOf(unwanted, regex).negate();
    return wanted.isEmpty() ? kept : kept.and(anyOf(wanted, regex));
  }

  private static Predicate<String> anyOf(List<String> patterns, boolean regex) {
    List<Predicate<String>> tests =
        patterns.stream()
            .<Predicate<String>>map(
                pattern -> regex ? regex(pattern)::run : text -> Wildcards.matches(pattern, text))
            .toList();
    return text -> tests.stream().anyMatch(test -> test.test(text));
  }

  /** An automaton, so that no pattern can take long over a name. The whole name must match. */
  private static CharacterRunAutomaton regex(String pattern) {
    if (pattern.matches(".*\\(\\?[^:].*") || pattern.length() > 1000) {
      throw EngineException.unsupported("the dynamic template's pattern [" + pattern + "]");
    }
    try {
      String plain = pattern.replaceAll("^\\^|(?<!\\\\)\\$$", "").replace("(?:", "(");
      return new CharacterRunAutomaton(Regexes.compile(plain, RegExp.NONE));
    } catch (IllegalArgumentException | TooComplexToDeterminizeException e) {
      throw Parameter.error(
          "Pattern [" + pattern + "] of type [regex] is invalid: " + e.getMessage());
    }
  }

  private static JsonNode fill(JsonNode node, UnaryOperator<String> replace) {
    if (node.isObject()) {
      ObjectNode filled = Json.object();
      node.forEachEntry((key, value) -> filled.set(replace.apply(key), fill(value, replace)));
      return filled;
    } else if (node.isArray()) {
      ArrayNode filled = Json.array();
      node.forEach(value -> filled.add(fill(value, replace)));
      return filled;
    }
    return node.isTextual() ? TextNode.valueOf(replace.apply(node.asText())) : node;
  }
}
