package dev.shardlab.script;

import dev.shardlab.column.Column;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * A script's result for each combination of values that it has met in one segment, during one
 * search. A script that reads only fields of few values then runs a few times in all.
 */
final class ScriptResultCache {
  private static final int MAX_COMBINATIONS = 1 << 16;

  private final List<ScriptDocValues> fields;
  private final long[] results;
  private final boolean[] known;
  private long[] combinations = {};

  private ScriptResultCache(List<ScriptDocValues> fields, int size) {
    this.fields = fields;
    this.results = new long[size];
    this.known = new boolean[size];
  }

  /** Null if the fields' values combine in too many ways for a table. */
  static @Nullable ScriptResultCache of(Collection<ScriptDocValues> fields, int docCount) {
    double size = 1;
    for (ScriptDocValues field : fields) {
      size *= field.column().isMultiValued() ? Double.POSITIVE_INFINITY : choices(field.column());
    }
    return size <= Math.min(MAX_COMBINATIONS, docCount)
        ? new ScriptResultCache(List.copyOf(fields), (int) size)
        : null;
  }

  /** False if {@code run} gave nothing for some document. */
  boolean read(int[] docs, int count, long[] into, IntFunction<OptionalLong> run) {
    combinations = ArrayUtil.growNoCopy(combinations, count);
    long[] places = combinations;
    Arrays.fill(places, 0, count, 0);
    for (ScriptDocValues field : fields) {
      long choices = (long) choices(field.column());
      long absent = field.column().min() - 1;
      field.readFirst(docs, count, into, absent);
      for (int i = 0; i < count; i++) {
        places[i] = places[i] * choices + (into[i] - absent);
      }
    }
    for (int i = 0; i < count; i++) {
      int place = (int) places[i];
      if (!known[place]) {
        OptionalLong result = run.apply(docs[i]);
        if (result.isEmpty()) {
          return false;
        }
        results[place] = result.getAsLong();
        known[place] = true;
      }
      into[i] = results[place];
    }
    return true;
  }

  /** How many values a document could have: any from the least to the greatest, or none. */
  private static double choices(Column column) {
    long spread = column.valueCount() == 0 ? 0 : column.max() - column.min();
    return spread < 0 ? Double.POSITIVE_INFINITY : spread + 2.0;
  }
}
