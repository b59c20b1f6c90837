package dev.shardlab.accuracy.trial;

import dev.shardlab.script.StoredScripts;

/** What a search takes from its cluster, besides the documents. */
public record Surroundings(StoredScripts scripts, int maxBuckets, long nowMillis) {}
