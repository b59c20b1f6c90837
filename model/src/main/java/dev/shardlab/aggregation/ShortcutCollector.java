package dev.shardlab.aggregation;

import dev.shardlab.query.MatchSet;
import dev.shardlab.segment.Effort;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * The base of a {@link Shortcut} that wraps a collector. It passes everything on, and a subclass
 * overrides the one step that it can sometimes do faster.
 */
public abstract class ShortcutCollector<P> implements Collector<P> {
  private final Collector<P> plain;

  protected ShortcutCollector(Collector<P> plain) {
    this.plain = plain;
  }

  @Override
  public void collect(RowBlock block) {
    plain.collect(block);
  }

  @Override
  public boolean collectSegment(MatchSet matches) {
    return plain.collectSegment(matches);
  }

  @Override
  public final List<P> partials(int[] buckets) {
    flush();
    return plain.partials(buckets);
  }

  @Override
  public final IntToDoubleFunction sortValues(List<String> path) {
    flush();
    return plain.sortValues(path);
  }

  @Override
  public final Effort.Unit rowUnit() {
    return plain.rowUnit();
  }

  @Override
  public final boolean skips(RowBlock block) {
    return plain.skips(block);
  }

  /** Hands over whatever it has held back, before the results are read. */
  protected void flush() {}
}
