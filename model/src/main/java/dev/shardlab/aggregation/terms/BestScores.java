package dev.shardlab.aggregation.terms;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.TermsTraits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.lucene.util.PriorityQueue;

/** The highest-scoring items. Ties fall as Lucene's heap lets them, as they do in the engines. */
final class BestScores<T> {
  private record ScoredItem<T>(T item, double score) {}

  private final int capacity;
  private final boolean laterWinsTies;
  private final PriorityQueue<ScoredItem<T>> heap;

  BestScores(int capacity, Engine engine) {
    this.capacity = capacity;
    laterWinsTies = engine.has(TermsTraits.LATER_TERM_WINS_A_TIE);
    heap =
        new PriorityQueue<>(capacity) {
          @Override
          protected boolean lessThan(ScoredItem<T> a, ScoredItem<T> b) {
            return a.score() < b.score();
          }
        };
  }

  void offer(T item, double score) {
    if (heap.size() < capacity) {
      heap.add(new ScoredItem<>(item, score));
    } else if (score > heap.top().score() || (laterWinsTies && score == heap.top().score())) {
      heap.updateTop(new ScoredItem<>(item, score));
    }
  }

  /** In the order of the heap's array, from its end. */
  List<T> unsorted() {
    List<T> items = new ArrayList<>(heap.size());
    heap.forEach(scored -> items.add(scored.item()));
    Collections.reverse(items);
    return items;
  }

  List<T> bestFirst() {
    List<T> items = new ArrayList<>(heap.size());
    while (heap.size() > 0) {
      items.add(heap.pop().item());
    }
    Collections.reverse(items);
    return items;
  }
}
