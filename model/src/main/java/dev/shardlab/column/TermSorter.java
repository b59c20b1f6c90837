package dev.shardlab.column;

import com.carrotsearch.hppc.IntStack;
import java.util.Arrays;

/**
 * Sorts distinct terms that lie end to end in an array. It is a radix sort that carries a few bytes
 * of each term along as its key, so that it seldom has to reach for the scattered terms themselves.
 */
final class TermSorter {
  private static final int KEY_BYTES = 7;
  private static final int DIGITS = 256;
  private static final int FEW = 32;

  private final byte[] bytes;
  private final int[] starts;
  private final int[] numbers;
  private final long[] keys;
  private final int[] movedNumbers;
  private final long[] movedKeys;
  private final int[] places = new int[DIGITS + 1];

  /** Ranges still to sort, each with the depth at which its keys were read. */
  private final IntStack pending = new IntStack();

  private TermSorter(byte[] bytes, int[] starts, int count) {
    this.bytes = bytes;
    this.starts = starts;
    this.numbers = new int[count];
    this.keys = new long[count];
    this.movedNumbers = new int[count];
    this.movedKeys = new long[count];
    Arrays.setAll(numbers, number -> number);
  }

  /** The terms' numbers, in the unsigned order of their bytes. */
  static int[] sort(byte[] bytes, int[] starts, int count) {
    TermSorter sorter = new TermSorter(bytes, starts, count);
    IntStack pending = sorter.pending;
    sorter.readKeys(0, count, 0);
    while (!pending.isEmpty()) {
      sorter.sort(pending.pop(), pending.pop(), pending.pop());
    }
    return sorter.numbers;
  }

  private void sort(int from, int to, int depth) {
    if (to - from <= FEW) {
      insertEach(from, to);
      return;
    }
    long differing = 0;
    for (int i = from; i < to; i++) {
      differing |= keys[i] ^ keys[from];
    }
    if (differing == 0) {
      readKeys(from, to, depth + KEY_BYTES);
    } else {
      int shift = Long.SIZE - Long.numberOfLeadingZeros(differing) - Byte.SIZE;
      distribute(from, to, depth, Math.max(0, shift));
    }
  }

  private void readKeys(int from, int to, int depth) {
    for (int i = from; i < to; i++) {
      keys[i] = key(starts[numbers[i]] + depth, starts[numbers[i] + 1]);
    }
    pending.push(depth, to, from);
  }

  /** The last byte counts the bytes before it, which tells padding from a term's own zeros. */
  private long key(int start, int end) {
    long key = 0;
    for (int at = start; at < start + KEY_BYTES; at++) {
      key = key << Byte.SIZE | (at < end ? Byte.toUnsignedInt(bytes[at]) : 0);
    }
    return key << Byte.SIZE | Math.min(end - start, KEY_BYTES);
  }

  private void distribute(int from, int to, int depth, int shift) {
    Arrays.fill(places, 0);
    places[0] = from;
    for (int i = from; i < to; i++) {
      places[digit(i, shift) + 1]++;
    }
    for (int digit = 0; digit < DIGITS; digit++) {
      places[digit + 1] += places[digit];
      if (places[digit + 1] - places[digit] > 1) {
        pending.push(depth, places[digit + 1], places[digit]);
      }
    }
    for (int i = from; i < to; i++) {
      int place = places[digit(i, shift)]++;
      movedKeys[place] = keys[i];
      movedNumbers[place] = numbers[i];
    }
    System.arraycopy(movedKeys, from, keys, from, to - from);
    System.arraycopy(movedNumbers, from, numbers, from, to - from);
  }

  private int digit(int index, int shift) {
    return (int) (keys[index] >>> shift) & (DIGITS - 1);
  }

  private void insertEach(int from, int to) {
    for (int next = from + 1; next < to; next++) {
      long key = keys[next];
      int number = numbers[next];
      int place = next;
      for (; place > from && precedes(key, number, place - 1); place--) {
        keys[place] = keys[place - 1];
        numbers[place] = numbers[place - 1];
      }
      keys[place] = key;
      numbers[place] = number;
    }
  }

  private boolean precedes(long key, int number, int index) {
    if (key != keys[index]) {
      return Long.compareUnsigned(key, keys[index]) < 0;
    }
    int other = numbers[index];
    return Arrays.compareUnsigned(
            bytes, starts[number], starts[number + 1], bytes, starts[other], starts[other + 1])
        < 0;
  }
}
