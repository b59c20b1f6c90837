package dev.shardlab.workload;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import java.util.List;

/** A search's answer that lacks shards or timed out, with what it takes to work out the truth. */
record PartialAnswer(
    JsonNode body,
    SearchRequest request,
    List<SearchScope.Target> targets,
    long nowMillis,
    SearchResponse answer) {}
