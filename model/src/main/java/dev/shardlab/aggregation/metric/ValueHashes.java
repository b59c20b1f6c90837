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

/** The hashes that the engines give to HyperLogLog++, as its codes, for a source's values. */
final class ValueHashes {
  private final Values source;
  private final boolean asDoubles;

  /** By number, for strings that no dictionary holds. Zero stands for unknown. */
  private int[] termCodes = {};

  private int[] codes = {};

  ValueHashes(Values source, Engine engine) {
    this.source = source;
    Encoding encoding = source.encoding();
    asDoubles =
        encoding.isFloatingPoint()
            || (encoding.equals(Encoding.UNSIGNED_LONG)
                && engine.has(MetricTraits.HASHES_UNSIGNED_AS_DOUBLE));
  }

  /** Whether numbers are hashed as doubles, which for one type depends on the engine. */
  boolean asDoubles() {
    return asDoubles;
  }

  /** The array is reused. */
  int[] codes(long[] values, int count) {
    codes = ArrayUtil.growNoCopy(codes, count);
    int[] into = codes;
    Dictionary dictionary = source.dictionary();
    Encoding encoding = source.encoding();
    if (dictionary != null) {
      int[] byOrdinal = dictionary.codes();
      for (int i = 0; i < count; i++) {
        into[i] = byOrdinal[(int) values[i]];
      }
    } else if (asDoubles) {
      for (int i = 0; i < count; i++) {
        into[i] = HyperLogLog.code(HyperLogLog.hash(encoding.toDouble(values[i])));
      }
    } else if (encoding.isNumber()) {
      for (int i = 0; i < count; i++) {
        into[i] = HyperLogLog.code(HyperLogLog.hash(values[i]));
      }
    } else {
      for (int i = 0; i < count; i++) {
        into[i] =
            encoding.hasDictionary()
                ? ofTerm((int) values[i])
                : HyperLogLog.code(ofPoint(values[i]));
      }
    }
    return into;
  }

  private int ofTerm(int number) {
    if (number >= termCodes.length) {
      termCodes = ArrayUtil.grow(termCodes, number + 1);
    }
    if (termCodes[number] == 0) {
      termCodes[number] = HyperLogLog.code(Dictionary.hash(source.term(number)));
    }
    return termCodes[number];
  }

  /** The engines hash a point's text. */
  private static long ofPoint(long point) {
    return Dictionary.hash(
        new BytesRef(GeoPoint.decodeLat(point) + ", " + GeoPoint.decodeLon(point)));
  }
}
