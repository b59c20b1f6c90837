package dev.shardlab.node;

import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.PublishedSnapshot;
import dev.shardlab.shard.ShardId;
import java.util.HashMap;
import java.util.Map;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.jspecify.annotations.Nullable;

/**
 * What a node's searches read: the latest snapshot of each active copy, and those that are leased.
 * Snapshots are immutable, so a fetch or a scroll goes on after its copy was dropped or moved.
 */
final class NodeSnapshots {
  private final Map<ShardId, Snapshot> latest = new HashMap<>();

  /** By the message that releases each lease. */
  private final ExpiringMap<Node.Release, Snapshot, Node.Command> leased;

  private final Node.Environment environment;

  NodeSnapshots(Node.Environment environment, TimerScheduler<Node.Command> timers) {
    this.environment = environment;
    this.leased = new ExpiringMap<>(environment.nodeContext().clock(), timers, Node.LeaseDue::new);
  }

  void publish(PublishedSnapshot view) {
    latest.put(view.shard(), view.snapshot());
    environment.caches().published(view);
    environment.onPublished().accept(view);
  }

  /** The copy takes no new searches. Its leases stay. */
  void withdraw(ShardId shard) {
    if (latest.remove(shard) != null) {
      environment.caches().closed(shard);
    }
  }

  boolean isPublished(ShardId shard) {
    return latest.containsKey(shard);
  }

  /**
   * The lease's snapshot if it {@code resumes}, and else the latest, which is then leased. Null if
   * there is none.
   */
  @Nullable Snapshot use(ShardId shard, @Nullable Lease lease, boolean resumes) {
    if (lease == null) {
      return latest.get(shard);
    }
    Node.Release release = new Node.Release(shard, lease.id());
    Snapshot current = latest.get(shard);
    Snapshot snapshot = resumes ? leased.get(release) : current;
    if (snapshot == null) {
      return null;
    }
    if (lease.followsMapping() && current != null && current.mapping() != snapshot.mapping()) {
      snapshot = snapshot.withMapping(current.mapping());
    }
    leased.put(release, snapshot, lease.keepAlive());
    return snapshot;
  }

  void onLeaseDue(Node.LeaseDue due) {
    leased.onTimer(due.lease());
  }

  void release(Node.Release release) {
    leased.remove(release);
  }

  void releaseIndex(String uuid) {
    leased.keys().stream()
        .filter(lease -> lease.shard().indexUuid().equals(uuid))
        .forEach(this::release);
  }
}
