package dev.shardlab.column;

import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.MSBRadixSorter;
import org.apache.lucene.util.StringHelper;

/**
 * Numbers distinct terms in the order in which they are first added. Unlike Lucene's {@code
 * BytesRefHash} it takes terms of any length, which the raw strings of text fields need.
 */
public final class TermTable {
  private final PackedBlobs terms = new PackedBlobs();
  private int size;

  /** Open addressing. A slot holds a term's hash above its number plus one, or 0 if it is free. */
  private long[] slots = new long[16];

  /** The term's number, which is new if the term is. */
  public int add(BytesRef term) {
    int hash = StringHelper.murmurhash3_x86_32(term, 0);
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      int number = (int) slots[slot] - 1;
      if ((int) (slots[slot] >>> 32) == hash && term(number).bytesEquals(term)) {
        return number;
      }
    }
    terms.add(term);
    slots[slot] = (long) hash << 32 | ++size;
    if (size > slots.length / 2) {
      rehash();
    }
    return size - 1;
  }

  public int size() {
    return size;
  }

  public BytesRef term(int number) {
    return terms.get(number);
  }

  /** Sorts the terms, and fills {@code ordinals} with each number's ordinal. */
  Dictionary sort(int[] ordinals) {
    int[] numbers = IntStream.range(0, size).toArray();
    new MSBRadixSorter(Integer.MAX_VALUE) {
      @Override
      protected int byteAt(int position, int offset) {
        return terms.byteAt(numbers[position], offset);
      }

      @Override
      protected void swap(int left, int right) {
        int number = numbers[left];
        numbers[left] = numbers[right];
        numbers[right] = number;
      }
    }.sort(0, size);
    for (int ordinal = 0; ordinal < size; ordinal++) {
      ordinals[numbers[ordinal]] = ordinal;
    }
    return Dictionary.of(size, ordinal -> term(numbers[ordinal]));
  }

  private void rehash() {
    long[] old = slots;
    slots = new long[old.length * 2];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }
}
