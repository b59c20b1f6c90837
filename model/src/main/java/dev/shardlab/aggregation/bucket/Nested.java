package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Segment;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The nested documents at a path, of each document. In a segment they come just before it.
 *
 * @param leavesParent whether it stands among nested documents whose path is not above its own
 */
public record Nested(String path, boolean leavesParent, Aggregations children)
    implements SingleBucket {
  static Nested parse(Options options, Definition definition) {
    String path = options.string("path");
    if (path == null) {
      throw options.error(
          "Missing [path] field for nested aggregation [" + definition.name() + "]");
    }
    String outer = definition.nestedPath();
    return new Nested(
        path, !outer.isEmpty() && !path.startsWith(outer + "."), definition.children());
  }

  /** Refuses a path that names a plain object. An unmapped one just has no documents. */
  static void requireNested(ShardContext shard, String type, String path) {
    Mapping mapping = shard.reader().mapping();
    if (mapping.object(path) != null
        && !mapping.isNested(path)
        && !shard.engine().has(BucketTraits.NESTED_IGNORES_OBJECTS)) {
      throw EngineException.illegalArgument(
          "[" + type + "] nested path [" + path + "] is not nested");
    }
  }

  @Override
  public String type() {
    return "nested";
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.of(new FieldRead(path, FieldRead.Use.NESTED, FieldRead.Role.VALUES, List.of()));
  }

  @Override
  public Collector<KeyedBuckets> collector(ShardContext shard, int owners) {
    Collector<KeyedBuckets> plain = SingleBucket.super.collector(shard, owners);
    return leavesParent
            && owners > 1
            && shard.engine().has(BucketTraits.NESTED_RESTARTS_AT_ROOT)
            && !shard.exact()
        ? new FirstSiblingOnly<>(plain, shard)
        : plain;
  }

  @Override
  public Consumer<RowBlock> selector(ShardContext shard, BucketCollector bucket) {
    requireNested(shard, type(), path);
    boolean onlyAbove = shard.engine().has(BucketTraits.NESTED_RESTARTS_AT_ROOT);
    List<String> outerPaths =
        shard.reader().mapping().nestedPaths().stream()
            .filter(outer -> !onlyAbove || path.startsWith(outer + "."))
            .toList();
    LastSeenDocs visits = new LastSeenDocs();
    RowBlock found = new RowBlock();
    Consumer<RowBlock> plain =
        block -> {
          Segment segment = shard.reader().segment(block.segment());
          FixedBitSet wanted = segment.nested(path);
          if (wanted == null) {
            return;
          }
          List<FixedBitSet> levels =
              outerPaths.stream().map(segment::nested).filter(Objects::nonNull).toList();
          int[] docs = block.docs();
          found.clear(block.segment(), block.bucketLimit());
          for (int row = 0; row < block.count(); row++) {
            FixedBitSet level = levelOf(docs[row], levels);
            int end = level == null ? segment.rootOf(docs[row]) : docs[row];
            int start = level == null ? segment.firstOf(end) : afterPrevious(level, end);
            // Siblings count their parent once, but a parent that is itself collected twice counts
            // twice.
            boolean isNew =
                end == docs[row] || visits.isFirst(block.segment(), end, block.buckets()[row]);
            for (int doc = start; isNew && doc < end; doc++) {
              if (wanted.get(doc)) {
                found.add(doc, block.buckets()[row]);
              }
            }
            if (found.count() >= RowBlock.SIZE || row == block.count() - 1) {
              bucket.addAll(found, 0);
              found.clear(block.segment(), block.bucketLimit());
            }
          }
        };
    return new ConsecutiveParents(plain, shard, path, bucket);
  }

  /** Null for a top-level document. */
  private static @Nullable FixedBitSet levelOf(int doc, List<FixedBitSet> levels) {
    for (int i = 0; i < levels.size(); i++) {
      if (levels.get(i).get(doc)) {
        return levels.get(i);
      }
    }
    return null;
  }

  private static int afterPrevious(FixedBitSet level, int doc) {
    return doc == 0 ? 0 : level.prevSetBit(doc - 1) + 1;
  }
}
