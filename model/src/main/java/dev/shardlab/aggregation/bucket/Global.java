package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Every document of the shard, whatever the query matched. */
public record Global(Aggregations children) implements SingleBucket {
  static Global parse(Options options, Definition definition) {
    if (!definition.parentTypes().isEmpty()) {
      throw EngineException.illegalArgument(
              "Aggregation [%s] is global. Global aggregations can only be defined as top level aggregations"
                  .formatted(definition.name()))
          .inQueryPhase();
    }
    return new Global(definition.children());
  }

  @Override
  public String type() {
    return "global";
  }

  @Override
  public boolean ignoresQuery() {
    return true;
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.empty();
  }

  @Override
  public Consumer<RowBlock> selector(ShardContext shard, BucketCollector bucket) {
    return block -> bucket.addAll(block, 0);
  }
}
