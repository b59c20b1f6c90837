package dev.shardlab.cache;

/**
 * Counts the hits of an optimal cache, from the look-ups so far. When a key comes back, it would
 * have been a hit if there was room to hold it for all the time since its last use, beside the
 * entries that were held for earlier hits. With entries of one size this makes exactly the hits of
 * Belady's rule, which no policy beats.
 *
 * <p>Only the latest use of each key is kept, so the memory does not grow with the look-ups.
 */
final class Belady {
  /** A key's latest use, and the most that was held from then until the next such use. */
  static final class Use {
    private Use older = this;
    private Use newer = this;
    private long peakEntries;
    private long peakBytes;
  }

  private final long maxEntries;
  private final long maxBytes;

  /** Closes the ring of uses: its {@code older} is the latest. */
  private final Use present = new Use();

  Belady(long maxEntries, long maxBytes) {
    this.maxEntries = maxEntries;
    this.maxBytes = maxBytes;
  }

  /** Records a use that happens now. */
  Use use() {
    Use use = new Use();
    use.older = present.older;
    use.newer = present;
    use.older.newer = use;
    present.older = use;
    return use;
  }

  /** Holds an entry from an earlier use until now, if there was room all along. */
  boolean tryHoldSince(Use earlier, long bytes) {
    for (Use use = earlier; !use.equals(present); use = use.newer) {
      if (use.peakEntries >= maxEntries || use.peakBytes + bytes > maxBytes) {
        return false;
      }
    }
    for (Use use = earlier; !use.equals(present); use = use.newer) {
      use.peakEntries++;
      use.peakBytes += bytes;
    }
    return true;
  }

  /** Drops a use that nothing will be held from. Its interval is merged with the one before. */
  void forget(Use use) {
    use.older.peakEntries = Math.max(use.older.peakEntries, use.peakEntries);
    use.older.peakBytes = Math.max(use.older.peakBytes, use.peakBytes);
    use.older.newer = use.newer;
    use.newer.older = use.older;
  }
}
