package dev.shardlab.vector;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.lucene.util.BytesRef;

/** Reads, stores and compares vectors. Both sides of a comparison have the same length. */
public final class Vectors {
  private Vectors() {}

  /** From a JSON array of finite numbers. */
  public static float[] parse(JsonNode array) {
    if (!array.isArray() || array.isEmpty()) {
      throw EngineException.illegalArgument("a vector must be an array of numbers");
    }
    float[] vector = new float[array.size()];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = array.get(i).floatValue();
      if (!array.get(i).isNumber() || !Float.isFinite(vector[i])) {
        throw EngineException.illegalArgument(
            "element [" + i + "] of a vector is not a finite number");
      }
    }
    return vector;
  }

  public static BytesRef encode(float[] vector) {
    ByteBuffer bytes =
        ByteBuffer.allocate(vector.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(vector);
    return new BytesRef(bytes.array());
  }

  public static float[] decode(BytesRef stored) {
    return decode(stored, new float[stored.length / Float.BYTES]);
  }

  public static float[] decode(BytesRef stored, float[] into) {
    ByteBuffer.wrap(stored.bytes, stored.offset, stored.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asFloatBuffer()
        .get(into);
    return into;
  }

  public static double dotProduct(float[] left, float[] right) {
    // Two sums, so that an addition need not wait for the one before it.
    double even = 0;
    double odd = 0;
    for (int i = 1; i < left.length; i += 2) {
      even += left[i - 1] * right[i - 1];
      odd += left[i] * right[i];
    }
    int last = left.length - 1;
    return even + odd + (last % 2 == 0 ? left[last] * right[last] : 0);
  }

  public static double magnitude(float[] vector) {
    return Math.sqrt(dotProduct(vector, vector));
  }

  public static double cosine(float[] left, float[] right) {
    double product = 0;
    double leftSquares = 0;
    double rightSquares = 0;
    for (int i = 0; i < left.length; i++) {
      product += left[i] * right[i];
      leftSquares += left[i] * left[i];
      rightSquares += right[i] * right[i];
    }
    return product / Math.sqrt(leftSquares * rightSquares);
  }

  public static double squaredDistance(float[] left, float[] right) {
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      sum += (left[i] - right[i]) * (left[i] - right[i]);
    }
    return sum;
  }

  public static double manhattanDistance(float[] left, float[] right) {
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      sum += Math.abs(left[i] - right[i]);
    }
    return sum;
  }

  public static double greatestDifference(float[] left, float[] right) {
    double greatest = 0;
    for (int i = 0; i < left.length; i++) {
      greatest = Math.max(greatest, Math.abs(left[i] - right[i]));
    }
    return greatest;
  }

  /** For vectors of bytes. */
  public static double differingBits(float[] left, float[] right) {
    int bits = 0;
    for (int i = 0; i < left.length; i++) {
      bits += Integer.bitCount(((int) left[i] ^ (int) right[i]) & 0xFF);
    }
    return bits;
  }
}
