package dev.shardlab.shard;

import dev.shardlab.layout.Layout;
import dev.shardlab.layout.LayoutSummary;
import dev.shardlab.layout.ShardAssignment;
import dev.shardlab.layout.ShardSplitter;
import dev.shardlab.segment.Effort;
import dev.shardlab.segment.Excerpts;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.Snapshot;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a shard for trials that run in another JVM. */
public sealed interface TrialTask<R> extends SnapshotTask<R> {
  @Override
  default WorkDone work(Snapshot snapshot) {
    return WorkDone.reading(Effort.Unit.RANKED, snapshot.liveCount());
  }

  /** Equal for as long as the shard shows the same documents. */
  record ShardSummary(long generation, int documents, long bytes, Set<String> paths) {}

  record Summarize() implements TrialTask<ShardSummary> {
    @Override
    public ShardSummary run(Snapshot snapshot, NodeContext node) {
      return new ShardSummary(
          snapshot.generation(),
          Math.toIntExact(snapshot.rootCount()),
          snapshot.segments().stream().mapToLong(Segment::sizeInBytes).sum(),
          Excerpts.paths(snapshot));
    }
  }

  record SummarizeLayout(Layout layout, int shards) implements TrialTask<LayoutSummary> {
    @Override
    public LayoutSummary run(Snapshot snapshot, NodeContext node) {
      node.breaker().admitRequest(snapshot.rootCount() * ShardSplitter.BYTES_A_DOCUMENT);
      return ShardSplitter.of(snapshot).summary(layout, shards);
    }
  }

  record Extract(ShardAssignment assignment, int imaginedShard, @Nullable String part)
      implements TrialTask<ShardSplitter.Excerpt> {
    @Override
    public ShardSplitter.Excerpt run(Snapshot snapshot, NodeContext node) {
      return ShardSplitter.of(snapshot).excerpt(assignment, imaginedShard, part);
    }
  }
}
