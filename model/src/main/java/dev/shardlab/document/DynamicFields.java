package dev.shardlab.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.DynamicTemplate;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.mapping.ObjectProperty.Dynamic;
import dev.shardlab.settings.Setting;
import dev.shardlab.time.DateFormat;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Chooses the mapping of a field that is seen for the first time. */
final class DynamicFields {
  private static final List<String> DEFAULT_DATE_FORMATS =
      List.of(DateFormat.DEFAULT_PATTERN, "yyyy/MM/dd HH:mm:ss||yyyy/MM/dd||epoch_millis");
  private static final int KEYWORD_LENGTH = 256;

  /** A value's type as templates name it, and as it is mapped when no template matches. */
  private record DetectedType(String jsonType, String fieldType, @Nullable String dateFormat) {
    static final DetectedType OBJECT = new DetectedType("object", "object", null);
    static final DetectedType STRING = new DetectedType("string", "text", null);
    static final DetectedType LONG = new DetectedType("long", "long", null);
    static final DetectedType DOUBLE = new DetectedType("double", "float", null);
    static final DetectedType BOOLEAN = new DetectedType("boolean", "boolean", null);
  }

  private final Mapping mapping;
  private final List<DynamicTemplate> templates;
  private final List<String> dateFormats;
  private final boolean detectsNumbers;
  private final int fieldLimit;
  private int added;

  DynamicFields(Mapping mapping) {
    this.mapping = mapping;
    this.fieldLimit = mapping.settings().integer(Setting.TOTAL_FIELDS_LIMIT);
    this.templates = DynamicTemplate.parseAll(mapping.parameter("dynamic_templates"));
    this.detectsNumbers = mapping.parameter("numeric_detection").asBoolean(false);
    JsonNode formats = mapping.parameter("dynamic_date_formats");
    List<String> chosen =
        formats.isArray()
            ? formats.valueStream().map(JsonNode::asText).toList()
            : DEFAULT_DATE_FORMATS;
    this.dateFormats = mapping.parameter("date_detection").asBoolean(true) ? chosen : List.of();
  }

  /**
   * Maps the field whose first value the parser is at. Returns null if there is to be none: for a
   * null, where unmapped fields are ignored, and for an array, whose elements then decide.
   */
  @Nullable PropertyTarget forValue(ObjectTarget parent, String name, JsonParser json)
      throws IOException {
    JsonToken token = json.currentToken();
    Field runtime = mapping.runtimeField(parent.property().pathOf(name));
    if (runtime != null && runtime.isDerived()) {
      throw new ParsingFailure(
          "failed to parse field [" + runtime.path() + "]: a derived field takes no values");
    } else if (runtime != null) {
      return null;
    }
    if (parent.property().properties().get(name) instanceof Field incomplete) {
      String parameter = incomplete.type().parameterAwaitingValue();
      boolean gives = token != JsonToken.VALUE_NULL && token != JsonToken.START_ARRAY;
      return gives
          ? parent.addField(name, incomplete.toJson().put(parameter, json.getText()))
          : null;
    }
    if (token == JsonToken.VALUE_NULL || token == JsonToken.START_ARRAY) {
      if (parent.property().dynamic() == Dynamic.STRICT) {
        throw strict(parent, name);
      }
      return token == JsonToken.START_ARRAY && templateTakesArrays(parent, name)
          ? forObject(parent, name)
          : null;
    }
    return parent.property().dynamic() == Dynamic.FALSE
        ? null
        : addField(parent, name, detect(json));
  }

  @Nullable PropertyTarget forObject(ObjectTarget parent, String name) {
    return mapping.runtimeField(parent.property().pathOf(name)) != null
        ? null
        : addField(parent, name, DetectedType.OBJECT);
  }

  /** Whether a template maps the field to a type for which an array is one value. */
  private boolean templateTakesArrays(ObjectTarget parent, String name) {
    ObjectNode definition = fromTemplate(parent, name, DetectedType.OBJECT);
    try {
      return definition != null
          && mapping.newProperty(parent.property(), name, definition) instanceof Field field
          && field.supports(Capability.ARRAY_VALUES);
    } catch (EngineException invalidForAnObject) {
      return false;
    }
  }

