package dev.shardlab.mapping;

import static dev.shardlab.mapping.Parameter.ANALYZER;
import static dev.shardlab.mapping.Parameter.BOOST;
import static dev.shardlab.mapping.Parameter.COERCE;
import static dev.shardlab.mapping.Parameter.COPY_TO;
import static dev.shardlab.mapping.Parameter.DEPTH_LIMIT;
import static dev.shardlab.mapping.Parameter.DOC_VALUES;
import static dev.shardlab.mapping.Parameter.EAGER_GLOBAL_ORDINALS;
import static dev.shardlab.mapping.Parameter.FIELDDATA;
import static dev.shardlab.mapping.Parameter.FIELDDATA_FREQUENCY_FILTER;
import static dev.shardlab.mapping.Parameter.FORMAT;
import static dev.shardlab.mapping.Parameter.IGNORE_ABOVE;
import static dev.shardlab.mapping.Parameter.IGNORE_MALFORMED;
import static dev.shardlab.mapping.Parameter.IGNORE_Z_VALUE;
import static dev.shardlab.mapping.Parameter.INDEX;
import static dev.shardlab.mapping.Parameter.INDEX_OPTIONS;
import static dev.shardlab.mapping.Parameter.INDEX_PHRASES;
import static dev.shardlab.mapping.Parameter.INDEX_PREFIXES;
import static dev.shardlab.mapping.Parameter.LOCALE;
import static dev.shardlab.mapping.Parameter.META;
import static dev.shardlab.mapping.Parameter.NORMALIZER;
import static dev.shardlab.mapping.Parameter.NORMS;
import static dev.shardlab.mapping.Parameter.NULL_VALUE;
import static dev.shardlab.mapping.Parameter.PATH;
import static dev.shardlab.mapping.Parameter.POSITION_INCREMENT_GAP;
import static dev.shardlab.mapping.Parameter.PRINT_FORMAT;
import static dev.shardlab.mapping.Parameter.SCALING_FACTOR;
import static dev.shardlab.mapping.Parameter.SEARCH_ANALYZER;
import static dev.shardlab.mapping.Parameter.SEARCH_QUOTE_ANALYZER;
import static dev.shardlab.mapping.Parameter.SIMILARITY;
import static dev.shardlab.mapping.Parameter.SKIP_LIST;
import static dev.shardlab.mapping.Parameter.SPLIT_QUERIES_ON_WHITESPACE;
import static dev.shardlab.mapping.Parameter.STORE;
import static dev.shardlab.mapping.Parameter.TERM_VECTOR;
import static dev.shardlab.mapping.Parameter.TIME_SERIES_DIMENSION;
import static dev.shardlab.mapping.Parameter.TIME_SERIES_METRIC;
import static dev.shardlab.mapping.Parameter.USE_SIMILARITY;
import static dev.shardlab.mapping.Parameter.VALUE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldType.Numeric;
import dev.shardlab.time.DateFormat;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The field types by name: which parameters each takes, and what they make of it. */
final class TypeTable {

  private static final List<String> COMMON =
      List.of("keyword", "text", "long", "integer", "double", "float", "date", "boolean", "nested");

  /** Types that real engines have, and that Shardlab maps but cannot search. */
  private static final Pattern OPAQUE =
      Pattern.compile(
          "join|percolator|completion|search_as_you_type|token_count|version"
              + "|geo_shape|shape|point|xy_point|xy_shape|(dense|sparse|knn)_vector|rank_features?"
              + "|histogram|aggregate_metric_double|murmur3|annotated_text|semantic_text");

  private TypeTable() {}

  /** Refuses a name that is not a type. */
  static Set<Parameter> parameters(String type, String field, Engine engine) {
    Set<Parameter> all =
        switch (type) {
          case "keyword" ->
              stored(
                  NULL_VALUE,
                  EAGER_GLOBAL_ORDINALS,
                  IGNORE_ABOVE,
                  INDEX_OPTIONS,
                  NORMS,
                  SIMILARITY,
                  NORMALIZER,
                  SPLIT_QUERIES_ON_WHITESPACE,
                  USE_SIMILARITY,
                  TIME_SERIES_DIMENSION);
          case "wildcard" ->
              EnumSet.of(NULL_VALUE, IGNORE_ABOVE, NORMALIZER, DOC_VALUES, META, COPY_TO);
          case "flattened", "flat_object" ->
              stored(
                  DEPTH_LIMIT,
                  NULL_VALUE,
                  EAGER_GLOBAL_ORDINALS,
                  IGNORE_ABOVE,
                  INDEX_OPTIONS,
                  SIMILARITY,
                  SPLIT_QUERIES_ON_WHITESPACE);
          case "constant_keyword" -> EnumSet.of(VALUE, META);
          case "text", "match_only_text" ->
              stored(
                  INDEX_OPTIONS,
                  TERM_VECTOR,
                  NORMS,
                  ANALYZER,
                  SEARCH_ANALYZER,
                  SEARCH_QUOTE_ANALYZER,
                  SIMILARITY,
                  EAGER_GLOBAL_ORDINALS,
                  POSITION_INCREMENT_GAP,
                  FIELDDATA,
                  FIELDDATA_FREQUENCY_FILTER,
                  INDEX_PREFIXES,
                  INDEX_PHRASES);
          case "byte",
              "short",
              "integer",
              "long",
              "unsigned_long",
              "half_float",
              "float",
              "double" ->
              stored(
                  IGNORE_MALFORMED,
                  COERCE,
                  NULL_VALUE,
                  SKIP_LIST,
                  TIME_SERIES_DIMENSION,
                  TIME_SERIES_METRIC);
          case "scaled_float" ->
              stored(
                  IGNORE_MALFORMED,
                  COERCE,
                  NULL_VALUE,
                  SKIP_LIST,
                  SCALING_FACTOR,
                  TIME_SERIES_METRIC);
          case "date", "date_nanos" ->
              stored(FORMAT, PRINT_FORMAT, LOCALE, NULL_VALUE, IGNORE_MALFORMED, SKIP_LIST);
          case "boolean" -> stored(NULL_VALUE, IGNORE_MALFORMED, TIME_SERIES_DIMENSION);
          case "ip" -> stored(NULL_VALUE, IGNORE_MALFORMED, TIME_SERIES_DIMENSION);
          case "geo_point" ->
              stored(NULL_VALUE, IGNORE_MALFORMED, IGNORE_Z_VALUE, TIME_SERIES_METRIC);
          case "binary" -> EnumSet.of(STORE, DOC_VALUES, META, COPY_TO);
          case "integer_range", "long_range", "float_range", "double_range", "ip_range" ->
              stored(COERCE, IGNORE_MALFORMED);
          case "date_range" -> stored(COERCE, IGNORE_MALFORMED, FORMAT, LOCALE);
          case "alias" -> EnumSet.of(PATH);
          default ->
              throw Definitions.error(
                  "No handler for type [%s] declared on field [%s]%s"
                      .formatted(type, field, Options.suggestion(type, COMMON)));
        };
    all.removeIf(parameter -> !offers(engine, type, parameter));
    return all;
  }

