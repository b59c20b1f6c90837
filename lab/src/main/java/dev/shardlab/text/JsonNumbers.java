package dev.shardlab.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;

/** Numbers for JSON that people and scripts read. */
public final class JsonNumbers {
  private JsonNumbers() {}

  /** Null for one that JSON cannot hold, and without a fraction if it has none. */
  public static JsonNode of(double value) {
    if (!Double.isFinite(value)) {
      return NullNode.getInstance();
    }
    return value == (double) (long) value && Math.abs(value) < 0x1p53
        ? LongNode.valueOf((long) value)
        : DoubleNode.valueOf(value);
  }
}
