package dev.shardlab.column;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import org.apache.lucene.util.BytesRef;

/**
 * Numbers distinct terms in the order in which they are first added. Unlike Lucene's {@code
 * BytesRefHash} it takes terms of any length, which the raw strings of text fields need.
 */
public final class TermTable {
  private static final int GROUP = 64;

  private final PackedBlobs terms = new PackedBlobs();
  private int size;

  /** Only keeps the compiler from dropping the reads that fill the caches. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  /** Open addressing. A slot holds a term's hash above its number plus one, or 0 if it is free. */
  private long[] slots = new long[16];

  /** The term's number, which is new if the term is. */
  public int add(BytesRef term) {
    return add(term, hash(term.bytes, term.offset, term.offset + term.length));
  }

  /**
   * The same for terms that lie end to end. A large table misses the processor's caches three times
   * for each term, so those places are first read for a whole group, in loops whose reads can
   * overlap.
   */
  public void addAll(byte[] bytes, int[] ends, int count, IntArrayList numbers) {
    int[] hashes = new int[GROUP];
    int[] found = new int[GROUP];
    for (int first = 0; first < count; first += GROUP) {
      addGroup(bytes, ends, first, Math.min(GROUP, count - first), hashes, found);
      numbers.add(found, 0, Math.min(GROUP, count - first));
    }
  }

  private void addGroup(
      byte[] bytes, int[] ends, int first, int count, int[] hashes, int[] numbers) {
    int start = first == 0 ? 0 : ends[first - 1];
    for (int i = 0, from = start; i < count; from = ends[first + i++]) {
      hashes[i] = hash(bytes, from, ends[first + i]);
    }
    for (int i = 0; i < count; i++) {
      numbers[i] = Math.max(0, (int) slots[hashes[i] & (slots.length - 1)] - 1);
    }
    if (size > 0) {
      prefetched += terms.prefetch(numbers, count);
    }
    BytesRef term = new BytesRef(bytes, start, 0);
    for (int i = 0; i < count; i++) {
      term.offset += term.length;
      term.length = ends[first + i] - term.offset;
      numbers[i] = add(term, hashes[i]);
    }
  }

  private int add(BytesRef term, int hash) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (long entry; (entry = slots[slot]) != 0; slot = (slot + 1) & mask) {
      if ((int) (entry >>> 32) == hash && terms.holds((int) entry - 1, term)) {
        return (int) entry - 1;
      }
    }
    terms.add(term);
    slots[slot] = (long) hash << 32 | ++size;
    if (size > slots.length / 2) {
      rehash();
    }
    return size - 1;
  }

  /**
   * Gives a term a new number without looking it up, for when hardly any repeats. No {@link #add}
   * may follow.
   */
  public int append(BytesRef term) {
    terms.add(term);
    return size++;
  }

  public long sizeInBytes() {
    return terms.sizeInBytes() + (long) Long.BYTES * slots.length;
  }

  public int size() {
    return size;
  }

  public BytesRef term(int number) {
    return terms.get(number);
  }

  /**
   * Sorts the terms, and fills {@code ordinals} with each number's ordinal. Equal terms share one.
   *
   * @param inPlace whether to leave the bytes where they are, which is quicker to make and slower
   *     to scan
   */
  Dictionary sort(int[] ordinals, boolean inPlace) {
    BlobSorter sorted = BlobSorter.sort(terms, size);
    int[] firsts = new int[size];
    int distinct = 0;
    for (int place = 0; place < size; place++) {
      if (!sorted.repeatsPrevious(place)) {
        firsts[distinct++] = sorted.blobAt(place);
      }
      ordinals[sorted.blobAt(place)] = distinct - 1;
    }
    return inPlace
        ? terms.asDictionary(Arrays.copyOf(firsts, distinct))
        : Dictionary.of(distinct, ordinal -> term(firsts[ordinal]));
  }

  /** Takes eight bytes at a step. The last step overlaps the one before. */
  private static int hash(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    if (to - from < Long.BYTES) {
      for (int at = from; at < to; at++) {
        hash = hash << Byte.SIZE | Byte.toUnsignedLong(bytes[at]);
      }
    } else {
      for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
        hash = BitMixer.mix64(hash ^ ByteWords.at(bytes, at));
      }
      hash ^= ByteWords.at(bytes, to - Long.BYTES);
    }
    return (int) BitMixer.mix64(hash);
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