  /** The type that a checked definition describes. */
  static FieldType type(String name, JsonNode definition, Engine engine) {
    if (isOpaque(name)) {
      return new FieldType.Opaque();
    }
    return switch (name) {
      case "keyword", "wildcard", "flattened", "flat_object" ->
          new FieldType.Keyword(definition.path(IGNORE_ABOVE.key()).asInt(Integer.MAX_VALUE));
      case "constant_keyword" -> new FieldType.Constant(definition.path(VALUE.key()).textValue());
      case "text", "match_only_text" -> text(definition, !name.equals("text"));
      case "scaled_float" ->
          new FieldType.ScaledFloat(definition.path(SCALING_FACTOR.key()).asDouble());
      case "date", "date_nanos" ->
          new FieldType.Date(
              DateFormat.of(
                  definition.path(FORMAT.key()).asText(defaultFormat(name, engine)),
                  locale(definition, engine)),
              !name.equals("date"));
      case "boolean" -> new FieldType.Bool();
      case "ip" -> new FieldType.Ip();
      case "geo_point" -> new FieldType.Geo();
      case "binary" -> new FieldType.Binary();
      default ->
          name.endsWith("_range")
              ? new FieldType.Range(type(name.replace("_range", ""), definition, engine))
              : Numeric.valueOf(name.toUpperCase(Locale.ROOT));
    };
  }

  static boolean isOpaque(String type) {
    return OPAQUE.matcher(type).matches();
  }

  static boolean isNumber(String type) {
    return type.matches("byte|short|integer|(unsigned_)?long|((half|scaled)_)?float|double");
  }

  static String locale(JsonNode definition, Engine engine) {
    String tag = definition.path(LOCALE.key()).asText().replace('_', '-');
    return tag.isEmpty() || tag.equals("ROOT") ? DateFormat.defaultLocale(engine) : tag;
  }

  static String defaultFormat(String type, Engine engine) {
    return type.equals("date_nanos") && engine.has(MappingTraits.NANOS_FORMAT_BY_DEFAULT)
        ? DateFormat.DEFAULT_NANOS_PATTERN
        : DateFormat.DEFAULT_PATTERN;
  }

  private static FieldType text(JsonNode definition, boolean matchOnly) {
    JsonNode filter = definition.path(FIELDDATA_FREQUENCY_FILTER.key());
    String options = definition.path(INDEX_OPTIONS.key()).asText(matchOnly ? "docs" : "positions");
    return new FieldType.Text(
        definition.path(FIELDDATA.key()).asBoolean(),
        new FieldType.FrequencyFilter(
            filter.path("min").asDouble(0),
            filter.path("max").asDouble(Integer.MAX_VALUE),
            filter.path("min_segment_size").asInt(0)),
        FieldType.IndexOptions.valueOf(options.toUpperCase(Locale.ROOT)),
        definition.path(POSITION_INCREMENT_GAP.key()).asInt(),
        matchOnly);
  }

  private static Set<Parameter> stored(Parameter... more) {
    Set<Parameter> all = EnumSet.of(BOOST, INDEX, STORE, DOC_VALUES, META, COPY_TO);
    Collections.addAll(all, more);
    return all;
  }

  private static boolean offers(Engine engine, String type, Parameter parameter) {
    return switch (parameter) {
      case BOOST -> engine.has(MappingTraits.FIELD_BOOSTS);
      case DOC_VALUES -> !type.endsWith("text") || !engine.has(MappingTraits.STRICT_MAPPINGS);
      case PRINT_FORMAT -> engine.has(MappingTraits.PRINT_FORMATS);
      case SKIP_LIST, USE_SIMILARITY -> engine.has(MappingTraits.SKIP_LISTS);
      case TIME_SERIES_DIMENSION, TIME_SERIES_METRIC ->
          engine.has(MappingTraits.TIME_SERIES_PARAMETERS);
      case IGNORE_MALFORMED ->
          type.equals("boolean")
              ? engine.has(MappingTraits.LENIENT_BOOLEANS)
              : !type.endsWith("_range") || engine.has(MappingTraits.LENIENT_RANGES);
      default -> true;
    };
  }
}
