package dev.shardlab.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Documents, their mapping and searches of them, drawn from a seed. Fields and buckets are named
 * after the options of requests. JSON is written with single quotes, and {@code <name>} stands for
 * a field or for a further draw.
 */
final class RandomSearches {
  /** Who knows the types. */
  enum Mode {
    /** Both sides get the mapping. */
    MAPPED,
    /** The server gets the mapping, and the file is read without it. */
    INFERRED,
    /** Neither does, and the searches are written for dynamic mapping. */
    DYNAMIC
  }

  private static final List<String> NAMES =
      List.of(
          "path",
          "field",
          "fields",
          "script",
          "aggs",
          "query",
          "filter",
          "filters",
          "sort",
          "size",
          "missing",
          "terms",
          "order",
          "source",
          "id",
          "top_hits",
          "buckets_path",
          "match",
          "doc",
          "range");
  private static final List<String> ROLES =
      List.of(
          "tag", "tags", "text", "whole", "real", "date", "flag", "ip", "point", "object", "nested",
          "alias", "all");
  private static final Pattern HOLE = Pattern.compile("<([\\w.]+)>");

  private static final List<String> QUERIES =
      List.of(
          "{'term': {'<key>': '<word>'}}",
          "{'terms': {'<key>': ['<word>', '<word>']}}",
          "{'prefix': {'<key>': 'r'}}",
          "{'wildcard': {'<key>': '*e*'}}",
          "{'term': {'<flag>': true}}",
          "{'range': {'<number>': {'gte': <digit>}}}",
          "{'range': {'<date>': {'lt': '2026-03-0<digit>T12:00:00Z'}}}",
          "{'exists': {'field': '<key>'}}",
          "{'exists': {'field': '<object>'}}",
          "{'match': {'<text>': '<word>'}}",
          "{'match_phrase': {'<text>': '<word> <word>'}}",
          "{'multi_match': {'query': '<word>', 'fields': ['<text>^2']}}",
          "{'query_string': {'query': '<text>:<word> OR <whole>:>=<digit>'}}",
          "{'query_string': {'query': '<word> AND _exists_:<real>', 'default_field': '<text>'}}",
          "{'query_string': {'query': '*'}}",
          "{'simple_query_string': {'query': '<word> -<word>', 'fields': ['<text>']}}",
          "{'script': {'script': 'doc[\\'<whole>\\'].size() > 0 && doc[\\'<whole>\\'].value > <digit>'}}",
          "{'script': {'script': {'source': 'doc[params.f].size() == 1', 'params': {'f': '<real>'}}}}",
          "{'script': {'script': 'params._source.<whole> == <digit>'}}",
          "{'bool': {'should': [<query>, <query>], 'must_not': <query>}}",
          "{'bool': {'filter': <query>}}",
          "{'constant_score': {'filter': <query>}}",
          "{'dis_max': {'queries': [<query>, <query>]}}",
          "{'boosting': {'positive': <query>, 'negative': <query>, 'negative_boost': 0.5}}",
          "{'function_score': {'query': <query>, 'field_value_factor': {'field': '<whole>', 'missing': 1}, 'boost_mode': 'replace', 'min_score': <digit>}}");
  private static final List<String> TYPED_QUERIES =
      List.of(
          "{'term': {'<ip>': '10.0.1.0/24'}}",
          "{'range': {'<ip>': {'gte': '10.0.0.20'}}}",
          "{'geo_distance': {'distance': '<digit>00km', '<point>': [3, 3]}}",
          "{'nested': {'path': '<nested>', 'query': {'range': {'<nested>.path': {'gte': <digit>}}}}}",
          "{'nested': {'path': '<nested>', 'query': {'match_all': {}}}}");
  private static final List<String> OPEN_QUERIES =
      List.of(
          "{'query_string': {'query': '<word>'}}",
          "{'simple_query_string': {'query': '<word> <digit>'}}",
          "{'multi_match': {'query': '<word>', 'fields': []}}",
          "{'multi_match': {'query': '<word>', 'fields': ['<object>.*'], 'lenient': true}}");
  private static final List<String> MAPPED_QUERIES =
      List.of(
          "{'match': {'<all>': '<word>'}}",
          "{'term': {'<alias>': '<word>'}}",
          "{'term': {'<text>.raw': '<word>'}}");

