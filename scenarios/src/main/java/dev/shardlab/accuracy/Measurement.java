package dev.shardlab.accuracy;

import dev.shardlab.engine.Engine;
import java.util.List;

/**
 * One request on one index, set beside the truth.
 *
 * @param matched how many documents the request's query finds
 */
public record Measurement(
    Engine engine, int shards, long matched, List<Comparison> aggregations, Verdict verdict) {}
