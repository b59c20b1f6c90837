package dev.shardlab.hits.sort;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntObjectHashMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The groups of a {@code collapse} that lead so far. The engines let a document in only if its keys
 * are better, so where segments are read backwards, a tie goes to the later segment.
 */
final class LeadingGroups {
  private final ShardSort sort;
  private final int size;
  private final long @Nullable [] after;
  private final IntObjectHashMap<long[]> heads = new IntObjectHashMap<>();
  private final TreeMap<long[], Integer> groups;

  LeadingGroups(ShardSort sort, int size, long @Nullable [] after) {
    this.sort = sort;
    this.size = size;
    this.after = after;
    this.groups = new TreeMap<>(sort::compare);
  }

  /** Makes the document the head of its group, unless it cannot compete. */
  boolean admit(int segment, int doc, int group) {
    long[] row = sort.row(segment, doc);
    long[] rival =
        heads.containsKey(group) || heads.size() < size ? heads.get(group) : groups.lastKey();
    if ((after != null && sort.compare(row, after) <= 0)
        || (rival != null && sort.compareKeys(row, rival) >= 0)) {
      return false;
    }
    if (rival != null) {
      heads.remove(requireNonNull(groups.remove(rival)));
    }
    heads.put(group, row);
    groups.put(row, group);
    return true;
  }
}
