package dev.shardlab.column;

import java.util.Arrays;

/** An immutable array of longs, held as unsigned offsets in the narrowest type that fits them. */
sealed interface PackedLongs {
  long get(int index);

  /** Copies {@code count} consecutive values to the start of {@code into}. */
  void read(int from, int count, long[] into);

  /** Copies the values at the first {@code count} of {@code indices}. */
  void read(int[] indices, int count, long[] into);

  int bytesEach();

  /**
   * Packs the first {@code count} values, which lie between the two bounds. It may keep the array.
   */
  static PackedLongs pack(long[] values, int count, long min, long max) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(max - min);
    if (bits <= Byte.SIZE) {
      byte[] offsets = new byte[count];
      for (int i = 0; i < count; i++) {
        offsets[i] = (byte) (values[i] - min);
      }
      return new Bytes(min, offsets);
    }
    if (bits <= Character.SIZE) {
      char[] offsets = new char[count];
      for (int i = 0; i < count; i++) {
        offsets[i] = (char) (values[i] - min);
      }
      return new Chars(min, offsets);
    }
    if (bits <= Integer.SIZE) {
      int[] offsets = new int[count];
      for (int i = 0; i < count; i++) {
        offsets[i] = (int) (values[i] - min);
      }
      return new Ints(min, offsets);
    }
    return new Wide(count == values.length ? values : Arrays.copyOf(values, count));
  }

  record Bytes(long base, byte[] offsets) implements PackedLongs {
    @Override
    public long get(int index) {
      return base + Byte.toUnsignedLong(offsets[index]);
    }

    @Override
    public void read(int from, int count, long[] into) {
      for (int i = 0; i < count; i++) {
        into[i] = base + Byte.toUnsignedLong(offsets[from + i]);
      }
    }

    @Override
    public void read(int[] indices, int count, long[] into) {
      for (int i = 0; i < count; i++) {
        into[i] = base + Byte.toUnsignedLong(offsets[indices[i]]);
      }
    }

    @Override
    public int bytesEach() {
      return Byte.BYTES;
    }
  }

  record Chars(long base, char[] offsets) implements PackedLongs {
    @Override
    public long get(int index) {
      return base + offsets[index];
    }

    @Override
    public void read(int from, int count, long[] into) {
      for (int i = 0; i < count; i++) {
        into[i] = base + offsets[from + i];
      }
    }

    @Override
    public void read(int[] indices, int count, long[] into) {
      for (int i = 0; i < count; i++) {
        into[i] = base + offsets[indices[i]];
      }
    }

    @Override
    public int bytesEach() {
      return Character.BYTES;
    }
  }

  record Ints(long base, int[] offsets) implements PackedLongs {
    @Override
    public long get(int index) {
      return base + Integer.toUnsignedLong(offsets[index]);
    }

    @Override
    public void read(int from, int count, long[] into) {
      for (int i = 0; i < count; i++) {
        into[i] = base + Integer.toUnsignedLong(offsets[from + i]);
      }
    }

    @Override
    public void read(int[] indices, int count, long[] into) {
      for (int i = 0; i < count; i++) {
        into[i] = base + Integer.toUnsignedLong(offsets[indices[i]]);
      }
    }

    @Override
    public int bytesEach() {
      return Integer.BYTES;
    }
  }

  record Wide(long[] values) implements PackedLongs {
    @Override
    public long get(int index) {
      return values[index];
    }

    @Override
    public void read(int from, int count, long[] into) {
      System.arraycopy(values, from, into, 0, count);
    }

    @Override
    public void read(int[] indices, int count, long[] into) {
      for (int i = 0; i < count; i++) {
        into[i] = values[indices[i]];
      }
    }

    @Override
    public int bytesEach() {
      return Long.BYTES;
    }
  }
}
