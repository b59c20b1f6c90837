package dev.shardlab.lab;

import dev.shardlab.aggregation.result.Results;
import dev.shardlab.search.SearchRequest;
import java.util.List;

/**
 * What an engine, real or imitated, gave for a question.
 *
 * @param total how many documents it says match
 * @param failure why the first shard failed, or empty
 */
record EngineAnswer(
    SearchRequest request,
    Results aggregations,
    long total,
    int shards,
    int failedShards,
    List<String> failedIndices,
    String failure) {}
