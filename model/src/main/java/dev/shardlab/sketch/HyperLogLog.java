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

  /** Repeats are looked for once there are this many times as many codes as the set may hold. */
  private static final int WAITING_FACTOR = 4;

  private static final byte[] NO_REGISTERS = {};
  private static final int[] NO_CODES = {};

  private final int precision;
  private byte[] registers = NO_REGISTERS;

  /** Until there are registers: distinct shortened codes, and then the codes added since. */
  private int[] codes = NO_CODES;

  private int distinctCount;
  private int codeCount;

  /** The distinct codes as an open hash table, at most half full. No code is zero. */
  private int[] table = NO_CODES;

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
    if (!isDense() && codeCount == codes.length) {
      makeRoom(1);
    }
    if (isDense()) {
      raise(registers, precision, code);
    } else {
      codes[codeCount++] = code;
    }
  }

  public void addAll(int[] added, int count) {
    if (!isDense() && codeCount + count > codes.length) {
      makeRoom(count);
    }
    if (isDense()) {
      raiseAll(registers, added, count);
    } else {
      System.arraycopy(added, 0, codes, codeCount, count);
      codeCount += count;
    }
  }

  void merge(Distinct.Sparse other) {
    addAll(other.codes(), other.codes().length);
  }

  /** Eight registers at a time. None reaches 128, so its top bit can hold a comparison. */
  void merge(Distinct.Dense other) {
    if (!isDense()) {
      upgrade(registersOfCodes());
    }
    for (int first = 0; first < registers.length; first += Long.BYTES) {
      long mine = (long) BitUtil.VH_LE_LONG.get(registers, first);
      long theirs = (long) BitUtil.VH_LE_LONG.get(other.registers(), first);
      long keepsMine = ((((mine | TOP_BITS) - theirs) & TOP_BITS) >>> (Byte.SIZE - 1)) * 0xFF;
      BitUtil.VH_LE_LONG.set(registers, first, (mine & keepsMine) | (theirs & ~keepsMine));
    }
  }

  public Distinct result() {
    if (!isDense()) {
      dropRepeats();
    }
    return isDense()
        ? new Distinct.Dense(registers.clone())
        : new Distinct.Sparse(precision, Arrays.copyOf(codes, codeCount));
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

  private void raiseAll(byte[] dense, int[] added, int count) {
    int bits = precision;
    for (int i = 0; i < count; i++) {
      raise(dense, bits, added[i]);
    }
  }

  /** The engines keep the run only where the first bits do not show it. */
  private int shorten(int code) {
    return (code & ~RUN_MASK) << precision != 0 ? code & ~RUN_MASK : code;
  }

  private byte[] registersOfCodes() {
    byte[] dense = new byte[1 << precision];
    raiseAll(dense, codes, codeCount);
    return dense;
  }

  private void upgrade(byte[] dense) {
    registers = dense;
    codes = NO_CODES;
    table = NO_CODES;
  }

  private void makeRoom(int more) {
    if (codeCount + more > WAITING_FACTOR * mostCodes()) {
      dropRepeats();
    }
    if (!isDense() && codeCount + more > codes.length) {
      codes = Arrays.copyOf(codes, Math.max(4, Math.max(codeCount + more, 2 * codes.length)));
    }
  }

  /** Upgrades if the distinct codes are too many. */
  private void dropRepeats() {
    if (distinctCount == 0 && codeCount > mostCodes()) {
      // Codes in different registers differ, which mostly proves it without a hash table.
      byte[] dense = registersOfCodes();
      if (countFilled(dense) > mostCodes()) {
        upgrade(dense);
        return;
      }
    }
    int slots = Math.min(1 << (precision - 1), 4 * Integer.highestOneBit(codeCount));
    int next = table.length < slots ? 0 : distinctCount;
    table = table.length < slots ? new int[slots] : table;
    int kept = next;
    for (; next < codeCount && kept <= mostCodes(); next++) {
      int code = shorten(codes[next]);
      if (insert(table, code)) {
        codes[kept++] = code;
      }
    }
    if (kept > mostCodes()) {
      upgrade(registersOfCodes());
    } else {
      distinctCount = kept;
      codeCount = kept;
    }
  }

  private static int countFilled(byte[] dense) {
    int filled = 0;
    for (int first = 0; first < dense.length; first += Long.BYTES) {
      filled += Long.bitCount(((long) BitUtil.VH_LE_LONG.get(dense, first) + ~TOP_BITS) & TOP_BITS);
    }
    return filled;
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
