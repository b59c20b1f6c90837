package dev.shardlab.shard;

import dev.shardlab.query.ShardPosition;
import dev.shardlab.query.SliceSettings;
import dev.shardlab.search.SearchRequest;
import org.jspecify.annotations.Nullable;

/**
 * The first round of a search on one shard.
 *
 * @param requestCache what the request says about the request cache, if anything
 * @param lease keeps the snapshot for later rounds
 * @param resumes whether to read the snapshot that the lease already holds, as a scroll does
 */
public record ShardQuery(
    ShardId shard,
    ShardPosition position,
    SliceSettings slices,
    SearchRequest request,
    SearchClock clock,
    @Nullable Boolean requestCache,
    @Nullable Lease lease,
    boolean resumes) {}
