package dev.shardlab.trial;

import dev.shardlab.query.Query;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.segment.IndexIdentity;
import java.util.Map;

/**
 * What a search takes from its cluster, besides the documents.
 *
 * @param identities by index, with the aliases that a query on {@code _index} may name
 * @param aliasFilters by index, what the alias through which it was named lets a search see
 */
public record ClusterContext(
    StoredScripts scripts,
    Map<String, IndexIdentity> identities,
    Map<String, Query> aliasFilters,
    int maxBuckets,
    long nowMillis) {}
