package dev.shardlab.lab;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What came of loading data.
 *
 * @param index the name to search it by: an alias, if a dump made several indices
 * @param indices those that were created
 * @param shards of each index
 * @param notes what was skipped, assumed or replaced, for the user to check
 * @param pathsSeen the names that the data has, whether they were loaded or not
 * @param zone that the user said its times are in
 */
public record Load(
    String source,
    String index,
    List<String> indices,
    long documents,
    int shards,
    Map<String, String> inferredTypes,
    List<String> notes,
    List<String> pathsSeen,
    @Nullable ZoneId zone) {
  /** For documents that came from no file. */
  static Load of(String source, String index, long documents, int shards) {
    return new Load(
        source, index, List.of(index), documents, shards, Map.of(), List.of(), List.of(), null);
  }
}
