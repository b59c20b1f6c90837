package dev.shardlab.cluster;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.shardlab.cache.CacheControl;
import dev.shardlab.cache.CacheStats;
import dev.shardlab.cache.RequestCache;
import dev.shardlab.engine.Engine;
import dev.shardlab.hits.Hit;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.network.Address;
import dev.shardlab.network.Reply;
import dev.shardlab.search.ShardResult;
import dev.shardlab.segment.ShardImage;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.StoredDocument;
import dev.shardlab.settings.Settings;
import dev.shardlab.shard.StoreStats;
import dev.shardlab.shard.WriteBatch;
import dev.shardlab.wire.Wire;
import java.util.List;
import java.util.function.Consumer;

/** All that travels between nodes. */
final class Messages {
  private static final List<Class<?>> ROOTS =
      List.of(
          Node.Publish.class,
          Node.ToMaster.class,
          Node.Deliver.class,
          Node.Cancel.class,
          Master.Done.class,
          RequestCache.Search.class,
          CacheControl.class,
          Reply.class,
          ShardResult.class,
          Hit.class,
          WriteBatch.Progress.class,
          StoreStats.class,
          CacheStats.class,
          StoredDocument.class,
          int[].class,
          Settings.class,
          Engine.class);

  private Messages() {}

  /** How an actor's address or a shard's data is written depends on the transport. */
  static Wire wire(Serializer<Object> references, Consumer<Kryo> more) {
    return new Wire(
        ROOTS,
        kryo -> {
          kryo.register(Mapping.class, new MappingSerializer());
          List.of(Address.class, ShardImage.class, Snapshot.class)
              .forEach(type -> kryo.register(type, references));
          more.accept(kryo);
        });
  }

  private static final class MappingSerializer extends Serializer<Mapping> {
    @Override
    public void write(Kryo kryo, Output output, Mapping mapping) {
      output.writeString(mapping.toJson().toString());
      kryo.writeObject(output, mapping.settings());
      kryo.writeObject(output, mapping.engine());
    }

    @Override
    public Mapping read(Kryo kryo, Input input, Class<? extends Mapping> type) {
      return Mapping.parse(
          Json.parse(input.readString()),
          kryo.readObject(input, Settings.class),
          kryo.readObject(input, Engine.class));
    }
  }
}
