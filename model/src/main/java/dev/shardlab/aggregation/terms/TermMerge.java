package dev.shardlab.aggregation.terms;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.PriorityQueue;

/**
 * Walks several lists of terms in order of key. It uses Lucene's heap, as the engines do, since the
 * order in which equal keys leave it shows in their bounds and ties.
 */
final class TermMerge {
  interface Visitor {
    /** Takes the terms with one key, and the list that each came from. Both are then reused. */
    void visit(List<Term> same, int[] lists);
  }

  private TermMerge() {}

  /** Each list is in ascending order of key; {@code descending} walks them backwards. */
  static void byKey(
      List<List<Term>> lists, boolean descending, boolean tiesInListOrder, Visitor visitor) {
    PriorityQueue<Cursor> heap =
        new PriorityQueue<>(lists.size()) {
          @Override
          protected boolean lessThan(Cursor a, Cursor b) {
            int order = KeyStyle.compare(a.term.key(), b.term.key());
            return order == 0 ? tiesInListOrder && a.list < b.list : order < 0 != descending;
          }
        };
    for (int list = 0; list < lists.size(); list++) {
      if (!lists.get(list).isEmpty()) {
        heap.add(new Cursor(list, lists.get(list), descending));
      }
    }
    List<Term> same = new ArrayList<>();
    int[] origins = new int[lists.size()];
    while (heap.size() > 0) {
      Cursor top = heap.top();
      origins = ArrayUtil.grow(origins, same.size() + 1);
      origins[same.size()] = top.list;
      same.add(top.term);
      if (top.advance()) {
        heap.updateTop();
      } else {
        heap.pop();
      }
      if (heap.size() == 0 || !heap.top().term.key().equals(same.get(0).key())) {
        visitor.visit(same, origins);
        same.clear();
      }
    }
  }

  private static final class Cursor {
    final int list;
    private final List<Term> terms;
    private final int step;
    private int position;
    Term term;

    Cursor(int list, List<Term> terms, boolean descending) {
      this.list = list;
      this.terms = terms;
      step = descending ? -1 : 1;
      position = descending ? terms.size() - 1 : 0;
      term = terms.get(position);
    }

    boolean advance() {
      position += step;
      if (position < 0 || position == terms.size()) {
        return false;
      }
      term = terms.get(position);
      return true;
    }
  }
}
