package dev.shardlab.shard;

import dev.shardlab.metadata.ReportCopy;

/** How a primary reaches the other copies of its shard, and the master. Any message may be lost. */
public interface Peers {
  /** Does nothing if the node is out of the cluster. */
  void send(CopyId copy, Shard.Remote command);

  void report(ReportCopy report);

  /** Whether what was sent to a node may still be on its way. */
  boolean isBackedUp(int node);
}
