package dev.shardlab.column;

import java.util.List;
import java.util.PriorityQueue;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The union of several segments' dictionaries, and where each segment's ordinals fall in it. */
public final class GlobalOrdinals {
  /** Its global ordinal, and its place in an array that is copied as it grows. */
  private static final int SCRATCH_BYTES_A_TERM = Integer.BYTES + 2 * Long.BYTES;

  private final Dictionary dictionary;
  private final int[] @Nullable [] toGlobal;

  private GlobalOrdinals(Dictionary dictionary, int[] @Nullable [] toGlobal) {
    this.dictionary = dictionary;
    this.toGlobal = toGlobal;
  }

  /** The most that {@link #of} takes, which is when no two segments share a term. */
  public static long bytesNeeded(List<Dictionary> segments) {
    return segments.stream()
        .mapToLong(terms -> terms.sizeInBytes() + (long) SCRATCH_BYTES_A_TERM * terms.size())
        .sum();
  }

  public static GlobalOrdinals of(List<Dictionary> segments) {
    int[] @Nullable [] toGlobal = new int[segments.size()][];
    List<Dictionary> distinct =
        segments.stream().filter(terms -> terms.size() > 0).distinct().toList();
    if (distinct.size() <= 1) {
      return new GlobalOrdinals(distinct.isEmpty() ? Dictionary.EMPTY : distinct.get(0), toGlobal);
    }
    PriorityQueue<Cursor> cursors = new PriorityQueue<>((a, b) -> a.term.compareTo(b.term));
    for (int segment = 0; segment < segments.size(); segment++) {
      if (segments.get(segment).size() > 0) {
        Cursor cursor = new Cursor(segment, segments.get(segment));
        toGlobal[segment] = cursor.toGlobal;
        cursors.add(cursor);
      }
    }
    return new GlobalOrdinals(union(segments, cursors), toGlobal);
  }

  public Dictionary dictionary() {
    return dictionary;
  }

  /** The global ordinal of each of a segment's ordinals, or null where they are the same. */
  public int @Nullable [] toGlobal(int segment) {
    return toGlobal[segment];
  }

  public int global(int segment, int ordinal) {
    int[] mapping = toGlobal[segment];
    return mapping == null ? ordinal : mapping[ordinal];
  }

  private static Dictionary union(List<Dictionary> segments, PriorityQueue<Cursor> cursors) {
    // Each term's first place: the segment in the upper half, and the ordinal in the lower.
    long[] places = new long[0];
    BytesRef last = null;
    int size = 0;
    while (!cursors.isEmpty()) {
      Cursor least = cursors.remove();
      if (last == null || !last.bytesEquals(least.term)) {
        last = least.term;
        places = ArrayUtil.grow(places, size + 1);
        places[size++] = (long) least.segment << Integer.SIZE | least.ordinal;
      }
      least.toGlobal[least.ordinal++] = size - 1;
      if (least.ordinal < least.toGlobal.length) {
        least.term = segments.get(least.segment).term(least.ordinal);
        cursors.add(least);
      }
    }
    long[] found = places;
    return Dictionary.of(
        size, at -> segments.get((int) (found[at] >>> Integer.SIZE)).term((int) found[at]));
  }

  private static final class Cursor {
    final int segment;
    final int[] toGlobal;
    int ordinal;
    BytesRef term;

    Cursor(int segment, Dictionary terms) {
      this.segment = segment;
      this.toGlobal = new int[terms.size()];
      this.term = terms.term(0);
    }
  }
}
