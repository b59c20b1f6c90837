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
import dev.shardlab.network.Transport;
import dev.shardlab.search.ShardResult;
import dev.shardlab.segment.StoredDocument;
import dev.shardlab.settings.Settings;
import dev.shardlab.shard.StoreStats;
import dev.shardlab.shard.WriteBatch;
import dev.shardlab.wire.Wire;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Copies every message between two nodes through Kryo, so that only data can cross. */
public final class WireTransport implements Transport {
  private final List<Address<?>> addresses = new CopyOnWriteArrayList<>();
  private final AtomicInteger crossings = new AtomicInteger();
  private final Wire wire =
      new Wire(
          List.of(
              Node.Apply.class,
              Node.Deliver.class,
              Master.Applied.class,
              Coordinator.Commit.class,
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
              Engine.class),
          this::registerSerializers);

  @Override
  public <M> void send(int fromNode, Address<M> to, M message) {
    to.actor().tell(fromNode == to.node() ? message : copy(message));
  }

  public int crossings() {
    return crossings.get();
  }

  @SuppressWarnings("unchecked") // Kryo gives back the class that it was given.
  private <M> M copy(M message) {
    crossings.incrementAndGet();
    return (M) wire.read(wire.write(message), Object.class);
  }

  private void registerSerializers(Kryo kryo) {
    kryo.register(
        Address.class,
        new Serializer<Address<?>>() {
          @Override
          public void write(Kryo kryo, Output output, Address<?> address) {
            addresses.add(address);
            output.writeInt(addresses.lastIndexOf(address));
          }

          @Override
          public Address<?> read(Kryo kryo, Input input, Class<? extends Address<?>> type) {
            return addresses.get(input.readInt());
          }
        });
    kryo.register(
        Mapping.class,
        new Serializer<Mapping>() {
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
        });
  }
}
