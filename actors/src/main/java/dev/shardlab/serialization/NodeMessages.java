package dev.shardlab.serialization;

import com.esotericsoftware.kryo.Kryo;
import dev.shardlab.cache.CacheStats;
import dev.shardlab.engine.Engine;
import dev.shardlab.hits.Hit;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.network.Address;
import dev.shardlab.network.Call;
import dev.shardlab.network.Reply;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.node.Master;
import dev.shardlab.node.Node;
import dev.shardlab.node.NodeAddresses;
import dev.shardlab.node.SearchContexts;
import dev.shardlab.remote.MessageHeader;
import dev.shardlab.search.ShardResult;
import dev.shardlab.segment.StoredDocument;
import dev.shardlab.settings.Settings;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.StoreStats;
import dev.shardlab.shard.WriteBatch;
import dev.shardlab.wire.Wire;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that travels between nodes. */
public final class NodeMessages {
  private static final List<Class<?>> ROOTS =
      List.of(
          Node.Publish.class,
          Node.ToMaster.class,
          Node.Deliver.class,
          Node.Cancel.class,
          Master.Done.class,
          Node.Search.class,
          Node.Read.class,
          Node.Release.class,
          Node.ToCache.class,
          SearchContexts.Save.class,
          SearchContexts.Load.class,
          SearchContexts.ListAll.class,
          SearchContexts.Drop.class,
          NodeAddresses.class,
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

  private NodeMessages() {}

  /** {@code more} says how an {@link Address} is written, which depends on the transport. */
  public static Wire wire(Consumer<Kryo> more) {
    MappingSerializer mappings = new MappingSerializer();
    return new Wire(
        ROOTS,
        kryo -> {
          kryo.register(Mapping.class, mappings);
          more.accept(kryo);
        });
  }

  public static MessageHeader header(Address<?> to, Object message) {
    boolean image =
        message instanceof Node.Deliver deliver
            && deliver.command() instanceof Shard.Replicate replicate
            && replicate.batch().whole();
    MessageHeader.Retention retention =
        message instanceof Node.Publish
            ? MessageHeader.Retention.CLUSTER_STATE
            : image ? MessageHeader.Retention.SHARD_IMAGE : MessageHeader.Retention.TRANSIENT;
    return new MessageHeader(to, waiterFor(to, message), retention);
  }

  private static @Nullable ReplyTo waiterFor(Address<?> to, Object message) {
    if (message instanceof Reply.Answered answered) {
      return new ReplyTo(
          new Address<>(to.node(), to.actor().<Object>unsafeUpcast().<Reply>narrow()),
          answered.call());
    }
    return message instanceof Call call ? call.replyTo() : null;
  }
}
