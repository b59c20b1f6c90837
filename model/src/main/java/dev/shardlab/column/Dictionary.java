package dev.shardlab.column;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Distinct terms in unsigned byte order. A term's position is its ordinal. */
public final class Dictionary {
  public static final Dictionary EMPTY = new Dictionary(new byte[0], new int[1]);

  private final byte[] bytes;
  private final int[] starts;

  /** Where each term stands in {@link #starts}, if that is not its ordinal. */
  private final int @Nullable [] places;

  Dictionary(byte[] bytes, int[] starts) {
    this(bytes, starts, null);
  }

  Dictionary(byte[] bytes, int[] starts, int @Nullable [] places) {
    this.bytes = bytes;
    this.starts = starts;
    this.places = places;
  }

  /** Reads the ascending terms twice, so that it takes no more memory than it keeps. */
  public static Dictionary of(int size, IntFunction<BytesRef> terms) {
    int[] starts = new int[size + 1];
    for (int ordinal = 0; ordinal < size; ordinal++) {
      starts[ordinal + 1] = Math.addExact(starts[ordinal], terms.apply(ordinal).length);
    }
    byte[] bytes = new byte[starts[size]];
    for (int ordinal = 0; ordinal < size; ordinal++) {
      BytesRef term = terms.apply(ordinal);
      System.arraycopy(term.bytes, term.offset, bytes, starts[ordinal], term.length);
    }
    return new Dictionary(bytes, starts);
  }

  /** Every term of one or more dictionaries. */
  public static Dictionary union(List<Dictionary> parts) {
    int half = parts.size() / 2;
    return half == 0
        ? parts.get(0)
        : union(parts.subList(0, half)).plus(union(parts.subList(half, parts.size())));
  }

  /** The hash that the engines feed to HyperLogLog++ for a term. */
  public static long hash(BytesRef term) {
    return MurmurHash3.hash128x64(term.bytes, term.offset, term.length, 0)[0];
  }

  public int size() {
    return places == null ? starts.length - 1 : places.length;
  }

  /** A view of the dictionary's own bytes: copy it before keeping it beyond a search. */
  public BytesRef term(int ordinal) {
    int place = places == null ? ordinal : places[ordinal];
    return new BytesRef(bytes, starts[place], starts[place + 1] - starts[place]);
  }

  /** The terms with these ascending ordinals. It shares their bytes, and takes over the array. */
  Dictionary subset(int[] ordinals) {
    for (int i = 0; places != null && i < ordinals.length; i++) {
      ordinals[i] = places[ordinals[i]];
    }
    return new Dictionary(bytes, starts, ordinals);
  }

  /** The term's ordinal, or {@code -insertionPoint - 1} as from {@link Arrays#binarySearch}. */
  public int find(BytesRef term) {
    int low = 0;
    int high = size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = term(middle).compareTo(term);
      if (order == 0) {
        return middle;
      }
      if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -low - 1;
  }

  /** How many terms sort before this one. */
  public int countBefore(BytesRef term) {
    int found = find(term);
    return found < 0 ? ~found : found;
  }

  public long sizeInBytes() {
    return bytes.length
        + (long) Integer.BYTES * (starts.length + (places == null ? 0 : places.length));
  }

  private Dictionary plus(Dictionary other) {
    // An ordinal of the other dictionary is stored as its complement.
    int[] ordinals = new int[size() + other.size()];
    int count = 0;
    for (int own = 0, theirs = 0; own < size() || theirs < other.size(); ) {
      int order =
          own == size() ? 1 : theirs == other.size() ? -1 : term(own).compareTo(other.term(theirs));
      ordinals[count++] = order <= 0 ? own : ~theirs;
      own += order <= 0 ? 1 : 0;
      theirs += order >= 0 ? 1 : 0;
    }
    return of(count, i -> ordinals[i] >= 0 ? term(ordinals[i]) : other.term(~ordinals[i]));
  }
}
