package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Dictionary;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.MetricTraits;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.mapping.Field;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.query.ShardContext;
import dev.shardlab.sketch.HyperLogLog;
import java.util.stream.IntStream;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.RamUsageEstimator;
import org.jspecify.annotations.Nullable;

/** The hashes that the engines give to HyperLogLog++, as its codes, for a source's values. */
final class ValueHashes {
  private static final FieldDataCache.Key<int[]> TERM_CODES =
      new FieldDataCache.Key<>(RamUsageEstimator::sizeOf);

  private final Values source;
  private final @Nullable Field field;
  private final ShardContext shard;
  private final boolean asDoubles;
  private int @Nullable [] allTermCodes;
  private boolean askedCache;

  /** By number, for the terms that this search has hashed itself. Zero stands for unknown. */
  private int[] termCodes = {};

  private int[] codes = {};

  ValueHashes(Values source, @Nullable Field field, ShardContext shard) {
    this.source = source;
    this.field = field;
    this.shard = shard;
    Encoding encoding = source.encoding();
    asDoubles =
        encoding.isFloatingPoint()
            || (encoding.equals(Encoding.UNSIGNED_LONG)
                && shard.engine().has(MetricTraits.HASHES_UNSIGNED_AS_DOUBLE));
  }

  static int ofTerm(BytesRef term) {
    return HyperLogLog.code(Dictionary.hash(term));
  }

  static int ofNumber(long value, Encoding encoding, boolean asDouble) {
    return HyperLogLog.code(
        asDouble ? HyperLogLog.hash(encoding.toDouble(value)) : HyperLogLog.hash(value));
  }

  /** Whether numbers are hashed as doubles, which for one type depends on the engine. */
  boolean asDoubles() {
    return asDoubles;
  }

  /** The array is reused. */
  int[] codes(long[] values, int count) {
    codes = ArrayUtil.growNoCopy(codes, count);
    int[] into = codes;
    int[] byOrdinal = cachedTermCodes();
    Encoding encoding = source.encoding();
    if (byOrdinal != null) {
      for (int i = 0; i < count; i++) {
        into[i] = byOrdinal[(int) values[i]];
      }
    } else if (encoding.isNumber()) {
      for (int i = 0; i < count; i++) {
        into[i] = ofNumber(values[i], encoding, asDoubles);
      }
    } else {
      for (int i = 0; i < count; i++) {
        into[i] = encoding.hasDictionary() ? ofNumberedTerm((int) values[i]) : ofPoint(values[i]);
      }
    }
    return into;
  }

  /** {@link Shortcut#TERM_HASHES}, by global ordinal. */
  private int @Nullable [] cachedTermCodes() {
    Dictionary terms = source.dictionary();
    if (!askedCache
        && terms != null
        && field != null
        && shard.shortcuts().take(Shortcut.TERM_HASHES, true)) {
      allTermCodes =
          shard
              .reader()
              .termsEntry(field, terms)
              .getIfRoom(
                  TERM_CODES,
                  shard.budget(),
                  (long) Integer.BYTES * terms.size(),
                  () -> hashAll(terms));
    }
    askedCache = true;
    return allTermCodes;
  }

  private static IncrementalBuild<int[]> hashAll(Dictionary terms) {
    int[] all = new int[terms.size()];
    return IncrementalBuild.inBlocks(
        all.length,
        (from, to) ->
            IntStream.range(from, to)
                .forEach(ordinal -> all[ordinal] = ofTerm(terms.term(ordinal))),
        () -> all);
  }

  private int ofNumberedTerm(int number) {
    if (number >= termCodes.length) {
      termCodes = ArrayUtil.grow(termCodes, number + 1);
    }
    if (termCodes[number] == 0) {
      termCodes[number] = ofTerm(source.term(number));
    }
    return termCodes[number];
  }

  /** The engines hash a point's text. */
  private static int ofPoint(long point) {
    return ofTerm(new BytesRef(GeoPoint.decodeLat(point) + ", " + GeoPoint.decodeLon(point)));
  }
}
