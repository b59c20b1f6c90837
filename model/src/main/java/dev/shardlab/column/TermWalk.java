package dev.shardlab.column;

import com.carrotsearch.hppc.LongArrayList;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.ByteRunAutomaton;

/**
 * Runs an automaton over a dictionary as if that were a trie: a prefix that neighbours share is
 * read once, and the terms after a prefix that cannot match are skipped.
 */
public final class TermWalk {
  private static final int DEAD = -1;

  private TermWalk() {}

  /** The ordinals of the terms that the automaton accepts, in ascending order. */
  public static long[] accepted(Dictionary terms, ByteRunAutomaton automaton) {
    return accepted(terms, automaton, ordinal -> ordinal);
  }

  /** The same among some of the terms: {@code next} gives the first of those from an ordinal on. */
  public static long[] accepted(
      Dictionary terms, ByteRunAutomaton automaton, IntUnaryOperator next) {
    LongArrayList accepted = new LongArrayList();
    int[] states = {0};
    int depth = 0;
    BytesRef previousTerm = new BytesRef();
    for (int ordinal = next.applyAsInt(0);
        ordinal < terms.size();
        ordinal = next.applyAsInt(ordinal)) {
      BytesRef term = terms.term(ordinal);
      states = ArrayUtil.grow(states, term.length + 1);
      depth = Math.min(depth, sharedLength(term, previousTerm));
      previousTerm = term;
      for (; depth < term.length && states[depth] != DEAD; depth++) {
        states[depth + 1] = automaton.step(states[depth], term.bytes[term.offset + depth] & 0xFF);
      }
      int previous = ordinal++;
      if (states[depth] == DEAD) {
        ordinal = firstWithoutPrefix(terms, previous, depth);
      } else if (automaton.isAccept(states[depth])) {
        accepted.add(previous);
      }
    }
    return accepted.toArray();
  }

  /** The first term after {@code ordinal} that differs from it within {@code length} bytes. */
  private static int firstWithoutPrefix(Dictionary terms, int ordinal, int length) {
    BytesRef prefixed = terms.term(ordinal);
    int last = ordinal;
    boolean widening = true;
    for (int stride = 1; stride > 0; stride = widening ? stride * 2 : stride / 2) {
      if (stride < terms.size() - last
          && sharedLength(prefixed, terms.term(last + stride)) >= length) {
        last += stride;
      } else {
        widening = false;
      }
    }
    return last + 1;
  }

  private static int sharedLength(BytesRef left, BytesRef right) {
    int mismatch =
        Arrays.mismatch(
            left.bytes,
            left.offset,
            left.offset + left.length,
            right.bytes,
            right.offset,
            right.offset + right.length);
    return mismatch < 0 ? left.length : mismatch;
  }
}
