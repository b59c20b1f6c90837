package dev.shardlab.trial;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.layout.ArrivalOrder;
import dev.shardlab.layout.JoinedDocuments;
import dev.shardlab.layout.Layout;
import dev.shardlab.layout.LayoutSummary;
import dev.shardlab.layout.ShardAssignment;
import dev.shardlab.layout.ShardSplitter;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.operation.LeasedIndex;
import dev.shardlab.segment.Excerpts;
import dev.shardlab.segment.Segment;
import dev.shardlab.shard.TrialTask;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Documents that stay in the JVMs of a distributed cluster. The real shards split them, and this
 * JVM fetches one imagined shard at a time: just the columns that a search reads, as it reads them.
 */
public record DistributedCorpus(Cluster cluster, String name, Mapping mapping, LeasedIndex index)
    implements Corpus {
  /** A column is held as it came, joined, and in order. */
  private static final int COPIES = 3;

  /** The same documents in this JVM if it has room for them, where trials are far quicker. */
  public Corpus nearest() {
    long bytes = index.summaries().stream().mapToLong(TrialTask.ShardSummary::bytes).sum();
    return Experiment.hasRoom(COPIES * bytes + (long) Experiment.TRIAL_BYTES_A_DOCUMENT * size())
        ? new LocalCorpus(name, new JoinedDocuments(mapping, whole()))
        : this;
  }

  @Override
  public ArrivalOrder arrivals() {
    return new ArrivalOrder(
        index.summaries().stream().map(TrialTask.ShardSummary::documents).toList());
  }

  @Override
  public Routed route(Layout layout, int shards) {
    return new Routed(summary(layout, shards), assignment -> shard -> fetch(assignment, shard));
  }

  @Override
  public Segment whole() {
    ShardAssignment assignment =
        new ShardAssignment(Layout.RANDOM, 1, summary(Layout.RANDOM, 1), arrivals(), 0);
    return fetch(assignment, 0).segments(1).get(0);
  }

  private LayoutSummary summary(Layout layout, int shards) {
    return cluster.execute(index.read(new TrialTask.SummarizeLayout(layout, shards))).stream()
        .reduce(LayoutSummary::plus)
        .orElseThrow();
  }

  private ShardDocuments fetch(ShardAssignment assignment, int shard) {
    List<ShardSplitter.Excerpt> bare = excerpts(assignment, shard, null);
    Set<String> paths =
        index.summaries().stream()
            .flatMap(summary -> summary.paths().stream())
            .collect(Collectors.toSet());
    Segment joined =
        Excerpts.join(segments(bare), paths, part -> segments(excerpts(assignment, shard, part)));
    return new ShardDocuments(
        new JoinedDocuments(mapping, joined),
        ArrivalOrder.order(bare.stream().map(ShardSplitter.Excerpt::turns).toList()));
  }

  private List<ShardSplitter.Excerpt> excerpts(
      ShardAssignment assignment, int shard, @Nullable String part) {
    return cluster.execute(index.read(new TrialTask.Extract(assignment, shard, part)));
  }

  private static List<Segment> segments(List<ShardSplitter.Excerpt> excerpts) {
    return excerpts.stream().map(ShardSplitter.Excerpt::segment).toList();
  }
}
