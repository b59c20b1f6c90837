package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.sorting.IndirectSort;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Ranges that do not overlap, on their way to becoming {@link Steps}. */
final class StepLayer {
  /** The longs from {@code first} to {@code last}, both included; none if that is backwards. */
  record Span(long first, long last) {
    static final Span EMPTY = new Span(1, 0);
  }

  private final Span domain;
  private final LongArrayList starts = new LongArrayList();
  private final IntArrayList labels = new IntArrayList();
  private long last;

  private StepLayer(Span domain) {
    this.domain = domain;
  }

  /**
   * Deals spans into as few layers as keep those of a layer apart, labelled by position.
   *
   * @param spans all inside {@code domain}
   */
  static List<Steps> deal(List<Span> spans, Span domain, ShardContext shard) {
    List<StepLayer> layers = new ArrayList<>();
    PriorityQueue<StepLayer> byEnd =
        new PriorityQueue<>(Comparator.comparingLong(layer -> layer.last));
    for (int position :
        IndirectSort.mergesort(
            0,
            spans.size(),
            (left, right) -> Long.compare(spans.get(left).first, spans.get(right).first))) {
      Span span = spans.get(position);
      if (span.first <= span.last) {
        boolean fits = !byEnd.isEmpty() && byEnd.element().last < span.first;
        StepLayer layer = fits ? byEnd.remove() : new StepLayer(domain);
        if (!fits) {
          layers.add(layer);
        }
        layer.add(span, position);
        byEnd.add(layer);
      }
    }
    return layers.stream()
        .map(layer -> layer.toSteps(shard.snapshot().liveCount() / layers.size()))
        .toList();
  }

  private void add(Span span, int label) {
    long free = starts.isEmpty() ? domain.first : last + 1;
    if (free < span.first) {
      starts.add(free);
      labels.add(Steps.NONE);
    }
    starts.add(span.first);
    labels.add(label);
    last = span.last;
  }

  private Steps toSteps(long lookups) {
    if (last < domain.last) {
      starts.add(last + 1);
      labels.add(Steps.NONE);
    }
    return new Steps(starts.toArray(), labels.toArray(), domain.last, lookups);
  }
}
