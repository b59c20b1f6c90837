package dev.shardlab.shard;

import java.util.List;

/**
 * Entries on their way to a replica. Within a term, a position stands for one content of the shard.
 *
 * @param position that the replica has reached once it has repeated the entries
 * @param whole whether they replace all that it holds, and so may follow any position
 * @param indexVersion of the mapping that they need
 */
public record ReplicationBatch(
    long term, long position, boolean whole, long indexVersion, List<JournalEntry> entries) {}
