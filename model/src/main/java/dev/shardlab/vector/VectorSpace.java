package dev.shardlab.vector;

import dev.shardlab.engine.EngineException;

/**
 * The vectors of one field, and how near two of them are.
 *
 * @param dimensions 0 until the first vector sets them
 * @param ofBytes whether each element is a whole number from -128 to 127
 * @param searchable whether kNN search takes it, and not only scripts
 */
public record VectorSpace(int dimensions, Measure measure, boolean ofBytes, boolean searchable) {
  private static final double UNIT_LENGTH_TOLERANCE = 1e-3;

  /** Twice the greatest product of two bytes. */
  private static final double BYTE_PRODUCT_RANGE = 1 << 15;

  public enum Measure {
    COSINE,
    /** Of vectors whose length is 1. */
    DOT_PRODUCT,
    INNER_PRODUCT,
    SQUARED_DISTANCE,
    MANHATTAN_DISTANCE,
    GREATEST_DIFFERENCE
  }

  /** Refuses a vector that does not belong here. */
  public float[] check(float[] vector) {
    if (dimensions > 0 && vector.length != dimensions) {
      throw EngineException.illegalArgument(
          "the vector has " + vector.length + " dimensions, but the field has " + dimensions);
    }
    for (float element : vector) {
      if (ofBytes && element != (byte) element) {
        throw EngineException.illegalArgument(
            "a vector of bytes takes whole numbers from -128 to 127, but found [" + element + "]");
      }
    }
    double squares = Vectors.dotProduct(vector, vector);
    if (!Double.isFinite(squares)) {
      throw EngineException.illegalArgument("the vector's magnitude is too large for a float");
    } else if (searchable && measure == Measure.COSINE && squares == 0) {
      throw EngineException.illegalArgument(
          "The [cosine] similarity does not support vectors with zero magnitude.");
    } else if (searchable
        && measure == Measure.DOT_PRODUCT
        && !ofBytes
        && Math.abs(squares - 1) > UNIT_LENGTH_TOLERANCE) {
      throw EngineException.illegalArgument(
          "The [dot_product] similarity can only be used with unit-length vectors.");
    }
    return vector;
  }

  public float score(float[] left, float[] right) {
    return scoreOf(
        switch (measure) {
          case COSINE -> Vectors.cosine(left, right);
          case DOT_PRODUCT, INNER_PRODUCT -> Vectors.dotProduct(left, right);
          case SQUARED_DISTANCE -> Vectors.squaredDistance(left, right);
          case MANHATTAN_DISTANCE -> Vectors.manhattanDistance(left, right);
          case GREATEST_DIFFERENCE -> Vectors.greatestDifference(left, right);
        });
  }

  /** For Elasticsearch's {@code similarity}, in which a distance is not squared. */
  public float scoreOfSimilarity(double similarity) {
    return scoreOf(measure == Measure.SQUARED_DISTANCE ? similarity * similarity : similarity);
  }

  /** For OpenSearch's {@code max_distance}, in which less is always nearer. */
  public float scoreOfDistance(double distance) {
    return scoreOf(
        switch (measure) {
          case COSINE -> 1 - distance;
          case DOT_PRODUCT, INNER_PRODUCT -> -distance;
          default -> distance;
        });
  }

  private float scoreOf(double measured) {
    return (float)
        switch (measure) {
          case COSINE -> Math.max(0, (1 + measured) / 2);
          case DOT_PRODUCT ->
              ofBytes
                  ? 0.5 + measured / (BYTE_PRODUCT_RANGE * dimensions)
                  : Math.max(0, (1 + measured) / 2);
          case INNER_PRODUCT -> measured < 0 ? 1 / (1 - measured) : measured + 1;
          default -> 1 / (1 + measured);
        };
  }
}
