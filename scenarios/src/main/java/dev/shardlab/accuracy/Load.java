package dev.shardlab.accuracy;

import java.util.List;
import java.util.Map;

/**
 * What came of loading data.
 *
 * @param documents how many the index holds
 * @param notes what was skipped, assumed or replaced, for the user to check
 * @param pathsSeen the names that the data has, whether they were loaded or not
 */
public record Load(
    String source,
    String index,
    long documents,
    int shards,
    Map<String, String> inferredTypes,
    List<String> notes,
    List<String> pathsSeen) {}
