package dev.shardlab.aggregation;

import com.carrotsearch.hppc.BitMixer;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;

/** Gives a number to each pair of an owner (the parent's bucket) and a key. */
sealed interface BucketTable {
  /**
   * Up to this size a table costs less than hashing or a second pass, however few the documents.
   */
  int SMALL_TABLE = 1 << 12;

  /** Clearing and scanning this many slots still costs less than hashing one document. */
  int SLOTS_PER_DOCUMENT = 12;

  /** A narrow query does not repay a slot for each key. */
  static BucketTable of(ShardContext shard, long matches, int owners, long minKey, long maxKey) {
    long docs = shard.reader().snapshot().docCount();
    long affordable =
        Math.min(
            Math.max(SMALL_TABLE, SLOTS_PER_DOCUMENT * Math.min(docs, matches)),
            Integer.MAX_VALUE / 2);
    long spread = maxKey < minKey ? 0 : maxKey - minKey;
    return spread >= 0 && spread < affordable / owners
        ? new Direct(owners, minKey, (int) spread + 1)
        : new Hashed(
            owners == 1 && spread >= 0 && spread < docs
                ? (int) Math.min(Math.min(docs, matches), spread) / 2
                : 0);
  }

  /** Numbers each row's pair into {@code numbers}. */
  void number(RowBlock rows, long[] keys, int[] numbers);

  int number(int owner, long key);

  /** The pair's number, or {@link BucketCollector#NONE}. */
  int find(int owner, long key);

  long key(int number);

  /** Exceeds every number given so far. */
  int limit();

  /** The owner's numbers whose count is not 0. Call it only after all numbering. */
  int[] filled(int owner, Counts counts);

  /** Computes the number, for keys that lie close together. */
  record Direct(int owners, long minKey, int keys) implements BucketTable {
    @Override
    public void number(RowBlock rows, long[] rowKeys, int[] numbers) {
      int count = rows.count();
      if (rows.soleBucket() >= 0) {
        int offset = rows.soleBucket() * keys - (int) minKey;
        for (int i = 0; i < count; i++) {
          numbers[i] = offset + (int) rowKeys[i];
        }
      } else {
        int[] rowOwners = rows.buckets();
        for (int i = 0; i < count; i++) {
          numbers[i] = rowOwners[i] * keys + (int) (rowKeys[i] - minKey);
        }
      }
    }

    @Override
    public int number(int owner, long key) {
      return owner * keys + (int) (key - minKey);
    }

    @Override
    public int find(int owner, long key) {
      return key < minKey || key > minKey + keys - 1 ? BucketCollector.NONE : number(owner, key);
    }

    @Override
    public long key(int number) {
      return minKey + (owners == 1 ? number : number % keys);
    }

    @Override
    public int limit() {
      return owners * keys;
    }

    @Override
    public int[] filled(int owner, Counts counts) {
      int[] filled = new int[keys];
      int size = counts.listFilled(owner * keys, owner * keys + keys, filled);
      return size == keys ? filled : Arrays.copyOf(filled, size);
    }
  }

  /** Numbers pairs in the order in which they first occur, by open addressing. */
  final class Hashed implements BucketTable {
    private int[] owners;
    private long[] keys;
    private int size;

    /** A pair's number plus one, or 0 in a free slot. */
    private int[] slots;

    /**
     * The same for owner 0's small keys, by key. Scripts and composites number their keys from 0.
     */
    private int[] bySmallKey = {};

    private int[] byOwner = {};
    private int[] ownerStarts = {};

    Hashed(int expected) {
      int capacity = 2 * Integer.highestOneBit(Math.max(8, Math.min(expected, 1 << 16)));
      owners = new int[capacity];
      keys = new long[capacity];
      slots = new int[4 * capacity];
    }

    @Override
    public void number(RowBlock rows, long[] rowKeys, int[] numbers) {
      if (rows.soleBucket() == 0 && rows.count() > RowBlock.SIZE / 4) {
        numberInFirst(rowKeys, rows.count(), numbers);
        return;
      }
      int[] rowOwners = rows.buckets();
      for (int i = 0; i < rows.count(); i++) {
        numbers[i] = number(rowOwners[i], rowKeys[i]);
      }
    }

    @Override
    public int number(int owner, long key) {
      int slot = slotOf(owner, key);
      return slots[slot] != 0 ? slots[slot] - 1 : insert(slot, owner, key);
    }

    @Override
    public int find(int owner, long key) {
      return slots[slotOf(owner, key)] - 1;
    }

    @Override
    public long key(int number) {
      return keys[number];
    }

    @Override
    public int limit() {
      return size;
    }

    @Override
    public int[] filled(int owner, Counts counts) {
      if (byOwner.length != size) {
        groupByOwner();
      }
      return owner + 1 < ownerStarts.length
          ? Arrays.copyOfRange(byOwner, ownerStarts[owner], ownerStarts[owner + 1])
          : new int[0];
    }

    private void numberInFirst(long[] rowKeys, int count, int[] numbers) {
      bySmallKey = ArrayUtil.grow(bySmallKey, RowBlock.SIZE);
      int[] known = bySmallKey;
      for (int i = 0; i < count; i++) {
        long key = rowKeys[i];
        if (key < 0 || key >= known.length) {
          numbers[i] = number(0, key);
        } else {
          if (known[(int) key] == 0) {
            known[(int) key] = number(0, key) + 1;
          }
          numbers[i] = known[(int) key] - 1;
        }
      }
    }

    private int slotOf(int owner, long key) {
      int mask = slots.length - 1;
      int slot = BitMixer.mixPhi(key * 0x9E3779B97F4A7C15L + owner) & mask;
      while (slots[slot] != 0
          && (keys[slots[slot] - 1] != key || owners[slots[slot] - 1] != owner)) {
        slot = (slot + 1) & mask;
      }
      return slot;
    }

    private int insert(int slot, int owner, long key) {
      if (size == keys.length) {
        owners = ArrayUtil.growExact(owners, 2 * size);
        keys = ArrayUtil.growExact(keys, 2 * size);
      }
      owners[size] = owner;
      keys[size] = key;
      slots[slot] = ++size;
      if (size > slots.length / 2) {
        slots = new int[slots.length * 4];
        for (int number = 0; number < size; number++) {
          slots[slotOf(owners[number], keys[number])] = number + 1;
        }
      }
      return size - 1;
    }

    private void groupByOwner() {
      int lastOwner = 0;
      for (int number = 0; number < size; number++) {
        lastOwner = Math.max(lastOwner, owners[number]);
      }
      if (lastOwner == 0) {
        ownerStarts = new int[] {0, size};
        byOwner = new int[size];
        Arrays.setAll(byOwner, number -> number);
        return;
      }
      ownerStarts = new int[lastOwner + 2];
      for (int number = 0; number < size; number++) {
        ownerStarts[owners[number]]++;
      }
      for (int owner = 1; owner < ownerStarts.length; owner++) {
        ownerStarts[owner] += ownerStarts[owner - 1];
      }
      byOwner = new int[size];
      for (int number = size - 1; number >= 0; number--) {
        byOwner[--ownerStarts[owners[number]]] = number;
      }
    }
  }
}
