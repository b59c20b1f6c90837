package dev.shardlab.segment;

import dev.shardlab.column.Blobs;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/**
 * Finds a document by its id, in one int for each slot. The low bits of a slot hold the document
 * plus one, and the rest hold bits of the hash, so that a miss seldom has to read an id.
 */
final class IdTable {
  private static final int SEED = 0x5eed;

  private static final int GROUP = 64;

  private final Blobs ids;
  private final int[] slots;
  private final int mask;

  /** Only keeps the compiler from dropping the reads that fill the caches. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  /** Has room for the documents below {@code docLimit}, and stays at most two thirds full. */
  IdTable(Blobs ids, int docLimit) {
    this.ids = ids;
    this.slots = new int[Integer.highestOneBit(docLimit + docLimit / 2 + 1) * 2];
    this.mask = slots.length - 1;
  }

  static long bytesNeeded(int docCount) {
    return 3L * Integer.BYTES * docCount;
  }

  long sizeInBytes() {
    return (long) Integer.BYTES * slots.length;
  }

  /** Adds the documents from {@code from} up to {@code to}. */
  void putAll(int from, int to) {
    int[] hashes = new int[GROUP];
    for (int first = from; first < to; first += GROUP) {
      int count = Math.min(GROUP, to - first);
      for (int i = 0; i < count; i++) {
        hashes[i] = hash(ids.get(first + i));
      }
      // These reads overlap, and those of the look-ups would not.
      for (int i = 0; i < count; i++) {
        prefetched += slots[hashes[i] & mask];
      }
      for (int i = 0; i < count; i++) {
        BytesRef id = ids.get(first + i);
        if (id.length > 0) {
          put(id, hashes[i], first + i);
        }
      }
    }
  }

  static int hash(BytesRef id) {
    return StringHelper.murmurhash3_x86_32(id, SEED);
  }

  boolean hasRoomFor(int doc) {
    return doc + doc / 2 < mask;
  }

  /** The document last put with this id, or -1. */
  int find(BytesRef id, int hash) {
    return (slots[slotOf(id, hash)] & mask) - 1;
  }

  void put(BytesRef id, int hash, int doc) {
    slots[slotOf(id, hash)] = (hash & ~mask) | (doc + 1);
  }

  private int slotOf(BytesRef id, int hash) {
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      int entry = slots[slot];
      if (entry == 0
          || (((entry ^ hash) & ~mask) == 0 && ids.get((entry & mask) - 1).bytesEquals(id))) {
        return slot;
      }
    }
  }
}
