package dev.shardlab.rest;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.shardlab.network.Address;
import dev.shardlab.network.Transport;
import dev.shardlab.serialization.NodeMessages;
import dev.shardlab.wire.Wire;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Copies every message between two nodes through Kryo, so that only data can cross. */
public final class WireTransport implements Transport {
  private final List<Object> references = new CopyOnWriteArrayList<>();
  private final AtomicInteger crossings = new AtomicInteger();
  private final Wire wire = NodeMessages.wire(kryo -> kryo.register(Address.class, new Handles()));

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

  private final class Handles extends Serializer<Object> {
    @Override
    public void write(Kryo kryo, Output output, Object reference) {
      references.add(reference);
      output.writeInt(references.lastIndexOf(reference));
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
      return references.get(input.readInt());
    }
  }
}
