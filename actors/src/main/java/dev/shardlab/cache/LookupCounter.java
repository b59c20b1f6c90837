package dev.shardlab.cache;

import dev.shardlab.query.MissReason;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts the look-ups in a cache, for one thread at a time. */
public final class LookupCounter {
  private final @Nullable LookupCounter total;
  private final Map<MissReason, Long> misses = new EnumMap<>(MissReason.class);
  private long hits;
  private long bestHits;

  public LookupCounter() {
    this(null);
  }

  /** Whatever this counts, {@code total} counts too. */
  LookupCounter(@Nullable LookupCounter total) {
    this.total = total;
  }

  public Lookups lookups() {
    return new Lookups(hits, bestHits, misses);
  }

  void hit() {
    hits++;
    if (total != null) {
      total.hit();
    }
  }

  void bestHit() {
    bestHits++;
    if (total != null) {
      total.bestHit();
    }
  }

  void miss(MissReason reason) {
    misses.merge(reason, 1L, Long::sum);
    if (total != null) {
      total.miss(reason);
    }
  }
}
