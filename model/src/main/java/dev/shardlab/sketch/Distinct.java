package dev.shardlab.sketch;

import com.carrotsearch.hppc.LongHashSet;
import dev.shardlab.column.Dictionary;
import java.util.Arrays;
import java.util.List;

/** What a shard knows of the different values that it saw. */
public sealed interface Distinct {
  /** How many different values there are: an estimate, unless this is {@link Exact}. */
  long count();

  static Distinct union(List<Distinct> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    HyperLogLog sketch = null;
    for (Distinct part : parts) {
      if (part instanceof Sparse sparse) {
        sketch = sketch == null ? new HyperLogLog(sparse.precision()) : sketch;
        sketch.merge(sparse);
      } else if (part instanceof Dense dense) {
        sketch = sketch == null ? new HyperLogLog(dense.precision()) : sketch;
        sketch.merge(dense);
      }
    }
    return sketch != null
        ? sketch.result()
        : Exact.union(parts.stream().map(Exact.class::cast).toList());
  }

  /** The number of values that would leave {@code empty} of {@code slots} unused. */
  private static long linearCount(int slots, int empty) {
    return Math.round(slots * Math.log((double) slots / empty));
  }

  /** HyperLogLog++ while it is small: the set of shortened hashes. */
  record Sparse(int precision, int[] codes) implements Distinct {
    @Override
    public long count() {
      int slots = 1 << HyperLogLog.SPARSE_PRECISION;
      return linearCount(slots, slots - codes.length);
    }
  }

  /** HyperLogLog++ once it has grown: the longest run of leading zeros in each register. */
  record Dense(byte[] registers) implements Distinct {
    int precision() {
      return Integer.numberOfTrailingZeros(registers.length);
    }

    @Override
    public long count() {
      int size = registers.length;
      double harmonicSum = 0;
      int empty = 0;
      for (byte run : registers) {
        harmonicSum += Double.longBitsToDouble((long) (Double.MAX_EXPONENT - run) << 52); // 2^-run
        empty += run == 0 ? 1 : 0;
      }
      double raw = alpha(size) * size * size / harmonicSum;
      if (empty == 0 && raw > 5 * size) {
        return Math.round(raw);
      }
      BiasTable table = BiasTable.of(precision());
      if (empty > 0 && table.prefersLinearCounting(linearCount(size, empty))) {
        return linearCount(size, empty);
      }
      return Math.round(raw > 5 * size ? raw : raw - table.biasAt(raw));
    }

    /** The paper has a third special case, for 64 registers. The engines leave it out. */
    private static double alpha(int size) {
      return switch (size) {
        case 16 -> 0.673;
        case 32 -> 0.697;
        default -> 0.7213 / (1 + 1.079 / size);
      };
    }
  }

  /** The truth: every different number, as 64 bits that identify it, and every different term. */
  record Exact(long[] numbers, Dictionary terms) implements Distinct {
    @Override
    public long count() {
      return (long) numbers.length + terms.size();
    }

    private static Exact union(List<Exact> parts) {
      LongHashSet numbers = new LongHashSet();
      parts.forEach(part -> numbers.addAll(part.numbers));
      return new Exact(
          Arrays.stream(numbers.toArray()).sorted().toArray(),
          Dictionary.union(parts.stream().map(Exact::terms).toList()));
    }
  }
}
