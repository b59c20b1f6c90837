package dev.shardlab.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.dashboard.AggregationLabels;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.PanelAggregation;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.input.Place;
import dev.shardlab.json.Json;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A panel's search in the form that is measured. Ids such as {@code 2} are replaced by names that
 * occur nowhere else, so that labels can take their place in any sentence about the answer.
 */
final class PanelQuestion {
  /** The aggregation that stands for the number of hits. */
  static final String COUNT = "Count";

  /** They only shape the hits, which are not compared, and would make every field be loaded. */
  private static final List<String> OF_HITS =
      List.of(
          "_source",
          "fields",
          "script_fields",
          "stored_fields",
          "docvalue_fields",
          "highlight",
          "sort",
          "version",
          "from",
          "search_after",
          "collapse",
          "seq_no_primary_term",
          "profile");

  private static final Pattern STAND_IN = Pattern.compile("agg_\\d+_");

  private final PanelSearch search;
  private final Map<String, String> standIns = new HashMap<>();
  private final Map<String, Outline> originals = new HashMap<>();
  private final Question question;

  PanelQuestion(PanelSearch search, Place place) {
    this.search = search;
    for (Outline outline : Outline.byPath(Outline.under(search.body())).values()) {
      if (!AggregationLabels.of(search, outline).equals(outline.name())
          && !standIns.containsKey(outline.name())) {
        String standIn = "agg_" + standIns.size() + "_";
        standIns.put(outline.name(), standIn);
        originals.put(standIn, outline);
      }
    }
    ObjectNode body = search.body().deepCopy().without(OF_HITS);

    renameUnder(body);
    if (search.countsHits()) {
      body.withObjectProperty("aggs").set(COUNT, Dsl.of("filter", Dsl.matchAll()));
    }
    this.question = new Question(search.source(place).with(body));
  }

  private PanelQuestion(PanelQuestion other, ObjectNode body) {
    this.search = other.search;
    this.standIns.putAll(other.standIns);
    this.originals.putAll(other.originals);
    this.question = new Question(other.question.source().with(body));
  }

  /** A changed search, whose aggregations have the same names. */
  PanelQuestion with(ObjectNode body) {
    return new PanelQuestion(this, body);
  }

  PanelSearch search() {
    return search;
  }

  Question question() {
    return question;
  }

  /** The name that the aggregation with this id is measured under. */
  String nameOf(String id) {
    return standIns.getOrDefault(id, id);
  }

  String idOf(String name) {
    Outline original = originals.get(name);
    return original == null ? name : original.name();
  }

  PanelAggregation presentationOf(Outline measured) {
    return search.aggregation(idOf(measured.name()));
  }

  String labelOf(Outline measured) {
    return AggregationLabels.of(
        search,
        new Outline(
            idOf(measured.name()), measured.kind(), measured.options(), measured.children()));
  }

  /** A sentence about the answer, with labels for names. */
  String labelled(String sentence) {
    return STAND_IN
        .matcher(sentence.replaceAll("(?<=agg_\\d{1,5}_)>|>(?=agg_\\d)", " > "))
        .replaceAll(
            name -> {
              Outline original = originals.get(name.group());
              return Matcher.quoteReplacement(
                  original == null
                      ? name.group()
                      : '"' + AggregationLabels.of(search, original) + '"');
            });
  }

  private void renameUnder(JsonNode parent) {
    if (!(Outline.aggregationsOf(parent) instanceof ObjectNode level)) {
      return;
    }
    renameKeys(level, this::nameOf);
    for (JsonNode definition : level) {
      Outline outline = Outline.of("", definition);
      if (outline.options() instanceof ObjectNode options && !outline.kind().equals("filter")) {
        for (String key :
            outline.kind().equals("bucket_sort")
                ? List.of("sort")
                : List.of("order", "buckets_path")) {
          if (options.has(key)) {
            options.set(key, renamePaths(options.path(key), !key.equals("buckets_path")));
          }
        }
      }
      renameUnder(definition);
    }
  }

  /** An order has its paths as keys, and a script's {@code buckets_path} has them as values. */
  private JsonNode renamePaths(JsonNode paths, boolean inKeys) {
    if (paths instanceof ObjectNode object && inKeys) {
      renameKeys(object, this::renamePath);
    } else if (paths instanceof ObjectNode object) {
      object.properties().forEach(entry -> entry.setValue(renamePaths(entry.getValue(), false)));
    } else if (paths.isArray()) {
      return Json.array()
          .addAll(paths.valueStream().map(path -> renamePaths(path, inKeys)).toList());
    }
    return paths.isTextual() ? TextNode.valueOf(renamePath(paths.asText())) : paths;
  }

  private String renamePath(String path) {
    return Stream.of(path.split(">", -1))
        .map(
            step -> {
              String id = standIns.containsKey(step) ? step : step.replaceFirst("[.\\[].*", "");
              return nameOf(id) + step.substring(id.length());
            })
        .collect(Collectors.joining(">"));
  }

  private static void renameKeys(ObjectNode object, UnaryOperator<String> rename) {
    Map<String, JsonNode> renamed = new LinkedHashMap<>();
    object.forEachEntry((key, value) -> renamed.put(rename.apply(key), value));
    object.removeAll().setAll(renamed);
  }
}
