package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.VectorTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Parameter;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import dev.shardlab.json.Json;
import dev.shardlab.settings.Setting;
import dev.shardlab.vector.VectorSpace;
import dev.shardlab.vector.VectorSpace.Measure;
import dev.shardlab.vector.Vectors;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Elasticsearch's {@code dense_vector} and OpenSearch's {@code knn_vector}. Search is exact, so the
 * parameters of graphs and of quantization are kept and have no effect.
 */
final class VectorType extends OpaqueType {
  private static final int MAX_DENSE_DIMENSIONS = 4_096;
  private static final int MAX_SCRIPT_ONLY_DIMENSIONS = 2_048;
  private static final int MAX_KNN_DIMENSIONS = 16_000;
  private static final int FEWEST_FOR_BINARY_QUANTIZATION = 384;

  private final VectorSpace space;

  VectorType(Parameters parameters) {
    super(parameters);
    boolean isDense = name().equals("dense_vector");
    if (isDense == engineHas(VectorTraits.KNN_PLUGIN)) {
      throw Parameter.error(
          "No handler for type [%s] declared on field [%s]".formatted(name(), path()));
    }
    space = isDense ? denseVector() : knnVector();
    allow(Capability.ARRAY_VALUES, Capability.SINGLE_VALUE);
    deny(Capability.COPY_TO);
  }

  private VectorSpace denseVector() {
    if (!engineHas(VectorTraits.KNN_SECTION)) {
      return new VectorSpace(
          dimensions("dims", MAX_SCRIPT_ONLY_DIMENSIONS, true), Measure.COSINE, false, false);
    }
    int dimensions = dimensions("dims", MAX_DENSE_DIMENSIONS, false);
    String elements = parameters.get("element_type").oneOf("float|byte|bit", "float");
    if (elements.equals("bit")) {
      throw EngineException.unsupported("[element_type: bit]");
    }
    Parameter index = parameters.get("index");
    boolean searchable = index.flag(true);
    index.alwaysShow();
    if (!searchable) {
      return new VectorSpace(dimensions, Measure.COSINE, elements.equals("byte"), false);
    }
    Parameter similarity = parameters.get("similarity");
    Measure measure =
        switch (similarity.oneOf("cosine|dot_product|l2_norm|max_inner_product", "cosine")) {
          case "cosine" -> Measure.COSINE;
          case "dot_product" -> Measure.DOT_PRODUCT;
          case "l2_norm" -> Measure.SQUARED_DISTANCE;
          default -> Measure.INNER_PRODUCT;
        };
    similarity.alwaysShow();
    Parameter graph = parameters.get("index_options").updatable();
    graph.read(
        elements.equals("byte") ? MissingNode.getInstance() : defaultGraph(dimensions),
        "an object with a known [type]",
        VectorType::withGraphDefaults);
    graph.alwaysShow();
    return new VectorSpace(dimensions, measure, elements.equals("byte"), true);
  }

  private JsonNode defaultGraph(int dimensions) {
    boolean bySize = engineHas(VectorTraits.QUANTIZES_BY_DIMENSIONS);
    if (bySize && dimensions == 0) {
      return MissingNode.getInstance();
    }
    return withGraphDefaults(
        Json.object()
            .put(
                "type",
                bySize && dimensions >= FEWEST_FOR_BINARY_QUANTIZATION ? "bbq_hnsw" : "int8_hnsw"));
  }

  private static JsonNode withGraphDefaults(JsonNode given) {
    String type = given.path("type").asText();
    if (!type.matches("((int8|int4|bbq)_)?(hnsw|flat)|bbq_disk")) {
      throw new IllegalArgumentException("Unknown vector index options type [" + type + "]");
    }
    ObjectNode shown = Json.object().put("type", type);
    if (type.endsWith("hnsw")) {
      shown.put("m", 16).put("ef_construction", 100);
    }
    return shown.setAll((ObjectNode) given);
  }

  private VectorSpace knnVector() {
    if (parameters.peek("model_id").isTextual()
        || parameters.peek("data_type").asText().equalsIgnoreCase("binary")) {
      throw EngineException.unsupported("a [knn_vector] with a [model_id], or of binary data,");
    }
    int dimensions = dimensions("dimension", MAX_KNN_DIMENSIONS, true);
    boolean ofBytes =
        parameters.get("data_type").string("FLOAT", VectorType::dataType).equals("BYTE");
    for (String ignored : List.of("index", "index_options", "similarity", "boost")) {
      Parameter parameter = parameters.get(ignored);
      parameter.string();
      parameter.discard();
    }
    parameters.get("store").flag(false);
    parameters.get("doc_values").flag(true);
    parameters.get("mode").string();
    parameters.get("compression_level").string();
    String own = parameters.get("space_type").string();
    String spaceType =
        parameters.get("method").object().path("space_type").asText(own == null ? "l2" : own);
    Measure measure =
        switch (spaceType) {
          case "l2" -> Measure.SQUARED_DISTANCE;
          case "l1" -> Measure.MANHATTAN_DISTANCE;
          case "linf" -> Measure.GREATEST_DIFFERENCE;
          case "cosinesimil" -> Measure.COSINE;
          case "innerproduct" -> Measure.INNER_PRODUCT;
          default -> throw Parameter.error("Unable to find space: " + spaceType);
        };
    return new VectorSpace(
        dimensions, measure, ofBytes, parameters.index().settings().flag(Setting.KNN));
  }

  /** It is read in any letter case, and shown in capitals. */
  private static String dataType(String given) {
    if (!given.matches("(?i)float|byte")) {
      throw Parameter.error("[data_type] must be [float] or [byte], not [" + given + "]");
    }
    return given.toUpperCase(Locale.ROOT);
  }

  private int dimensions(String name, int most, boolean required) {
    int dimensions =
        parameters.get(name).updatableIf((before, after) -> before.asInt() == 0).count(0);
    if (dimensions > most
        || (dimensions == 0 && (required || !parameters.peek(name).isMissingNode()))) {
      throw Parameter.error(
          "[%s] of field [%s] must be in the range [1, %d]".formatted(name, path(), most));
    }
    return dimensions;
  }

  @Override
  public VectorSpace vectors() {
    return space;
  }

  @Override
  public boolean hasDocValues() {
    return true;
  }

  @Override
  public @Nullable String parameterAwaitingValue() {
    return space.dimensions() == 0 ? "dims" : null;
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    into.add(Vectors.encode(space.check(Vectors.parse(value.tree()))));
  }

  @Override
  public List<JsonNode> valuesToFetch(List<JsonNode> written) {
    return written.stream().flatMap(JsonNode::valueStream).toList();
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    return FloatNode.valueOf(value.tree().floatValue());
  }

  @Override
  public ScriptView scriptView() {
    return new ScriptView(
        List.class,
        (ordinal, terms) -> {
          float[] vector = Vectors.decode(terms.term((int) ordinal));
          return IntStream.range(0, vector.length).mapToObj(i -> vector[i]).toList();
        });
  }
}
