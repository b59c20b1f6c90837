package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Segment;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The documents at a path, or else at the top, that hold the nested ones. */
public record ReverseNested(@Nullable String path, Aggregations children) implements SingleBucket {
  static ReverseNested parse(Options options, Definition definition) {
    if (!definition.parentTypes().contains("nested")) {
      throw EngineException.illegalArgument(
              "Reverse nested aggregation [%s] can only be used inside a [nested] aggregation"
                  .formatted(definition.name()))
          .inQueryPhase();
    }
    return new ReverseNested(options.string("path"), definition.children());
  }

  @Override
  public String type() {
    return "reverse_nested";
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.ofNullable(path)
        .map(name -> new FieldRead(name, FieldRead.Use.NESTED, FieldRead.Role.VALUES, List.of()));
  }

  @Override
  public Consumer<RowBlock> selector(ShardContext shard, BucketCollector bucket) {
    if (path != null) {
      Nested.requireNested(shard, type(), path);
    }
    LastSeenDocs visits = new LastSeenDocs();
    RowBlock found = new RowBlock();
    return block -> {
      Segment segment = shard.reader().segment(block.segment());
      FixedBitSet parents = path == null ? segment.roots() : segment.nested(path);
      if (parents == null) {
        return;
      }
      int[] docs = block.docs();
      int[] owners = block.buckets();
      found.clear(block.segment(), block.bucketLimit());
      for (int row = 0; row < block.count(); row++) {
        int parent = parents.nextSetBit(docs[row]);
        if (parent < parents.length() && visits.isFirst(block.segment(), parent, owners[row])) {
          found.add(parent, owners[row]);
        }
      }
      bucket.addAll(found, 0);
    };
  }
}
