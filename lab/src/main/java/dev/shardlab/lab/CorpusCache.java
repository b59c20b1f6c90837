package dev.shardlab.lab;

import static java.util.Objects.requireNonNullElseGet;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.LeasedIndex;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.trial.Corpus;
import dev.shardlab.trial.DistributedCorpus;
import dev.shardlab.trial.LocalCorpus;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Finds the documents of a lab's indices for its experiments. A sweep asks again and again. */
final class CorpusCache {
  /** The indices whose documents never entered the cluster, which holds only their definitions. */
  private final Map<String, Corpus> detached = new HashMap<>();

  /** A corpus from the cluster, what tells whether it is still current, and how to let go of it. */
  private record Taken(Corpus corpus, List<?> version, Runnable release) {}

  /** Those of the last experiment, by index. */
  private final Map<String, Taken> taken = new HashMap<>();

  void detach(String index, Corpus corpus) {
    detached.put(index, corpus);
  }

  boolean isDetached(String index) {
    return detached.containsKey(index);
  }

  List<Corpus> of(Cluster cluster, List<IndexMetadata> indices) {
    Set<String> others = new HashSet<>(taken.keySet());
    indices.forEach(index -> others.remove(index.name()));
    others.forEach(this::release);
    return indices.stream()
        .map(
            index ->
                requireNonNullElseGet(
                    detached.get(index.name()),
                    () ->
                        cluster.memberInfo() == null
                            ? shared(cluster, index)
                            : leased(cluster, index)))
        .toList();
  }

  void forget(String index) {
    detached.remove(index);
    release(index);
  }

  void release() {
    List.copyOf(taken.keySet()).forEach(this::release);
  }

  private void release(String index) {
    Taken old = taken.remove(index);
    if (old != null) {
      old.release().run();
    }
  }

  private Corpus shared(Cluster cluster, IndexMetadata index) {
    List<Snapshot> shards =
        cluster.execute(Broadcast.of(IndexPattern.of(index.name()), new StoreTask.Share())).stream()
            .map(part -> part.outcome().orThrow())
            .toList();
    return take(index.name(), shards, () -> LocalCorpus.of(shards), () -> {});
  }

  private Corpus leased(Cluster cluster, IndexMetadata index) {
    LeasedIndex leased = cluster.execute(LeasedIndex.open(index));
    return take(
        index.name(),
        List.of(index.version(), leased.copies(), leased.summaries()),
        () -> new DistributedCorpus(cluster, index.name(), index.mapping(), leased).nearest(),
        () -> cluster.execute(leased.release()));
  }

  private Corpus take(String index, List<?> version, Supplier<Corpus> fresh, Runnable release) {
    Taken old = taken.get(index);
    if (old != null && old.version().equals(version)) {
      release.run();
      return old.corpus();
    }
    release(index);
    Corpus corpus = fresh.get();
    taken.put(index, new Taken(corpus, version, release));
    return corpus;
  }
}
