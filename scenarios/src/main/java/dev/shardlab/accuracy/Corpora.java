package dev.shardlab.accuracy;

import static java.util.Objects.requireNonNullElseGet;

import dev.shardlab.accuracy.trial.Corpus;
import dev.shardlab.accuracy.trial.HeldCorpus;
import dev.shardlab.accuracy.trial.ScatteredCorpus;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.LeasedIndex;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.StoreTask;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the documents of a lab's indices for its experiments. A sweep asks again and again. */
final class Corpora {
  /** The indices whose documents never entered the cluster, which holds only their definitions. */
  private final Map<String, Corpus> detached = new HashMap<>();

  /** The corpus last taken from the cluster, under what tells whether it is still current. */
  private Map<List<?>, Corpus> last = Map.of();

  private Runnable releaseLast = () -> {};

  void detach(String index, Corpus corpus) {
    detached.put(index, corpus);
  }

  boolean isDetached(String index) {
    return detached.containsKey(index);
  }

  Corpus of(Cluster cluster, IndexMetadata index) {
    Corpus own = detached.get(index.name());
    if (own != null) {
      return own;
    }
    return cluster.attendance() == null ? shared(cluster, index) : leased(cluster, index);
  }

  void forget(String index) {
    detached.remove(index);
    release();
  }

  void release() {
    releaseLast.run();
    releaseLast = () -> {};
    last = Map.of();
  }

  private Corpus shared(Cluster cluster, IndexMetadata index) {
    List<Snapshot> shards =
        cluster.execute(Broadcast.of(IndexPattern.of(index.name()), new StoreTask.Share())).stream()
            .map(part -> part.outcome().orThrow())
            .toList();
    Corpus corpus = requireNonNullElseGet(last.get(shards), () -> HeldCorpus.of(shards));
    last = Map.of(shards, corpus);
    return corpus;
  }

  private Corpus leased(Cluster cluster, IndexMetadata index) {
    LeasedIndex leased = cluster.execute(LeasedIndex.open(index));
    List<?> key = List.of(index.version(), leased.copies(), leased.stocks());
    Corpus corpus = last.get(key);
    if (corpus != null) {
      cluster.execute(leased.release());
      return corpus;
    }
    release();
    releaseLast = () -> cluster.execute(leased.release());
    corpus = new ScatteredCorpus(cluster, index.name(), index.mapping(), leased).nearest();
    last = Map.of(key, corpus);
    return corpus;
  }
}
