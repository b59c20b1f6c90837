package dev.shardlab.field.types;

import static java.util.Map.entry;

import dev.shardlab.field.FieldType;
import dev.shardlab.field.Parameter;
import dev.shardlab.field.Parameters;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Every field type, by name. CONTRIBUTING.md shows how to add one. */
public final class FieldTypes {
  private static final Map<String, Function<Parameters, FieldType>> BY_NAME =
      Map.ofEntries(
          entry("binary", BinaryType::new),
          entry("boolean", BooleanType::new),
          entry("byte", WholeNumberType::new),
          entry("completion", CompletionType::new),
          entry("constant_keyword", ConstantKeywordType::new),
          entry("date", DateType::millis),
          entry("date_nanos", DateType::nanos),
          entry("date_range", RangeType::new),
          entry("dense_vector", VectorType::new),
          entry("double", FloatingPointType::new),
          entry("double_range", RangeType::new),
          entry("flat_object", FlattenedType::new),
          entry("flattened", FlattenedType::new),
          entry("float", FloatingPointType::new),
          entry("float_range", RangeType::new),
          entry("geo_point", GeoPointType::new),
          entry("geo_shape", GeoShapeType::new),
          entry("half_float", FloatingPointType::new),
          entry("integer", WholeNumberType::new),
          entry("integer_range", RangeType::new),
          entry("ip", IpType::new),
          entry("ip_range", RangeType::new),
          entry("join", JoinType::new),
          entry("keyword", KeywordType::new),
          entry("knn_vector", VectorType::new),
          entry("long", WholeNumberType::new),
          entry("long_range", RangeType::new),
          entry("match_only_text", TextType::new),
          entry("percolator", PercolatorType::new),
          entry("rank_feature", RankFeatureType::new),
          entry("rank_features", RankFeaturesType::new),
          entry("scaled_float", ScaledFloatType::new),
          entry("search_as_you_type", SearchAsYouTypeType::new),
          entry("short", WholeNumberType::new),
          entry("text", TextType::new),
          entry("token_count", TokenCountType::new),
          entry("unsigned_long", UnsignedLongType::new),
          entry("wildcard", KeywordType::wildcard));

  /**
   * Rarer types of the real engines. One that is not listed above can be mapped, but not searched.
   */
  private static final Pattern RARER =
      Pattern.compile(
          "version|shape|point|xy_point|xy_shape|sparse_vector"
              + "|histogram|aggregate_metric_double|murmur3|annotated_text|semantic_text");

  private static final List<String> SUGGESTED =
      List.of("keyword", "text", "long", "integer", "double", "float", "date", "boolean", "nested");

  private FieldTypes() {}

  /** Refuses an unknown type, and a bad value of a parameter. */
  public static FieldType create(Parameters parameters) {
    String name = parameters.typeName();
    Function<Parameters, FieldType> constructor = BY_NAME.get(name);
    if (constructor != null) {
      return constructor.apply(parameters);
    } else if (RARER.matcher(name).matches()) {
      return new UnimplementedType(parameters);
    }
    throw Parameter.error(
        "No handler for type [%s] declared on field [%s]%s"
            .formatted(name, parameters.path(), Options.suggestion(name, SUGGESTED)));
  }

  /** The type of a metadata field. Most behave as the type that their definition names. */
  public static FieldType metadata(Parameters parameters) {
    return switch (parameters.path()) {
      case "_id" -> new IdType(parameters);
      case "_index" -> new IndexNameType(parameters);
      default -> create(parameters);
    };
  }
}