  private static final List<String> METRICS =
      List.of(
          "{'sum': {'field': '<number>'}}",
          "{'stats': {'field': '<number>'}, 'meta': {'field': 'Some label'}}",
          "{'max': {'field': '<date>'}}",
          "{'cardinality': {'field': '<key>'}}",
          "{'value_count': {'field': '<key>'}}",
          "{'percentiles': {'field': '<number>', 'percents': [50], 'hdr': {}}}",
          "{'weighted_avg': {'value': {'field': '<real>'}, 'weight': {'field': '<whole>'}}}",
          "{'sum': {'script': 'doc[\\'<real>\\'].empty ? 0 : doc[\\'<real>\\'].value'}}",
          "{'top_hits': {'size': 2, 'sort': [{'<number>': 'desc'}, '<key>']}}");
  private static final List<String> LISTS =
      List.of(
          "{'terms': {'field': '<key>', 'size': 2, 'shard_size': 2}<inside>}",
          "{'terms': {'field': '<number>', 'order': {'_key': 'desc'}, 'size': 3}<inside>}",
          "{'multi_terms': {'terms': [{'field': '<key>'}, {'field': '<whole>'}], 'size': 3}<inside>}",
          "{'histogram': {'field': '<number>', 'interval': 3}<inside>}",
          "{'date_histogram': {'field': '<date>', 'fixed_interval': '3d'}<inside>}",
          "{'range': {'field': '<number>', 'ranges': [{'to': 4}, {'from': 3}]}<inside>}",
          "{'filter': <query><inside>}",
          "{'filters': {'filters': {'<name>': <query>, 'other': <query>}}<inside>}",
          "{'missing': {'field': '<key>'}<inside>}");
  private static final List<String> TYPED_LISTS =
      List.of(
          "{'nested': {'path': '<nested>'}}",
          "{'nested': {'path': '<nested>'}, 'aggs': {'<name>': {'terms': {'field': '<nested>.field'}, 'aggs': {'up': {'reverse_nested': {}}}}}}",
          "{'ip_range': {'field': '<ip>', 'ranges': [{'to': '10.0.1.0'}]}}",
          "{'geohash_grid': {'field': '<point>', 'precision': 2}}");
  private static final List<String> TOP_LISTS =
      List.of(
          "{'composite': {'sources': [{'<name>': {'terms': {'field': '<key>'}}}]}<inside>}",
          "{'global': {}<inside>}");
  private static final String SIGNIFICANT =
      "{'significant_terms': {'field': '<key>', 'min_doc_count': 1}}";

  private final Random random;
  private final Mode mode;
  private final Map<String, String> fields = new HashMap<>();
  private int depth;

  RandomSearches(Random random, Mode mode) {
    this.random = random;
    this.mode = mode;
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    ROLES.forEach(role -> fields.put(role, names.remove(0)));
  }

  String mapping() {
    String extras =
        mode == Mode.MAPPED
            ? ", '<alias>': {'type': 'alias', 'path': '<tag>'}, '<all>': {'type': 'text'}"
            : "";
    return draw(
        """
        {'properties': {'<tag>': {'type': 'keyword'}, '<tags>': {'type': 'keyword'%s},
          '<text>': {'type': 'text', 'fields': {'raw': {'type': 'keyword'}}}, '<whole>': {'type': 'long'},
          '<real>': {'type': 'double'}, '<date>': {'type': 'date'}, '<flag>': {'type': 'boolean'},
          '<ip>': {'type': 'ip'}, '<point>': {'type': 'geo_point'},
          '<object>': {'properties': {'field': {'type': 'keyword'}, 'script': {'type': 'long'}}},
          '<nested>': {'type': 'nested', 'properties': {'field': {'type': 'keyword'}, 'path': {'type': 'long'}}}%s}}"""
            .formatted(mode == Mode.MAPPED ? ", 'copy_to': '<all>'" : "", extras));
  }

