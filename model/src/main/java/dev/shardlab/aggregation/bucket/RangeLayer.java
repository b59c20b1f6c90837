package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.sorting.IndirectSort;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Ranges that do not overlap, which become one {@link RangeTable}. */
final class RangeLayer {
  /** The longs from {@code first} to {@code last}, both included; none if that is backwards. */
  record Span(long first, long last) {
    static final Span EMPTY = new Span(1, 0);
  }

  private final Span domain;
  private final LongArrayList starts = new LongArrayList();
  private final IntArrayList labels = new IntArrayList();
  private long last;

  private RangeLayer(Span domain) {
    this.domain = domain;
  }

  /**
   * Assigns spans to as few tables as possible, so that none overlap within a table. A span's label
   * is its position in the list.
   *
   * @param spans all inside {@code domain}
   */
  static List<RangeTable> assign(List<Span> spans, Span domain, ShardContext shard) {
    List<RangeLayer> layers = new ArrayList<>();
    PriorityQueue<RangeLayer> byEnd =
        new PriorityQueue<>(Comparator.comparingLong(layer -> layer.last));
    for (int position :
        IndirectSort.mergesort(
            0,
            spans.size(),
            (left, right) -> Long.compare(spans.get(left).first, spans.get(right).first))) {
      Span span = spans.get(position);
      if (span.first <= span.last) {
        boolean fits = !byEnd.isEmpty() && byEnd.element().last < span.first;
        RangeLayer layer = fits ? byEnd.remove() : new RangeLayer(domain);
        if (!fits) {
          layers.add(layer);
        }
        layer.add(span, position);
        byEnd.add(layer);
      }
    }
    return layers.stream()
        .map(layer -> layer.toTable(shard.reader().snapshot().liveCount() / layers.size()))
        .toList();
  }

  private void add(Span span, int label) {
    long free = starts.isEmpty() ? domain.first : last + 1;
    if (free < span.first) {
      starts.add(free);
      labels.add(RangeTable.NONE);
    }
    starts.add(span.first);
    labels.add(label);
    last = span.last;
  }

  private RangeTable toTable(long lookups) {
    if (last < domain.last) {
      starts.add(last + 1);
      labels.add(RangeTable.NONE);
    }
    return new RangeTable(starts.toArray(), labels.toArray(), domain.last, lookups);
  }
}
