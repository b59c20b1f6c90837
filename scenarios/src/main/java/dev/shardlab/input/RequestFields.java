package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fields that searches read. In doubt it names too many, never too few. */
public final class RequestFields {
  private static final Set<String> QUERY_SECTIONS =
      Set.of("query", "post_filter", "filter", "filters", "background_filter", "sort");
  private static final Set<String> OPEN_QUERIES =
      Set.of("query_string", "simple_query_string", "wrapper", "runtime_mappings");
  private static final Pattern SCRIPT_ACCESS =
      Pattern.compile(
          "\\bdoc\\[\\s*['\"]([^'\"]+)['\"]\\s*]|\\bdoc\\b|_source|_fields|\\bfield\\(|\\$\\(");

  private final Map<String, Set<Use>> uses = new LinkedHashMap<>();
  private final Set<String> aggregated = new LinkedHashSet<>();
  private boolean everything;

  private RequestFields() {}

  public static RequestFields of(List<? extends JsonNode> searches) {
    RequestFields fields = new RequestFields();
    searches.forEach(search -> fields.walk("", search, false));
    return fields;
  }

  /** For data that other requests than these will read too. */
  public static RequestFields everythingAnd(List<? extends JsonNode> searches) {
    RequestFields fields = of(searches);
    fields.everything = true;
    return fields;
  }

  /** The fields that aggregations name and give no {@code missing} value for. */
  public Set<String> aggregated() {
    return Collections.unmodifiableSet(aggregated);
  }

  /** What to keep of each document, so that these fields come out as this index fills them. */
  public FieldSelection selection(IndexDefinition definition) {
    Set<String> names = new LinkedHashSet<>(uses.keySet());
    Map<String, JsonNode> mapped = definition.fields();
    mapped.forEach(
        (path, field) -> {
          if (names.contains(path) && field.has("path")) {
            names.add(field.path("path").asText());
          }
        });
    mapped.forEach(
        (path, field) -> {
          if (field.has("copy_to") || field.path("type").asText().equals("join")) {
            names.add(path);
          }
        });
    // A nested document is counted even if none of its fields is read, which needs only its parent.
    names.removeIf(
        name ->
            usesOf(name).contains(Use.NESTED)
                && names.stream().anyMatch(other -> other.startsWith(name + ".")));
    boolean templatesCopy =
        definition.mappings().path("dynamic_templates").findValue("copy_to") != null;
    return everything || templatesCopy ? FieldSelection.all() : FieldSelection.of(names);
  }

  Set<Use> usesOf(String path) {
    return uses.getOrDefault(path, Set.of());
  }

  /** Whether something may read the multi-field that dynamic mapping gives a string. */
  boolean mayReadKeywordOf(String path) {
    return everything || uses.containsKey(path + ".keyword");
  }

  private void walk(String parent, JsonNode node, boolean inQuery) {
    if (node.isArray()) {
      node.forEach(element -> walk(parent, element, inQuery));
    } else if (node.isTextual()) {
      if (parent.equals("sort")) {
        use(node.asText(), Use.FILTER);
      }
    } else {
      everything |=
          OPEN_QUERIES.contains(parent) || (parent.equals("multi_match") && !node.has("fields"));
      node.forEachEntry((key, value) -> visit(parent, node, key, value, inQuery));
    }
  }

  private void visit(String parent, JsonNode owner, String key, JsonNode value, boolean inQuery) {
    if (inQuery) {
      use(key, Use.ofQuery(parent));
    }
    switch (key) {
      case "aggs", "aggregations" -> value.forEach(aggregation -> walk("", aggregation, false));
      case "script" -> readScript(value);
      case "path" -> use(value.asText(), Use.NESTED);
      case "field", "fields", "source_fields", "minimum_should_match_field" -> {
        for (JsonNode name : value.isArray() ? value : List.of(value)) {
          use(
              name.asText().replaceFirst("\\^.*", ""),
              inQuery ? Use.ofQuery(parent) : Use.ofAggregation(parent));
        }
        if (!inQuery && key.equals("field") && value.isTextual() && !owner.has("missing")) {
          aggregated.add(value.asText());
        }
      }
      default -> walk(key, value, inQuery || QUERY_SECTIONS.contains(key));
    }
  }

  private void readScript(JsonNode script) {
    everything |= script.has("id");
    if (script.has("script")) {
      readScript(script.path("script"));
    }
    String source =
        script.isTextual()
            ? script.asText()
            : script.path("source").asText() + script.path("inline").asText();
    for (Matcher access = SCRIPT_ACCESS.matcher(source); access.find(); ) {
      String name = access.group(1);
      if (name == null) {
        everything = true;
      } else {
        use(name, Use.GROUP);
      }
    }
  }

  private void use(String name, Use use) {
    everything |= name.contains("*");
    uses.computeIfAbsent(name, unused -> EnumSet.noneOf(Use.class)).add(use);
  }
}
