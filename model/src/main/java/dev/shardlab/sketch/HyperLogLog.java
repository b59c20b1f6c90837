package dev.shardlab.sketch;

import com.carrotsearch.hppc.BitMixer;

/**
 * HyperLogLog++ with the engines' constants, so that its estimates are theirs. It starts as a set
 * of shortened hashes, which grows with its content, and turns into registers where theirs does.
 */
public final class HyperLogLog {
  public static final int DEFAULT_PRECISION = 14;
  static final int SPARSE_PRECISION = 25;

  private static final int MIN_PRECISION = 4;
  private static final int MAX_PRECISION = 18;
  private static final float LOAD_FACTOR = 0.75f;
  private static final int RUN_BITS = 6;
  private static final byte[] NO_REGISTERS = {};
  private static final int[] NO_CODES = {};

  private final int precision;
  private byte[] registers = NO_REGISTERS;

  /** An open hash table, at most half full. No code is zero. */
  private int[] codes = new int[4];

  private int codeCount;

  public HyperLogLog(int precision) {
    this.precision = precision;
  }

  /** The precision whose registers have room for a hash table of {@code threshold} codes. */
  public static int precisionFor(long threshold) {
    long slots = (long) Math.ceil(Math.min(threshold, 1 << MAX_PRECISION) / LOAD_FACTOR);
    int bits = Long.SIZE - Long.numberOfLeadingZeros(slots * Integer.BYTES);
    return Math.max(MIN_PRECISION, Math.min(bits, MAX_PRECISION));
  }

  /** No two longs share a hash. */
  public static long hash(long value) {
    return BitMixer.mix64(value);
  }

  public static long hash(double value) {
    return hash(Double.doubleToLongBits(value));
  }

  public void add(long hash) {
    if (isDense()) {
      addHash(registers, precision, hash);
    } else {
      addCode(encode(hash));
    }
  }

  public void addAll(long[] hashes, int count) {
    int next = 0;
    while (next < count && !isDense()) {
      add(hashes[next++]);
    }
    for (int i = next; i < count; i++) {
      addHash(registers, precision, hashes[i]);
    }
  }

  void merge(Distinct.Sparse other) {
    for (int code : other.codes()) {
      addCode(code);
    }
  }

  void merge(Distinct.Dense other) {
    if (!isDense()) {
      upgrade();
    }
    for (int register = 0; register < registers.length; register++) {
      raise(registers, register, other.registers()[register]);
    }
  }

  public Distinct result() {
    if (isDense()) {
      return new Distinct.Dense(registers.clone());
    }
    int[] used = new int[codeCount];
    for (int slot = 0, next = 0; next < codeCount; slot++) {
      used[next] = codes[slot];
      next += codes[slot] == 0 ? 0 : 1;
    }
    return new Distinct.Sparse(precision, used);
  }

  byte[] registers() {
    return registers;
  }

  boolean isDense() {
    return registers.length > 0;
  }

  static void addHash(byte[] registers, int precision, long hash) {
    raise(registers, (int) (hash >>> -precision), runAfter(precision, hash));
  }

  private static void raise(byte[] registers, int register, int run) {
    registers[register] = (byte) Math.max(registers[register], run); // No branch to mispredict.
  }

  /** One more than the number of zeros that follow the first {@code skipped} bits. */
  private static int runAfter(int skipped, long hash) {
    return 1 + Long.numberOfLeadingZeros(hash << skipped | 1L << (skipped - 1));
  }

  /** The hash's first bits. Where they do not show its run, the rest of the run and a flag too. */
  private int encode(long hash) {
    int prefix = (int) (hash >>> -SPARSE_PRECISION);
    boolean showsRun = prefix << (Integer.SIZE - SPARSE_PRECISION + precision) != 0;
    return showsRun
        ? prefix << 1
        : (prefix << RUN_BITS | runAfter(SPARSE_PRECISION, hash)) << 1 | 1;
  }

  private void addCode(int code) {
    if (isDense()) {
      raiseByCode(code);
    } else if (insert(codes, code)) {
      codeCount++;
      if (codeCount > LOAD_FACTOR * (1 << precision) / Integer.BYTES) {
        upgrade();
      } else if (2 * codeCount > codes.length) {
        grow();
      }
    }
  }

  private void raiseByCode(int code) {
    int spareBits = SPARSE_PRECISION - precision;
    if ((code & 1) == 0) {
      long hash = (long) (code >>> 1) << -SPARSE_PRECISION;
      addHash(registers, precision, hash);
    } else {
      raise(
          registers,
          code >>> (1 + RUN_BITS + spareBits),
          spareBits + (code >>> 1 & (1 << RUN_BITS) - 1));
    }
  }

  private void upgrade() {
    registers = new byte[1 << precision];
    for (int code : codes) {
      if (code != 0) {
        raiseByCode(code);
      }
    }
    codes = NO_CODES;
  }

  private void grow() {
    int[] larger = new int[codes.length * 4];
    for (int code : codes) {
      if (code != 0) {
        insert(larger, code);
      }
    }
    codes = larger;
  }

  private static boolean insert(int[] table, int code) {
    int mask = table.length - 1;
    int slot = BitMixer.mixPhi(code) & mask;
    while (table[slot] != 0) {
      if (table[slot] == code) {
        return false;
      }
      slot = (slot + 1) & mask;
    }
    table[slot] = code;
    return true;
  }
}