  /** The first has every field. */
  List<String> documents() {
    List<String> members =
        List.of(
            "'<tag>': '<word>'",
            "'<tags>': ['<word>', '<word>']",
            "'<text>': '<word> <word> <word>'",
            "'<whole>': <digit>",
            "'<real>': <digit>.25",
            "'<date>': '2026-03-0<digit>T0<digit>:30:00Z'",
            "'<flag>': <boolean>",
            "'<ip>': '10.0.<bit>.<digit>0'",
            "'<point>': {'lat': <digit>.5, 'lon': <digit>.5}",
            "'<object>': {'field': '<word>', 'script': <digit>}",
            "'<nested>': [{'field': '<word>', 'path': <digit>}, {'field': '<word>'}]");
    return IntStream.range(0, 5 + random.nextInt(30))
        .mapToObj(
            number ->
                draw(
                    members.stream()
                        .filter(member -> number == 0 || random.nextInt(5) > 0)
                        .collect(Collectors.joining(", ", "{", "}"))))
        .toList();
  }

  String search() {
    return draw(
        pick(
                List.of(
                    "{",
                    "{'query': <query>, ",
                    "{'query': <query>, 'sort': '<number>', 'collapse': {'field': '<whole>'}, ",
                    "{'post_filter': <query>, "))
            + "'size': 0, 'aggs': {'<name>': <top>, 'second': <top>}}");
  }

  private String draw(String template) {
    return fill(template).replaceAll("(?<!\\\\)'", "\"").replace("\\'", "'");
  }

  private String fill(String template) {
    depth++;
    String filled =
        HOLE.matcher(template).replaceAll(hole -> Matcher.quoteReplacement(valueOf(hole.group(1))));
    depth--;
    return filled;
  }

  private String valueOf(String hole) {
    boolean typed = mode != Mode.DYNAMIC;
    return switch (hole) {
      case "word" -> pick(List.of("red", "green", "blue", "grey", "rose"));
      case "digit" -> String.valueOf(1 + random.nextInt(9));
      case "bit" -> String.valueOf(random.nextInt(2));
      case "boolean" -> String.valueOf(random.nextBoolean());
      case "name" -> pick(NAMES);
      case "key" ->
          fill(pick(List.of("<tag>", "<tags>", "<object>.field"))) + (typed ? "" : ".keyword");
      case "number" -> fill(pick(List.of("<whole>", "<real>", "<object>.script")));
      case "query" ->
          fill(
              pick(
                  depth > 4 ? QUERIES.subList(0, 10) : QUERIES,
                  typed ? TYPED_QUERIES : List.of(),
                  mode == Mode.INFERRED ? List.of() : OPEN_QUERIES,
                  mode == Mode.MAPPED ? MAPPED_QUERIES : List.of()));
      // Without a mapping, objects that no request treats as nested are no documents of the
      // background.
      case "top" ->
          fill(
              pick(
                  METRICS,
                  LISTS,
                  TOP_LISTS,
                  typed ? TYPED_LISTS : List.of(),
                  mode == Mode.INFERRED ? List.of() : List.of(SIGNIFICANT)));
      case "inside" ->
          random.nextBoolean()
              ? ""
              : fill(", 'aggs': {'<name>': " + pick(METRICS, depth > 3 ? List.of() : LISTS) + "}");
      default -> requireNonNull(fields.get(hole), hole);
    };
  }

  @SafeVarargs
  private String pick(List<String>... choices) {
    List<String> all = new ArrayList<>();
    for (List<String> some : choices) {
      all.addAll(some);
    }
    return all.get(random.nextInt(all.size()));
  }
}
