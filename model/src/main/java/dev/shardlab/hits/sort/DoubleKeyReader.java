package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Encoding;

/** Keys that are doubles. */
interface DoubleKeyReader extends KeyReader {
  double real(int segment, int doc);

  @Override
  default long of(int segment, int doc) {
    return Encoding.encodeDouble(real(segment, doc));
  }

  @Override
  default long parse(JsonNode value) {
    double real = Double.parseDouble(value.asText());
    return Encoding.encodeDouble(areFloats() ? (float) real : real);
  }

  @Override
  default SortValue value(long key) {
    return SortValue.real(Encoding.DOUBLE.toDouble(key), areFloats());
  }

  default boolean areFloats() {
    return false;
  }
}
