package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Dictionary;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.MetricTraits;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.sketch.HyperLogLog;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;

/** The hashes that the engines give to HyperLogLog++ for a source's values. */
final class ValueHashes {
  private final Values source;
  private final boolean asDoubles;

  /** By number, for strings that no dictionary holds. Zero stands for unknown. */
  private long[] termHashes = {};

  ValueHashes(Values source, Engine engine) {
    this.source = source;
    Encoding encoding = source.encoding();
    asDoubles =
        encoding.isFloatingPoint()
            || (encoding.equals(Encoding.UNSIGNED_LONG)
                && engine.has(MetricTraits.HASHES_UNSIGNED_AS_DOUBLE));
  }

  /** Overwrites each value with its hash. */
  void replace(long[] values, int count) {
    Dictionary dictionary = source.dictionary();
    Encoding encoding = source.encoding();
    if (dictionary != null) {
      long[] byOrdinal = dictionary.hashes();
      for (int i = 0; i < count; i++) {
        values[i] = byOrdinal[(int) values[i]];
      }
    } else if (asDoubles) {
      for (int i = 0; i < count; i++) {
        values[i] = HyperLogLog.hash(encoding.toDouble(values[i]));
      }
    } else if (encoding.isNumber()) {
      for (int i = 0; i < count; i++) {
        values[i] = HyperLogLog.hash(values[i]);
      }
    } else {
      for (int i = 0; i < count; i++) {
        values[i] = encoding.hasDictionary() ? ofTerm((int) values[i]) : ofPoint(values[i]);
      }
    }
  }

  private long ofTerm(int number) {
    if (number >= termHashes.length) {
      termHashes = ArrayUtil.grow(termHashes, number + 1);
    }
    if (termHashes[number] == 0) {
      termHashes[number] = Dictionary.hash(source.term(number));
    }
    return termHashes[number];
  }

  /** The engines hash a point's text. */
  private static long ofPoint(long point) {
    return Dictionary.hash(
        new BytesRef(GeoPoint.decodeLat(point) + ", " + GeoPoint.decodeLon(point)));
  }
}
