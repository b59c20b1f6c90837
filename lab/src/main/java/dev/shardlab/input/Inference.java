package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.FieldUses.Need;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead.Use;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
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

  private final DataFiles files;
  private final DocumentReader reader;
  private final RequestReads request;
  private final Hints hints;
  private final Map<String, JsonNode> declared;
  private final Map<String, FieldProfile> profiles = new LinkedHashMap<>();

  private final Set<String> pathsOfObjects = new HashSet<>();

  /** What was found: mappings for the fields that had none, and how to read each field. */
  record Findings(
      Map<String, ObjectNode> fields, Map<String, ValueReading> readings, List<String> notes) {
    static final Findings NONE = new Findings(Map.of(), Map.of(), List.of());

    /** For data that stays as it is but for the zone of its times. */
    Findings datesOnly() {
      Map<String, ValueReading> ofDates = new HashMap<>(readings);
      ofDates.values().removeIf(reading -> !reading.isSpelledDate());
      return new Findings(Map.of(), ofDates, List.of());
    }
  }

  Inference(
      DataFiles files,
      DocumentReader reader,
      RequestReads request,
      Hints hints,
      IndexDefinition definition) {
    this.files = files;
    this.reader = reader;
    this.request = request;
    this.hints = hints;
    this.declared = definition.fields();
  }

  void add(DocumentBlock block) {
    for (RawValues values : block.met()) {
      if (values.hadObjects()) {
        pathsOfObjects.add(values.path());
      }
    }
    for (RawValues values : block.withValues()) {
      if (!block.isMetadata(values) && values.size() > 0) {
        profiles
            .computeIfAbsent(values.path(), path -> newProfile(path, values.firstPosition()))
            .addAll(values);
      }
    }
  }

  private FieldProfile newProfile(String path, long line) {
    FieldProfile.Expectation expected = expect(path, line);
    if (profiles.size() == MOST_FIELDS) {
      throw files
          .at(line)
          .error(
              "the documents have more than " + MOST_FIELDS + " different fields. Give a mapping");
    }
    return new FieldProfile(files, reader.dialect(), hints.zone(), expected);
  }

  Findings finish() {
    Map<String, ObjectNode> fields = new LinkedHashMap<>();
    Map<String, ValueReading> readings = new HashMap<>();
    List<String> notes = new ArrayList<>();
    for (String path : pathsOfObjects) {
      if (request.usesOf(path).has(Use.NESTED) && !declared.containsKey(path)) {
        fields.put(path, Json.object().put("type", "nested"));
      }
    }
    profiles.forEach(
        (path, profile) -> {
          FieldProfile.Inferred inferred = profile.infer();
          notes.addAll(inferred.notes());
          if (inferred.reading() != null) {
            readings.put(path, inferred.reading());
          }
          if (!declared.containsKey(path) && !path.equals("_doc_count")) {
            fields.put(path, mapping(path, inferred.type()));
          }
        });
    return new Findings(fields, readings, notes);
  }

  /** Whether an object at this path is a single value, as a point is. Any thread may ask. */
  boolean takesObjects(String path) {
    String type = declaredType(path);
    return request.usesOf(path).has(Use.GEO)
        || !(type.isEmpty() || type.equals("object") || type.equals("nested"));
  }

  private String declaredType(String path) {
    JsonNode field = declared.get(path);
    return field == null ? "" : field.path("type").asText();
  }

  private FieldProfile.Expectation expect(String path, long line) {
    FieldUses uses = request.usesOf(path);
    JsonNode field = declared.get(path);
    Need need = field == null ? uses.need() : needOf(declaredType(path));
    boolean isLeftToTheEngine =
        field != null && (field.has("format") || field.has("ignore_malformed"));
    if (isLeftToTheEngine && need == Need.DATE && hints.zone() != null) {
      throw files
          .at(line)
          .error(
              "a time zone cannot be given for "
                  + path
                  + ", which the engine reads by its mapping's format or ignore_malformed");
    }
    Set<ValueReading> readings = EnumSet.noneOf(ValueReading.class);
    if (field == null ? need != null || !isText(path, uses) : need != null && !isLeftToTheEngine) {
      readings.addAll(readings(need, field != null, uses));
    }
    readings.removeIf(this::isRuledOut);
    return new FieldProfile.Expectation(path, uses, need, field != null, readings);
  }

  private static @Nullable Need needOf(String type) {
    if (NUMBER_TYPES.contains(type)) {
      return Need.NUMBER;
    }
    return type.equals("date") || type.equals("date_nanos")
        ? Need.DATE
        : type.equals("boolean") ? Need.BOOLEAN : null;
  }

  /** Whether the request treats the field as a string, whatever its values look like. */
  private boolean isText(String path, FieldUses uses) {
    return uses.has(Use.GEO, Use.PATTERN)
        || multiFields(path).anyMatch(name -> request.names(path + "." + name));
  }

  private static Set<ValueReading> readings(
      @Nullable Need need, boolean isDeclared, FieldUses uses) {
    if (need == null) {
      return EnumSet.range(
          ValueReading.DECIMAL_POINT,
          uses.has(Use.SORT) ? ValueReading.ADDRESS : ValueReading.BOOLEAN);
    }
    return switch (need) {
      // Aggregations compute with dates and booleans too.
      case NUMBER ->
          EnumSet.range(
              ValueReading.DECIMAL_POINT,
              isDeclared ? ValueReading.DECIMAL_COMMA : ValueReading.BOOLEAN);
      case DATE ->
          EnumSet.of(
              ValueReading.EPOCH_MILLIS,
              ValueReading.EPOCH_SECONDS,
              ValueReading.DAY_FIRST,
              ValueReading.MONTH_FIRST);
      case BOOLEAN -> EnumSet.of(ValueReading.BOOLEAN);
      case ADDRESS -> EnumSet.of(ValueReading.ADDRESS);
    };
  }

  /** The names of those that a string may have: dynamic mapping's, and any that the file shows. */
  private Stream<String> multiFields(String path) {
    return Stream.concat(
            Stream.of("keyword"),
            reader.multiFields().stream()
                .filter(name -> name.startsWith(path + "."))
                .map(name -> name.substring(path.length() + 1)))
        .distinct();
  }

  private boolean isRuledOut(ValueReading reading) {
    return switch (reading) {
      case DECIMAL_POINT -> hints.decimal() == Hints.Decimal.COMMA;
      case DECIMAL_COMMA -> hints.decimal() == Hints.Decimal.POINT;
      case DAY_FIRST -> hints.dates() == Hints.DateOrder.MDY;
      case MONTH_FIRST -> hints.dates() == Hints.DateOrder.DMY;
      default -> false;
    };
  }

  private ObjectNode mapping(String path, String type) {
    FieldUses uses = request.usesOf(path);
    ObjectNode field = Json.object().put("type", uses.has(Use.GEO) ? "geo_point" : type);
    if (uses.has(Use.GEO) || !type.equals("keyword")) {
      return field;
    }
    if (uses.has(Use.WORDS) && !uses.takesWholeValues() && !uses.has(Use.ANY)) {
      field.put("type", "text");
    } else if (uses.has(Use.WORDS, Use.ANY)) {
      field.withObjectProperty("fields").putObject(Field.WORDS).put("type", "text");
    }
    multiFields(path)
        .forEach(
            name -> {
              FieldUses own = request.usesOf(path + "." + name);
              if (!own.reads().isEmpty()) {
                field
                    .withObjectProperty("fields")
                    .putObject(name)
                    .put("type", name.equals("text") ? "text" : "keyword");
              }
            });
    return field;
  }
}
