package dev.shardlab.shard;

import dev.shardlab.segment.ShardImage;
import dev.shardlab.segment.WriteCondition;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** One change that a primary has made, in the form in which its replicas repeat it. */
public sealed interface JournalEntry {
  void repeatOn(ShardCopy replica);

  /** An update travels as the document that it produced, so no script runs twice. */
  record Put(String id, @Nullable String routing, BytesRef source, long version)
      implements JournalEntry {
    @Override
    public void repeatOn(ShardCopy replica) {
      DocumentAddress address = new DocumentAddress(replica.id().index(), null, id, routing);
      if (replica.put(address, source, new WriteCondition.Assigned(version))
          instanceof ShardCopy.Step.Blocked) {
        throw new IllegalStateException("the replica's mapping lacks fields of [" + id + "]");
      }
    }
  }

  record Delete(String id, long version) implements JournalEntry {
    @Override
    public void repeatOn(ShardCopy replica) {
      replica.delete(
          new DocumentAddress(replica.id().index(), null, id, null),
          new WriteCondition.Assigned(version));
    }
  }

  record Refresh() implements JournalEntry {
    @Override
    public void repeatOn(ShardCopy replica) {
      replica.refresh();
    }
  }

  record ForceMerge(int maxSegments) implements JournalEntry {
    @Override
    public void repeatOn(ShardCopy replica) {
      replica.forceMerge(maxSegments);
    }
  }

  record Install(ShardImage image) implements JournalEntry {
    @Override
    public void repeatOn(ShardCopy replica) {
      replica.install(image);
    }
  }
}
