package dev.shardlab.lab;

import dev.shardlab.input.Dataset;
import dev.shardlab.input.RequestReads;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.text.Words;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What came of loading data.
 *
 * @param index the name to search it by: an alias, if a dump made several indices
 * @param indices those that were created
 * @param shardCounts of each index, or of all together where only that is known
 * @param notes what was skipped, assumed or replaced, for the user to check
 * @param pathsSeen the names that the data has, whether they were loaded or not
 * @param zone that the user said its times are in
 */
public record Load(
    String source,
    String index,
    List<String> indices,
    long documents,
    List<Integer> shardCounts,
    Map<String, String> inferredTypes,
    List<String> notes,
    List<String> pathsSeen,
    @Nullable ZoneId zone) {
  /** For documents that came from no file. */
  static Load of(String source, String index, long documents, int shards) {
    return new Load(
        source,
        index,
        List.of(index),
        documents,
        List.of(shards),
        Map.of(),
        List.of(),
        List.of(),
        null);
  }

  /** Of the first index. */
  public int shards() {
    return shardCounts.get(0);
  }

  /** Such as "5 shards", or "3 indices of 5 shards". */
  public String describeShards() {
    if (indices.size() <= 1) {
      return Words.count(shards(), "shard");
    }
    boolean areAlike = shardCounts.equals(Collections.nCopies(indices.size(), shards()));
    return Words.number(indices.size())
        + (areAlike ? " indices of " : " indices and ")
        + Words.count(
            areAlike ? shards() : shardCounts.stream().mapToInt(Integer::intValue).sum(), "shard");
  }

  /** A dump of one index keeps its name where the search can see that. */
  public static String nameFor(Dataset dataset, RequestReads reads) {
    if (dataset.indices().size() == 1 && reads.names(MetaFields.INDEX)) {
      return dataset.indices().get(0);
    }
    return dataset.indices().size() > 1 && dataset.indices().contains("data") ? "all-data" : "data";
  }
}
