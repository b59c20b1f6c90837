package dev.shardlab.layout;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a {@link Layout} finds in some documents: which indices they need, and whether any shard is
 * drawn. Those of several shards add up.
 *
 * @param days the first day of each index by time, in order
 */
public record LayoutSummary(boolean findsValues, boolean leavesAnyToChance, List<Integer> days) {
  private static final int MOST_SHARDS = 20_000;

  public LayoutSummary plus(LayoutSummary other) {
    return new LayoutSummary(
        findsValues || other.findsValues,
        leavesAnyToChance || other.leavesAnyToChance,
        Stream.concat(days.stream(), other.days.stream()).distinct().sorted().toList());
  }

  /** The names of the indices. Refuses a layout that does not suit the documents as a whole. */
  public List<String> indices(String name, Layout layout, int shards) {
    if (!layout.field().isEmpty() && !findsValues) {
      throw layout.withoutValues();
    }
    if ((long) days.size() * shards > MOST_SHARDS) {
      throw layout.refusal(
          "gives " + days.size() + " indices, with over " + MOST_SHARDS + " shards in all");
    }
    return layout.isByTime()
        ? days.stream().map(day -> name + layout.suffix(LocalDate.ofEpochDay(day))).toList()
        : List.of(name);
  }
}
