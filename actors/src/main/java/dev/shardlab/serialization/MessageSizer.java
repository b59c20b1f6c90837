package dev.shardlab.serialization;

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

/**
 * Counts the bytes that Kryo would write for a message. A simulation passes messages by reference,
 * so nothing is read back.
 */
public final class MessageSizer {
  /** About the length of an actor's path. */
  private static final int ADDRESS_BYTES = 64;

  private static final int CACHE_SLOTS = 1 << 12;

  /** One request goes to many shards, and one cached result to many requests. */
  private static final List<Class<?>> SENT_OFTEN = List.of(SearchRequest.class, ShardResult.class);

  private record KnownSize(WeakReference<Object> of, long bytes) {}

  private final @Nullable KnownSize[] knownSizes = new KnownSize[CACHE_SLOTS];
  private @Nullable Wire wire;

  /** Of the present message's parts that were counted without being written. */
  private long unwrittenBytes;

  public long sizeInBytes(Object message) {
    if (wire == null) { // Kryo is slow to start, and a single node never needs it.
      wire = NodeMessages.wire(this::registerSerializers);
    }
    unwrittenBytes = 0;
    int written = wire.write(message).length;
    return written + unwrittenBytes;
  }

  private static long sizeOfReference(Object reference) {
    return reference instanceof ShardImage image ? image.sizeInBytes() : ADDRESS_BYTES;
  }

  @SuppressWarnings("unchecked") // Kryo hands each serializer only its own type.
  private void registerSerializers(Kryo kryo) {
    SizingSerializer references =
        new SizingSerializer(
            (same, output, reference) -> unwrittenBytes += sizeOfReference(reference));
    List.of(Address.class, ShardImage.class, Snapshot.class)
        .forEach(type -> kryo.register(type, references));
    for (Class<?> type : SENT_OFTEN) {
      Serializer<Object> plain = kryo.getSerializer(type);
      kryo.register(
          type,
          new SizingSerializer(
              (same, output, value) ->
                  measure(value, output, () -> plain.write(same, output, value))));
    }
  }

  private void measure(Object value, Output output, Runnable write) {
    int slot = System.identityHashCode(value) % CACHE_SLOTS;
    KnownSize known = knownSizes[slot];
    if (known != null && known.of().refersTo(value)) {
      unwrittenBytes += known.bytes();
      return;
    }
    long before = output.total() + unwrittenBytes;
    write.run();
    knownSizes[slot] =
        new KnownSize(new WeakReference<>(value), output.total() + unwrittenBytes - before);
  }

  private interface Writer {
    void write(Kryo kryo, Output output, Object value);
  }

  private static final class SizingSerializer extends Serializer<Object> {
    private final Writer writer;

    SizingSerializer(Writer writer) {
      this.writer = writer;
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
      writer.write(kryo, output, value);
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
      throw new IllegalStateException("a message that was only sized cannot be read");
    }
  }
}
