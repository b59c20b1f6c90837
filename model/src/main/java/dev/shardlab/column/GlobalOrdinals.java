package dev.shardlab.column;

import com.carrotsearch.hppc.LongArrayList;
import dev.shardlab.memory.IncrementalBuild;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The union of several segments' dictionaries, and where each segment's ordinals fall in it. */
public final class GlobalOrdinals {
  /** Its global ordinal, and its entry in an array that is copied as it grows. */
  private static final int SCRATCH_BYTES_PER_TERM = Integer.BYTES + 2 * Long.BYTES;

  private final Dictionary dictionary;
  private final int[] @Nullable [] toGlobal;

  private GlobalOrdinals(Dictionary dictionary, int[] @Nullable [] toGlobal) {
    this.dictionary = dictionary;
    this.toGlobal = toGlobal;
  }

  /** The most that building takes, which is when no two segments share a term. */
  public static long bytesNeeded(List<Dictionary> segments) {
    return segments.size() <= 1
        ? 0
        : segments.stream()
            .mapToLong(terms -> terms.sizeInBytes() + (long) SCRATCH_BYTES_PER_TERM * terms.size())
            .sum();
  }

  public static GlobalOrdinals of(List<Dictionary> segments) {
    IncrementalBuild<GlobalOrdinals> build = build(segments);
    build.step().add(0, build.size());
    return build.finish().get();
  }

  public static IncrementalBuild<GlobalOrdinals> build(List<Dictionary> segments) {
    List<Dictionary> distinct =
        segments.stream().filter(terms -> terms.size() > 0).distinct().toList();
    if (distinct.size() <= 1) {
      Dictionary only = distinct.isEmpty() ? Dictionary.EMPTY : distinct.get(0);
      return IncrementalBuild.inOneStep(() -> new GlobalOrdinals(only, new int[segments.size()][]));
    }
    Union union = new Union(distinct);
    return IncrementalBuild.inBlocks(
        distinct.stream().mapToInt(Dictionary::size).sum(),
        union::add,
        () -> union.finish(segments));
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

  public long sizeInBytes() {
    return dictionary.sizeInBytes()
        + Arrays.stream(toGlobal)
            .mapToLong(map -> map == null ? 0 : (long) Integer.BYTES * map.length)
            .sum();
  }

  private static final class Union {
    private final List<Dictionary> segments;
    private final int[] @Nullable [] toGlobal;
    private final PriorityQueue<Cursor> cursors;

    /** Where each term was first found: the segment in the upper half, the ordinal in the lower. */
    private final LongArrayList origins = new LongArrayList();

    private @Nullable BytesRef last;

    Union(List<Dictionary> segments) {
      this.segments = segments;
      this.toGlobal = new int[segments.size()][];
      this.cursors =
          new PriorityQueue<>(segments.size()) {
            @Override
            protected boolean lessThan(Cursor left, Cursor right) {
              return left.precedes(right);
            }
          };
      for (int segment = 0; segment < segments.size(); segment++) {
        Cursor cursor = new Cursor(segment, segments.get(segment));
        toGlobal[segment] = cursor.toGlobal;
        cursors.add(cursor);
      }
    }

    void add(int from, int to) {
      for (int term = from; term < to; term++) {
        Cursor least = cursors.top();
        if (last == null || !last.bytesEquals(least.term)) {
          last = least.term;
          origins.add((long) least.segment << Integer.SIZE | least.ordinal);
        }
        least.toGlobal[least.ordinal++] = origins.size() - 1;
        if (least.ordinal < least.toGlobal.length) {
          least.moveTo(segments.get(least.segment).term(least.ordinal));
          cursors.updateTop();
        } else {
          cursors.pop();
        }
      }
    }

    /** Segments may share a dictionary, or have an empty one. */
    GlobalOrdinals finish(List<Dictionary> all) {
      int[] @Nullable [] ofEach = new int[all.size()][];
      for (int segment = 0; segment < all.size(); segment++) {
        int own = segments.indexOf(all.get(segment));
        ofEach[segment] = own < 0 ? null : toGlobal[own];
      }
      IntFunction<BytesRef> terms =
          at -> segments.get((int) (origins.get(at) >>> Integer.SIZE)).term((int) origins.get(at));
      return new GlobalOrdinals(Dictionary.of(origins.size(), terms), ofEach);
    }
  }

  private static final class Cursor {
    final int segment;
    final int[] toGlobal;
    int ordinal;
    BytesRef term = new BytesRef();

    /** The term's first 16 bytes, which decide most comparisons. */
    private long high;

    private long low;

    Cursor(int segment, Dictionary terms) {
      this.segment = segment;
      this.toGlobal = new int[terms.size()];
      moveTo(terms.term(0));
    }

    void moveTo(BytesRef next) {
      term = next;
      high = word(next, 0);
      low = word(next, Long.BYTES);
    }

    boolean precedes(Cursor other) {
      if (high != other.high) {
        return Long.compareUnsigned(high, other.high) < 0;
      }
      return (low != other.low ? Long.compareUnsigned(low, other.low) : term.compareTo(other.term))
          < 0;
    }

    /** Eight bytes of a term, the first highest, and with zeros past its end. */
    private static long word(BytesRef term, int from) {
      if (from + Long.BYTES <= term.length) {
        return (long) BitUtil.VH_BE_LONG.get(term.bytes, term.offset + from);
      }
      long word = 0;
      for (int at = from; at < term.length; at++) {
        word |=
            Byte.toUnsignedLong(term.bytes[term.offset + at])
                << (Long.SIZE - Byte.SIZE * (at - from + 1));
      }
      return word;
    }
  }
}