  private @Nullable PropertyTarget addField(
      ObjectTarget parent, String name, DetectedType detected) {
    Dynamic dynamic = parent.property().dynamic();
    ObjectNode definition = fromTemplate(parent, name, detected);
    if (dynamic == Dynamic.STRICT
        || (dynamic == Dynamic.STRICT_ALLOW_TEMPLATES && definition == null)) {
      throw strict(parent, name);
    }
    if (dynamic == Dynamic.FALSE
        || (dynamic == Dynamic.FALSE_ALLOW_TEMPLATES && definition == null)) {
      return null;
    }
    if (definition == null) {
      definition = byDefault(detected);
    }
    if (!parent.hasNewField(name) && ++added > fieldLimit) {
      throw overLimit(
          EngineException.illegalArgument(
              "Limit of total fields [%d] has been exceeded while adding new fields"
                  .formatted(fieldLimit)));
    }
    return parent.addField(name, definition);
  }

  void startDocument() {
    added = 0;
  }

  /** Refuses an update that the mapping would not take. */
  void check(JsonNode update) {
    try {
      mapping.merge(update);
    } catch (EngineException e) {
      throw overLimit(e);
    }
  }

  private RuntimeException overLimit(EngineException refusal) {
    return mapping.engine().has(MappingTraits.LIMITS_FAIL_PARSING)
        ? new ParsingFailure("failed to parse: " + refusal.reason())
        : refusal;
  }

  private @Nullable ObjectNode fromTemplate(
      ObjectTarget parent, String name, DetectedType detected) {
    for (DynamicTemplate template : templates) {
      if (template.matches(name, parent.property().pathOf(name), detected.jsonType())) {
        return withFormat(template.definition(name, detected.fieldType()), detected);
      }
    }
    return null;
  }

  private ObjectNode byDefault(DetectedType detected) {
    ObjectNode definition = Json.object().put("type", detected.fieldType());
    if (detected.equals(DetectedType.STRING)) {
      ObjectNode keyword = definition.putObject("fields").putObject("keyword");
      keyword.put("type", "keyword").put("ignore_above", KEYWORD_LENGTH);
    }
    return withFormat(definition, detected);
  }

  private ObjectNode withFormat(ObjectNode definition, DetectedType detected) {
    boolean date = definition.path("type").asText().equals("date");
    String format = detected.dateFormat();
    if (!date
        || format == null
        || format.equals(DateFormat.DEFAULT_PATTERN)
        || definition.has("format")) {
      return definition;
    }
    if (mapping.engine().has(MappingTraits.PRINT_FORMATS)) {
      definition.put("print_format", format.replaceFirst("\\|\\|.*", ""));
    }
    if (mapping.engine().has(MappingTraits.DETECTED_DATES_NAME_A_LOCALE)
        && DEFAULT_DATE_FORMATS.contains(format)) {
      definition.put("locale", "");
    }
    return definition.put("format", format);
  }

  private DetectedType detect(JsonParser json) throws IOException {
    return switch (json.currentToken()) {
      case START_OBJECT -> DetectedType.OBJECT;
      case VALUE_NUMBER_INT -> DetectedType.LONG;
      case VALUE_NUMBER_FLOAT -> DetectedType.DOUBLE;
      case VALUE_STRING -> detect(json.getText());
      default -> DetectedType.BOOLEAN;
    };
  }

  /** A string that reads as a number is never taken for a date. */
  private DetectedType detect(String text) {
    if (parses(() -> Double.valueOf(text))) {
      if (!detectsNumbers) {
        return DetectedType.STRING;
      }
      return parses(() -> Long.valueOf(text)) ? DetectedType.LONG : DetectedType.DOUBLE;
    }
    return dateFormats.stream()
        .filter(format -> DateFormat.of(format).matches(text))
        .findFirst()
        .map(format -> new DetectedType("date", "date", format))
        .orElse(DetectedType.STRING);
  }

  private static boolean parses(Supplier<Number> parse) {
    try {
      return parse.get() != null;
    } catch (NumberFormatException e) {
      return false;
    }
  }

  private static EngineException strict(ObjectTarget parent, String name) {
    String path = parent.property().path();
    return EngineException.badRequest(
        "strict_dynamic_mapping_exception",
        "mapping set to %s, dynamic introduction of [%s] within [%s] is not allowed"
            .formatted(
                parent.property().dynamic().name().toLowerCase(Locale.ROOT),
                name,
                path.isEmpty() ? "_doc" : path));
  }
}
