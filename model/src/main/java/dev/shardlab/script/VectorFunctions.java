package dev.shardlab.script;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.VectorTraits;
import dev.shardlab.script.runtime.ContextFunction;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.vector.Vectors;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The functions that compare a list of numbers with a document's vector, such as {@code
 * cosineSimilarity}.
 */
final class VectorFunctions {
  private VectorFunctions() {}

  /** By signature. Each takes its field by name, or as {@code doc[name]}. */
  static Map<String, ContextFunction> of(LeafDocLookup document, Engine engine) {
    return engine.has(VectorTraits.KNN_PLUGIN)
        ? Map.of(
            "cosineSimilarity/2", comparing(document, Vectors::cosine),
            "l2Squared/2", comparing(document, Vectors::squaredDistance),
            "l1Norm/2", comparing(document, Vectors::manhattanDistance),
            "lInfNorm/2", comparing(document, Vectors::greatestDifference),
            "innerProduct/2", comparing(document, Vectors::dotProduct))
        : Map.of(
            "cosineSimilarity/2", comparing(document, Vectors::cosine),
            "dotProduct/2", comparing(document, Vectors::dotProduct),
            "l1norm/2", comparing(document, Vectors::manhattanDistance),
            "l2norm/2",
                comparing(
                    document, (left, right) -> Math.sqrt(Vectors.squaredDistance(left, right))),
            "hamming/2", comparing(document, Vectors::differingBits));
  }

  private static ContextFunction comparing(
      LeafDocLookup document, ToDoubleBiFunction<float[], float[]> measure) {
    return arguments ->
        new ScriptNode.OfDouble() {
          /** The engines, too, read the list only once. */
          private float @Nullable [] query;

          @Override
          public double asDouble() {
            if (query == null) {
              List<?> numbers = Conversions.as(List.class, arguments.get(0).get());
              query = new float[numbers.size()];
              for (int i = 0; i < query.length; i++) {
                query[i] = Conversions.number(numbers.get(i)).floatValue();
              }
            }
            Object field = arguments.get(1).get();
            float[] own =
                (field instanceof ScriptDocValues values ? values : document.get(field)).vector();
            if (own.length != query.length) {
              throw new IllegalArgumentException(
                  "The query vector has a different number of dimensions [%d] than the document vectors [%d]."
                      .formatted(query.length, own.length));
            }
            return measure.applyAsDouble(query, own);
          }
        };
  }
}
