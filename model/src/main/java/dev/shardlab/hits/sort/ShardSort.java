package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.IndexSort;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * A sort on one shard. A document is compared as a row of longs: a rank for each key, where less is
 * earlier whatever the key's direction, and then its segment and number.
 */
public final class ShardSort {
  private final KeyReader[] keys;

  /** All ones for a descending key, whose rank is its complement. */
  private final long[] flips;

  private final List<@Nullable Comparator<Long>> orders = new ArrayList<>();

  private final boolean ordersAsLongs;
  private final Sort sort;
  private final ShardContext context;

  public ShardSort(Sort sort, ShardContext context) {
    this.sort = sort;
    this.context = context;
    keys = sort.keys().stream().map(key -> key.bind(context)).toArray(KeyReader[]::new);
    flips = sort.keys().stream().mapToLong(key -> key.descending() ? -1 : 0).toArray();
    Arrays.stream(keys).forEach(key -> orders.add(key.order()));
    ordersAsLongs = orders.stream().allMatch(Objects::isNull);
  }

  /** The row of a document. */
  public long[] row(int segment, int doc) {
    long[] row = new long[width()];
    row[0] = keys[0].of(segment, doc) ^ flips[0];
    complete(row, segment, doc);
    return row;
  }

  /** The row that follows every document with the values of {@code search_after}. */
  public long[] rowAfter(List<JsonNode> values) {
    if (values.size() != keys.length) {
      throw EngineException.illegalArgument(
          "search_after has " + values.size() + " value(s) but sort has " + keys.length + ".");
    }
    long[] row = new long[width()];
    for (int i = 0; i < keys.length; i++) {
      try {
        row[i] = keys[i].parse(values.get(i)) ^ flips[i];
      } catch (NumberFormatException | EngineException e) {
        throw EngineException.illegalArgument("Failed to parse search_after value " + values.get(i))
            .causedBy(e);
      }
    }
    row[keys.length] = Long.MAX_VALUE;
    return row;
  }

  /** The first of the values of {@code search_after}, as it compares with a document's. */
  public SortValue firstValue(List<JsonNode> after) {
    String text = after.get(0).asText();
    return keys[0] instanceof TermKeyReader
        ? SortValue.term(new BytesRef(text), text)
        : keys[0].value(rowAfter(after)[0] ^ flips[0]);
  }

  /** The first rank of a document without a value, in a sort by a number. */
  long rankOfMissing() {
    return keys[0].missingKey() ^ flips[0];
  }

  int width() {
    return keys.length + 1;
  }

  void readFirstRanks(int segment, int[] docs, int count, long[] into) {
    keys[0].read(segment, docs, count, into);
    if (flips[0] != 0) {
      for (int i = 0; i < count; i++) {
        into[i] = ~into[i];
      }
    }
  }

  /** For each block of documents, a lower bound of their first ranks; null if that is not known. */
  long @Nullable [] leastFirstRanks(int segment, int blockSize) {
    return keys[0].leastRanks(segment, blockSize);
  }

  /** Fills in all of a row but its first rank. */
  void complete(long[] row, int segment, int doc) {
    for (int i = 1; i < keys.length; i++) {
      row[i] = keys[i].of(segment, doc) ^ flips[i];
    }
    row[keys.length] = address(segment, doc);
  }

  /** Whether a row comes before every one with this first rank, from this document on. */
  boolean precedesAll(long[] row, long firstRank, int segment, int doc) {
    return limitBefore(row) < firstRank && row[keys.length] < address(segment, doc);
  }

  /** The greatest first rank with which a later document could still come before this row. */
  long limitBefore(long[] row) {
    if (!ordersAsLongs && orders.get(0) != null) {
      return Long.MAX_VALUE;
    }
    return keys.length == 1 && row[0] != Long.MIN_VALUE ? row[0] - 1 : row[0];
  }

  boolean followsDocOrder(int segment) {
    return Arrays.stream(keys).allMatch(key -> key.followDocOrder(segment))
        || followsIndexSort(segment);
  }

  /** A missing value ties with an extreme one, so only the last key may have any. */
  private boolean followsIndexSort(int segment) {
    List<IndexSort> stored = context.reader().mapping().indexSort();
    return keys.length <= stored.size()
        && IntStream.range(0, keys.length)
            .allMatch(
                i ->
                    sort.keys().get(i) instanceof FieldSort key
                        && key.ordersLike(stored.get(i))
                        && context.reader().mapping().runtimeField(key.field()) == null
                        && (i == keys.length - 1
                            || context.reader().segment(segment).column(key.field()).isDense()));
  }

  int compare(long[] left, long[] right) {
    int order = compareKeys(left, right);
    return order != 0 ? order : Long.compare(left[keys.length], right[keys.length]);
  }

  int compareKeys(long[] left, long[] right) {
    for (int i = 0; i < keys.length; i++) {
      if (left[i] != right[i]) {
        Comparator<Long> order = ordersAsLongs ? null : orders.get(i);
        if (order == null) {
          return Long.compare(left[i], right[i]);
        }
        return flips[i] == 0
            ? order.compare(left[i], right[i])
            : order.compare(~right[i], ~left[i]);
      }
    }
    return 0;
  }

  RankedDoc ranked(long[] row) {
    SortValue[] values = new SortValue[keys.length];
    Arrays.setAll(values, i -> keys[i].value(row[i] ^ flips[i]));
    long address = row[keys.length];
    return new RankedDoc((int) (address >>> Integer.SIZE), (int) address, List.of(values), null);
  }

  private static long address(int segment, int doc) {
    return (long) segment << Integer.SIZE | doc;
  }
}
