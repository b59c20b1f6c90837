package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Segment;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The documents at a path, or else at the top, that hold the nested ones. */
public record ReverseNested(@Nullable String path, Aggregations children) implements SingleBucket {
  static ReverseNested parse(Options options, Definition definition) {
    if (!definition.parentTypes().contains("nested")) {
      throw EngineException.illegalArgument(
          "Reverse nested aggregation ["
              + definition.name()
              + "] can only be used inside a [nested] aggregation");
    }
    return new ReverseNested(options.string("path"), definition.children());
  }

  @Override
  public String type() {
    return "reverse_nested";
  }

  @Override
  public Chooser chooser(ShardContext shard, BucketCollector bucket) {
    if (path != null) {
      Nested.requireNested(shard, type(), path);
    }
    return new Parents(shard, path, bucket);
  }

  private static final class Parents implements Chooser {
    private final ShardContext shard;
    private final @Nullable String path;
    private final BucketCollector bucket;
    private final Block found = new Block();

    /** For each owner, the segment and the parent that it last took, plus one. */
    private long[] lastTaken = {};

    Parents(ShardContext shard, @Nullable String path, BucketCollector bucket) {
      this.shard = shard;
      this.path = path;
      this.bucket = bucket;
    }

    @Override
    public void choose(Block block) {
      Segment segment = shard.segment(block.segment());
      FixedBitSet parents = path == null ? segment.roots() : segment.nested(path);
      if (parents == null) {
        return;
      }
      lastTaken = ArrayUtil.grow(lastTaken, block.bucketLimit());
      int[] docs = block.docs();
      int[] owners = block.buckets();
      found.clear(block.segment(), block.bucketLimit());
      for (int row = 0; row < block.count(); row++) {
        int parent = parents.nextSetBit(docs[row]);
        long place = ((long) block.segment() << 32) + parent + 1;
        if (parent < parents.length() && place != lastTaken[owners[row]]) {
          lastTaken[owners[row]] = place;
          found.add(parent, owners[row]);
        }
      }
      bucket.addAll(found, 0);
    }
  }
}
