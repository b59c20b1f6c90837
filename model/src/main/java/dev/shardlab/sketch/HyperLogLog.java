package dev.shardlab.sketch;

import com.carrotsearch.hppc.BitMixer;
import java.util.Arrays;
import org.apache.lucene.util.BitUtil;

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
  private static final int RUN_BITS = Integer.SIZE - SPARSE_PRECISION;
  private static final int RUN_MASK = (1 << RUN_BITS) - 1;
  private static final long TOP_BITS = 0x8080_8080_8080_8080L;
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

  /**
   * All that a sketch of any precision needs of a hash: its first bits, and one more than the
   * number of zeros that follow them.
   */
  public static int code(long hash) {
    int run =
        1 + Long.numberOfLeadingZeros(hash << SPARSE_PRECISION | 1L << (SPARSE_PRECISION - 1));
    return (int) (hash >>> -SPARSE_PRECISION) << RUN_BITS | run;
  }

  public void add(int code) {
    if (isDense()) {
      raise(registers, precision, code);
    } else if (insert(codes, shorten(code))) {
      codeCount++;
      if (codeCount > mostCodes()) {
        upgrade();
      } else {
        makeRoom(codeCount);
      }
    }
  }

  public void addAll(int[] added, int count) {
    int next = 0;
    if (!isDense()) {
      makeRoom(codeCount + count);
      while (next < count && !isDense()) {
        add(added[next++]);
      }
    }
    raiseAll(added, next, count);
  }

  void merge(Distinct.Sparse other) {
    addAll(other.codes(), other.codes().length);
  }

  /** Eight registers at a time. None reaches 128, so its top bit can hold a comparison. */
  void merge(Distinct.Dense other) {
    if (!isDense()) {
      upgrade();
    }
    for (int first = 0; first < registers.length; first += Long.BYTES) {
      long mine = (long) BitUtil.VH_LE_LONG.get(registers, first);
      long theirs = (long) BitUtil.VH_LE_LONG.get(other.registers(), first);
      long keepsMine = ((((mine | TOP_BITS) - theirs) & TOP_BITS) >>> (Byte.SIZE - 1)) * 0xFF;
      BitUtil.VH_LE_LONG.set(registers, first, (mine & keepsMine) | (theirs & ~keepsMine));
    }
  }

  public Distinct result() {

    return isDense()
        ? new Distinct.Dense(registers.clone())
        : new Distinct.Sparse(precision, listCodes());
  }

  private boolean isDense() {
    return registers.length > 0;
  }

  private static void raise(byte[] registers, int precision, int code) {
    int register = code >>> -precision;
    int zeros = Integer.numberOfLeadingZeros(code << precision);
    int spareBits = SPARSE_PRECISION - precision;
    int run = zeros < spareBits ? zeros + 1 : spareBits + (code & RUN_MASK);
    registers[register] = (byte) Math.max(registers[register], run); // No branch to mispredict.
  }

  private int mostCodes() {
    return (int) (LOAD_FACTOR * (1 << precision) / Integer.BYTES);
  }

  private void raiseAll(int[] added, int from, int to) {
    byte[] dense = registers;
    int bits = precision;
    for (int i = from; i < to; i++) {
      raise(dense, bits, added[i]);
    }
  }

  /** The engines keep the run only where the first bits do not show it. */
  private int shorten(int code) {
    return (code & ~RUN_MASK) << precision != 0 ? code & ~RUN_MASK : code;
  }

  private int[] listCodes() {
    int[] used = new int[codeCount + 1];
    int next = 0;
    for (int code : codes) {
      used[next] = code;
      next += (code | -code) >>> 31; // No branch: the gaps are unpredictable.
    }
    return Arrays.copyOf(used, codeCount);
  }

  private void upgrade() {
    registers = new byte[1 << precision];
    raiseAll(listCodes(), 0, codeCount);
    codes = NO_CODES;
  }

  /** Half as many slots as registers are enough for all the codes before an upgrade. */
  private void makeRoom(int wanted) {
    int mostSlots = 1 << (precision - 1);
    if (2 * wanted > codes.length && codes.length < mostSlots) {
      int[] used = listCodes();
      codes =
          new int[Math.min(mostSlots, 4 * Math.max(codes.length, Integer.highestOneBit(wanted)))];
      for (int code : used) {
        insert(codes, code);
      }
    }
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
