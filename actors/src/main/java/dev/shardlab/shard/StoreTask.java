package dev.shardlab.shard;

import dev.shardlab.segment.Segment;
import dev.shardlab.segment.ShardImage;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.StoredDocument;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Work that a shard does itself, because it is brief or needs the mutable store. */
public sealed interface StoreTask<R>
    permits WriteBatch,
        StoreTask.Get,
        StoreTask.Refresh,
        StoreTask.ForceMerge,
        StoreTask.Share,
        StoreTask.TakeImage,
        StoreTask.Install,
        StoreTask.ClearFieldData,
        StoreTask.Measure {
  R run(ShardCopy copy);

  /** False for a task that only looks at whichever copy it is sent to. */
  default boolean needsPrimary() {
    return true;
  }

  /** The answer, once the replicas have confirmed what the task did. */
  default R acknowledged(R result, ShardCopy copy) {
    return result;
  }

  /** The answer to a {@link Get}. */
  record Lookup(@Nullable StoredDocument document) {}

  /** A realtime get sees writes that no refresh has shown yet. */
  record Get(String id, boolean realtime, boolean refreshFirst) implements StoreTask<Lookup> {
    private static final int LARGE_BYTES = 1 << 14;

    @Override
    public Lookup run(ShardCopy copy) {
      Snapshot snapshot = refreshFirst ? copy.refresh() : copy.store().snapshot();
      if (realtime) {
        return held(copy.store().get(id), copy);
      }
      for (int number = 0; number < snapshot.segments().size(); number++) {
        Segment segment = snapshot.segments().get(number);
        FixedBitSet live = snapshot.live(number);
        int doc = segment.find(id, copy.node().budget(Long.MAX_VALUE, () -> false));
        if (doc >= 0 && (live == null || live.get(doc))) {
          return held(segment.document(doc), copy);
        }
      }
      return new Lookup(null);
    }

    /** One request may have hundreds of gets under way, so a large document has to fit. */
    private static Lookup held(@Nullable StoredDocument document, ShardCopy copy) {
      if (document != null && document.sourceLength() > LARGE_BYTES) {
        copy.node().breaker().admitRequest(document.sourceLength());
      }
      return new Lookup(document);
    }
  }

  /** Answers with the generation that is now visible. */
  record Refresh() implements StoreTask<Long> {
    @Override
    public Long run(ShardCopy copy) {
      return copy.refresh().generation();
    }
  }

  /**
   * With neither a number of segments nor deletes to expunge, it does nothing: the merge policy
   * runs at each refresh.
   */
  record ForceMerge(int maxSegments, boolean onlyExpungeDeletes) implements StoreTask<Long> {
    @Override
    public Long run(ShardCopy copy) {

      if (maxSegments > 0 || onlyExpungeDeletes) {
        int most = onlyExpungeDeletes ? Integer.MAX_VALUE : maxSegments;
        copy.node().breaker().admitRequest(copy.store().bytesToForceMerge(most));
        copy.forceMerge(most);
      }
      return copy.store().snapshot().generation();
    }
  }

  /** Hands the shard's documents, which are immutable, to an experiment in the same JVM. */
  record Share() implements StoreTask<Snapshot> {
    @Override
    public Snapshot run(ShardCopy copy) {
      return copy.refresh();
    }
  }

  /** Refreshes first, so that the shard shows what a copy made from the image will show. */
  record TakeImage() implements StoreTask<ShardImage> {
    @Override
    public ShardImage run(ShardCopy copy) {
      copy.refresh();
      return copy.store().image();
    }
  }

  /** Replaces all that the shard holds, and answers with the generation that is now visible. */
  record Install(ShardImage image) implements StoreTask<Long> {
    @Override
    public Long run(ShardCopy copy) {
      copy.install(image);
      return copy.store().snapshot().generation();
    }
  }

  record ClearFieldData() implements StoreTask<Boolean> {
    @Override
    public boolean needsPrimary() {
      return false;
    }

    @Override
    public Boolean run(ShardCopy copy) {
      copy.store().snapshot().clearFieldData();
      return true;
    }
  }

  record Measure() implements StoreTask<StoreStats> {
    @Override
    public boolean needsPrimary() {
      return false;
    }

    @Override
    public StoreStats run(ShardCopy copy) {
      return copy.stats();
    }
  }
}
