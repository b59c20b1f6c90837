package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out types and spellings from every document of a file, and from what the request needs. */
final class Inference {
  /** The engines' default limit on the fields of an index. */
  private static final int MOST_FIELDS = 1_000;

  private static final Set<String> NUMBER_TYPES =
      Set.of(
          "long",
          "integer",
          "short",
          "byte",
          "double",
          "float",
          "half_float",
          "scaled_float",
          "unsigned_long");

  private final DataFile file;
  private final RequestFields request;
  private final Hints hints;
  private final Map<String, JsonNode> declared;
  private final Map<String, FieldProfile> profiles = new LinkedHashMap<>();
  private final Set<String> objects = new LinkedHashSet<>();

  /** What was found: mappings for the fields that had none, and how to read each field. */
  record Findings(
      Map<String, ObjectNode> fields, Map<String, Reading> readings, List<String> notes) {
    static final Findings NONE = new Findings(Map.of(), Map.of(), List.of());
  }

  Inference(DataFile file, RequestFields request, Hints hints, IndexDefinition definition) {
    this.file = file;
    this.request = request;
    this.hints = hints;
    this.declared = definition.fields();
  }

  void add(Document document) {
    document.fields().forEachEntry((key, value) -> add(key, value, document.line()));
  }

  private void add(String path, JsonNode value, long line) {
    if (value.isArray()) {
      value.forEach(element -> add(path, element, line));
    } else if (value.isObject() && !isOpaque(path)) {
      objects.add(path);
      value.forEachEntry((key, child) -> add(path + "." + key, child, line));
    } else if (!value.isNull()) {
      profiles
          .computeIfAbsent(path, unused -> new FieldProfile(file, path, candidates(path)))
          .add(value, line);
      if (profiles.size() > MOST_FIELDS) {
        throw file.at(line)
            .error(
                "the documents have more than "
                    + MOST_FIELDS
                    + " different fields. Give a mapping");
      }
    }
  }

  /**
   * @param reader the file's reader, which says whether its strings were meant as strings
   */
  Findings finish(DocumentReader reader) {
    Map<String, ObjectNode> fields = new LinkedHashMap<>();
    Map<String, Reading> readings = new HashMap<>();
    List<String> notes = new ArrayList<>();
    for (String path : objects) {
      if (request.usesOf(path).contains(Use.NESTED) && !declared.containsKey(path)) {
        fields.put(path, Json.object().put("type", "nested"));
      }
    }
    profiles.forEach(
        (path, profile) -> {
          FieldProfile.Verdict verdict = verdict(path, profile, reader);
          notes.addAll(verdict.notes());
          if (verdict.reading() != null) {
            readings.put(path, verdict.reading());
          }
          if (!declared.containsKey(path) && !path.equals("_doc_count")) {
            fields.put(path, mapping(path, verdict.type()));
          }
        });
    return new Findings(fields, readings, notes);
  }

  private FieldProfile.Verdict verdict(String path, FieldProfile profile, DocumentReader reader) {
    String need = need(path);
    if (reader instanceof CsvReader table) {
      return profile.verdict(need, table.hintsAtDecimalCommas());
    }
    FieldProfile.Verdict text = new FieldProfile.Verdict("keyword", null, List.of());
    if (need != null || !profile.allStrings() || request.usesOf(path).contains(Use.RANGE)) {
      return profile.verdict(need, false);
    }
    // JSON has numbers of its own, so "7" is text. It has no dates, so those still count.
    return profile.holdsDates() ? profile.verdict(null, false) : text;
  }

  private boolean isOpaque(String path) {
    String type = declaredType(path);
    return request.usesOf(path).contains(Use.GEO)
        || !(type.isEmpty() || type.equals("object") || type.equals("nested"));
  }

  private String declaredType(String path) {
    JsonNode field = declared.get(path);
    return field == null ? "" : field.path("type").asText();
  }

  private @Nullable String need(String path) {
    String type = declaredType(path);
    Set<Use> uses = request.usesOf(path);
    if (type.equals("boolean")) {
      return "true or false";
    }
    if (type.startsWith("date") || uses.contains(Use.DATE)) {
      return "a date";
    }
    return NUMBER_TYPES.contains(type) || uses.contains(Use.ARITHMETIC) ? "a number" : null;
  }

  private Set<Reading> candidates(String path) {
    Set<Reading> readings = EnumSet.noneOf(Reading.class);
    Set<Use> uses = request.usesOf(path);
    JsonNode field = declared.get(path);
    String type = declaredType(path);
    if (field != null && (field.has("format") || field.has("ignore_malformed"))) {
      return readings;
    }
    if (NUMBER_TYPES.contains(type)) {
      readings.addAll(EnumSet.of(Reading.DECIMAL_POINT, Reading.DECIMAL_COMMA));
    } else if (type.equals("boolean")) {
      readings.add(Reading.BOOLEAN);
    } else if (type.equals("date")
        || type.equals("date_nanos")
        || (field == null && uses.contains(Use.DATE))) {
      readings.addAll(
          EnumSet.of(
              Reading.EPOCH_MILLIS, Reading.EPOCH_SECONDS, Reading.DAY_FIRST, Reading.MONTH_FIRST));
    } else if (field == null
        && !uses.contains(Use.GEO)
        && !uses.contains(Use.IP)
        && request.usesOf(path + ".keyword").isEmpty()) {
      readings.addAll(EnumSet.range(Reading.DECIMAL_POINT, Reading.BOOLEAN));
    }
    readings.removeIf(this::isRuledOut);
    return readings;
  }

  private boolean isRuledOut(Reading reading) {
    return switch (reading) {
      case DECIMAL_POINT -> hints.decimal() == Hints.Decimal.COMMA;
      case DECIMAL_COMMA -> hints.decimal() == Hints.Decimal.POINT;
      case DAY_FIRST -> hints.dates() == Hints.DateOrder.MDY;
      case MONTH_FIRST -> hints.dates() == Hints.DateOrder.DMY;
      default -> false;
    };
  }

  private ObjectNode mapping(String path, String type) {
    Set<Use> uses = request.usesOf(path);
    ObjectNode field = Json.object().put("type", type);
    if (uses.contains(Use.GEO)) {
      return field.put("type", "geo_point");
    }
    if (uses.contains(Use.IP)) {
      return field.put("type", "ip");
    }
    if (type.equals("keyword")) {
      if (uses.contains(Use.FULL_TEXT) && !uses.contains(Use.GROUP)) {
        field.put("type", "text");
      }
      if (request.mayReadKeywordOf(path)) {
        field.putObject("fields").putObject("keyword").put("type", "keyword");
      }
    }
    return field;
  }
}
