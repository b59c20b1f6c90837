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

/** A shard's part in trials that another JVM runs. */
public sealed interface DealTask<R> extends SnapshotTask<R> {
  @Override
  default Labour work(Snapshot snapshot) {
    return Labour.reading(Effort.Unit.RANKED, snapshot.liveCount());
  }

  /** Equal for as long as the shard shows the same documents. */
  record Stock(long generation, int documents, long bytes, Set<String> paths) {}

  record TakeStock() implements DealTask<Stock> {
    @Override
    public Stock run(Snapshot snapshot, NodeProfile node) {
      return new Stock(
          snapshot.generation(),
          Math.toIntExact(snapshot.rootCount()),
          snapshot.segments().stream().mapToLong(Segment::sizeInBytes).sum(),
          Excerpts.paths(snapshot));
    }
  }

  record TakeSurvey(Layout layout, int shards) implements DealTask<LayoutSummary> {
    @Override
    public LayoutSummary run(Snapshot snapshot, NodeProfile node) {
      node.breaker().admitRequest(snapshot.rootCount() * ShardSplitter.BYTES_A_DOCUMENT);
      return ShardSplitter.of(snapshot).summary(layout, shards);
    }
  }

  record TakeExcerpt(ShardAssignment deal, int imaginedShard, @Nullable String part)
      implements DealTask<ShardSplitter.Excerpt> {
    @Override
    public ShardSplitter.Excerpt run(Snapshot snapshot, NodeProfile node) {
      return ShardSplitter.of(snapshot).excerpt(deal, imaginedShard, part);
    }
  }
}
