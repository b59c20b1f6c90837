package dev.shardlab.trial;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.layout.Arrivals;
import dev.shardlab.layout.Deal;
import dev.shardlab.layout.Dealer;
import dev.shardlab.layout.Layout;
import dev.shardlab.layout.Pack;
import dev.shardlab.layout.Survey;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.operation.LeasedIndex;
import dev.shardlab.segment.Excerpts;
import dev.shardlab.segment.Segment;
import dev.shardlab.shard.DealTask;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Documents that stay in the JVMs of a distributed cluster. The real shards deal them, and this JVM
 * fetches one imagined shard at a time: just the columns that a search reads, as it reads them.
 */
public record ScatteredCorpus(Cluster cluster, String name, Mapping mapping, LeasedIndex index)
    implements Corpus {
  /** A column is held as it came, joined, and in order. */
  private static final int COPIES = 3;

  /** The same documents in this JVM if it has room for them, where trials are far quicker. */
  public Corpus nearest() {
    long bytes = index.stocks().stream().mapToLong(DealTask.Stock::bytes).sum();
    return Experiment.hasRoom(COPIES * bytes + (long) Experiment.TRIAL_BYTES_A_DOCUMENT * size())
        ? new HeldCorpus(name, new Pack(mapping, whole()))
        : this;
  }

  @Override
  public Arrivals arrivals() {
    return new Arrivals(index.stocks().stream().map(DealTask.Stock::documents).toList());
  }

  @Override
  public Table seat(Layout layout, int shards) {
    return new Table(survey(layout, shards), deal -> shard -> fetch(deal, shard));
  }

  @Override
  public Segment whole() {
    Deal deal = new Deal(Layout.RANDOM, 1, survey(Layout.RANDOM, 1), arrivals(), 0);
    return fetch(deal, 0).segments(1).get(0);
  }

  private Survey survey(Layout layout, int shards) {
    return cluster.execute(index.read(new DealTask.TakeSurvey(layout, shards))).stream()
        .reduce(Survey::plus)
        .orElseThrow();
  }

  private Hand fetch(Deal deal, int shard) {
    List<Dealer.Excerpt> bare = excerpts(deal, shard, null);
    Set<String> paths =
        index.stocks().stream()
            .flatMap(stock -> stock.paths().stream())
            .collect(Collectors.toSet());
    Segment joined =
        Excerpts.join(segments(bare), paths, part -> segments(excerpts(deal, shard, part)));
    return new Hand(
        new Pack(mapping, joined),
        Arrivals.order(bare.stream().map(Dealer.Excerpt::turns).toList()));
  }

  private List<Dealer.Excerpt> excerpts(Deal deal, int shard, @Nullable String part) {
    return cluster.execute(index.read(new DealTask.TakeExcerpt(deal, shard, part)));
  }

  private static List<Segment> segments(List<Dealer.Excerpt> excerpts) {
    return excerpts.stream().map(Dealer.Excerpt::segment).toList();
  }
}
