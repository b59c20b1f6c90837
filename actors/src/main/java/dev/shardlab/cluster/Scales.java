package dev.shardlab.cluster;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.shardlab.network.Address;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.ShardResult;
import dev.shardlab.segment.ShardImage;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.wire.Wire;
import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Weighs the messages of a simulation, which arrive by reference and so are never read back. */
final class Scales {
  /** About the length of an actor's path. */
  private static final int ADDRESS_BYTES = 64;

  private static final int REMEMBERED = 1 << 12;

  /** One request goes to many shards, and one cached result to many requests. */
  private static final List<Class<?>> SENT_OFTEN = List.of(SearchRequest.class, ShardResult.class);

  private record Weight(WeakReference<Object> of, long bytes) {}

  private final @Nullable Weight[] weights = new Weight[REMEMBERED];
  private @Nullable Wire wire;

  /** Of the present message's parts that were counted without being written. */
  private long unwrittenBytes;

  long sizeInBytes(Object message) {
    if (wire == null) { // Slow to start, and one node needs none.
      wire = Messages.wire(this::registerWeighers);
    }
    unwrittenBytes = 0;
    int written = wire.write(message).length;
    return written + unwrittenBytes;
  }

  private static long sizeOfReference(Object reference) {
    return reference instanceof ShardImage image ? image.sizeInBytes() : ADDRESS_BYTES;
  }

  @SuppressWarnings("unchecked") // Kryo hands each serializer only its own type.
  private void registerWeighers(Kryo kryo) {
    Weigher references =
        new Weigher((same, output, reference) -> unwrittenBytes += sizeOfReference(reference));
    List.of(Address.class, ShardImage.class, Snapshot.class)
        .forEach(type -> kryo.register(type, references));
    for (Class<?> type : SENT_OFTEN) {
      Serializer<Object> plain = kryo.getSerializer(type);
      kryo.register(
          type,
          new Weigher(
              (same, output, value) ->
                  weigh(value, output, () -> plain.write(same, output, value))));
    }
  }

  private void weigh(Object value, Output output, Runnable write) {
    int slot = System.identityHashCode(value) % REMEMBERED;
    Weight known = weights[slot];
    if (known != null && known.of().refersTo(value)) {
      unwrittenBytes += known.bytes();
      return;
    }
    long before = output.total() + unwrittenBytes;
    write.run();
    weights[slot] =
        new Weight(new WeakReference<>(value), output.total() + unwrittenBytes - before);
  }

  private interface Writer {
    void write(Kryo kryo, Output output, Object value);
  }

  private static final class Weigher extends Serializer<Object> {
    private final Writer writer;

    Weigher(Writer writer) {
      this.writer = writer;
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
      writer.write(kryo, output, value);
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
      throw new IllegalStateException("a weighed message cannot be read");
    }
  }
}
