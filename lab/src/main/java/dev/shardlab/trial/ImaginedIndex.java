package dev.shardlab.trial;

import dev.shardlab.layout.ShardAssignment;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.ShardAssembler;
import dev.shardlab.segment.Snapshot;
import java.util.List;
import java.util.function.IntFunction;

/** One index's documents in an imagined cluster. A layout by time makes several indices of it. */
final class ImaginedIndex {
  private final Corpus corpus;
  private final ImaginedCluster setup;
  private final int shards;
  private final Mapping mapping;
  private final Corpus.Routed routed;
  private final List<String> names;

  /** The shards of one trial, by shard number and then by name, and the seed for its sketches. */
  record Drawn(IntFunction<Snapshot> shards, long sketchSeed) {}

  ImaginedIndex(Corpus corpus, ImaginedCluster setup, int shards) {
    this.corpus = corpus;
    this.setup = setup;
    this.shards = shards;
    Mapping own = corpus.mapping();
    this.mapping =
        own.engine() == setup.engine()
            ? own
            : Mapping.parse(own.toJson(), own.settings(), setup.engine());
    this.routed = corpus.route(setup.layout(), shards);
    this.names = routed.summary().indices(corpus.name(), setup.layout(), shards);
  }

  Corpus corpus() {
    return corpus;
  }

  Mapping mapping() {
    return mapping;
  }

  List<String> names() {
    return names;
  }

  int shardCount() {
    return names.size() * shards;
  }

  boolean leavesAnyToChance() {
    return shards > 1 && routed.summary().leavesAnyToChance();
  }

  Drawn draw(long seed) {
    if (shards == 1 && setup.segments() == 1 && !setup.layout().isByTime()) {
      Snapshot whole = whole();
      return new Drawn(number -> whole, seed);
    }
    ShardAssignment assignment =
        new ShardAssignment(setup.layout(), shards, routed.summary(), corpus.arrivals(), seed);
    IntFunction<Corpus.ShardDocuments> positions = routed.positions().apply(assignment);
    return new Drawn(
        number ->
            ShardAssembler.of(
                names.get(number % names.size()),
                number / names.size(),
                mapping,
                positions.apply(number).segments(setup.segments())),
        assignment.sketchSeed());
  }

  /** Every document in one segment of one shard. */
  Snapshot whole() {
    return ShardAssembler.of(corpus.name(), 0, mapping, List.of(corpus.whole()));
  }
}
