package dev.shardlab.segment;

import com.carrotsearch.hppc.BitMixer;
import java.util.List;

/**
 * A Bloom filter of the ids in a shard's segments. It shows with one read that an id is new, where
 * asking each segment would miss the processor's caches in each.
 */
final class IdFilter {
  /** When full, it takes about 2 in 100 new ids for old ones. */
  private static final int IDS_PER_WORD = 5;

  private static final int GROWTH = 3;
  private static final int GROUP = 256;

  private final long[] words;
  private long room;

  /** Has room for the segments to grow a few times over. */
  IdFilter(List<SegmentWithDeletes> segments) {
    room = GROWTH * segments.stream().mapToLong(held -> held.segment().docCount()).sum();
    words = new long[(int) (room / IDS_PER_WORD) + 1];
    segments.forEach(held -> add(held.segment()));
  }

  boolean hasRoomFor(Segment segment) {
    return segment.docCount() <= room;
  }

  void add(Segment segment) {
    room -= segment.docCount();
    int[] hashes = new int[GROUP];
    for (int first = 0; first < segment.docCount(); first += GROUP) {
      int count = Math.min(GROUP, segment.docCount() - first);
      for (int i = 0; i < count; i++) {
        hashes[i] = IdTable.hash(segment.ids().get(first + i));
      }
      // A loop of its own, so that the reads overlap.
      for (int i = 0; i < count; i++) {
        words[wordOf(hashes[i])] |= bitsOf(hashes[i]);
      }
    }
  }

  /** False only if no id with this {@link IdTable#hash} was added. */
  boolean mayHold(int hash) {
    return (~words[wordOf(hash)] & bitsOf(hash)) == 0;
  }

  private int wordOf(int hash) {
    return (int) ((Integer.toUnsignedLong(hash) * words.length) >>> Integer.SIZE);
  }

  private static long bitsOf(int hash) {
    long mixed = BitMixer.mix64(hash);
    return 1L << mixed | 1L << (mixed >>> 6) | 1L << (mixed >>> 12) | 1L << (mixed >>> 18);
  }
}
