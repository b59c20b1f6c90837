package dev.shardlab.cluster;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.shardlab.network.Address;
import dev.shardlab.segment.ShardImage;
import dev.shardlab.wire.Wire;
import org.jspecify.annotations.Nullable;

/** Weighs the messages of a simulation, which arrive by reference and so are never read back. */
final class Scales extends Serializer<Object> {
  /** About the length of an actor's path. */
  private static final int ADDRESS_BYTES = 64;

  private @Nullable Wire wire;
  private long referencedBytes;

  long sizeInBytes(Object message) {
    if (wire == null) {
      wire = Messages.wire(this); // Slow to start, and one node needs none.
    }
    referencedBytes = 0;
    int written = wire.write(message).length;
    return written + referencedBytes;
  }

  @Override
  public void write(Kryo kryo, Output output, Object reference) {
    if (reference instanceof ShardImage image) {
      referencedBytes += image.sizeInBytes();
    } else if (reference instanceof Address) {
      referencedBytes += ADDRESS_BYTES;
    }
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> type) {
    throw new IllegalStateException("a weighed message cannot be read");
  }
}
