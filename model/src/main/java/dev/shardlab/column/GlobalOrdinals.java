package dev.shardlab.column;

import java.util.List;
import java.util.PriorityQueue;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The union of several segments' dictionaries, and where each segment's ordinals fall in it. */
public final class GlobalOrdinals {
  private final Dictionary dictionary;
  private final int[] @Nullable [] toGlobal;

  private GlobalOrdinals(Dictionary dictionary, int[] @Nullable [] toGlobal) {
    this.dictionary = dictionary;
    this.toGlobal = toGlobal;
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
        Cursor cursor = new Cursor(segments.get(segment));
        toGlobal[segment] = cursor.toGlobal;
        cursors.add(cursor);
      }
    }
    return new GlobalOrdinals(union(cursors), toGlobal);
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

  private static Dictionary union(PriorityQueue<Cursor> cursors) {
    Dictionary.Builder union = new Dictionary.Builder();
    BytesRef last = null;
    int global = -1;
    while (!cursors.isEmpty()) {
      Cursor least = cursors.remove();
      if (last == null || !last.bytesEquals(least.term)) {
        last = least.term;
        global = union.add(last);
      }
      least.toGlobal[least.ordinal++] = global;
      if (least.ordinal < least.terms.size()) {
        least.term = least.terms.term(least.ordinal);
        cursors.add(least);
      }
    }
    return union.build();
  }

  private static final class Cursor {
    final Dictionary terms;
    final int[] toGlobal;
    int ordinal;
    BytesRef term;

    Cursor(Dictionary terms) {
      this.terms = terms;
      this.toGlobal = new int[terms.size()];
      this.term = terms.term(0);
    }
  }
}
