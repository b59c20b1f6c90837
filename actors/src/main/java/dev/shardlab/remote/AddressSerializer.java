package dev.shardlab.remote;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.shardlab.network.Address;
import org.apache.pekko.actor.typed.ActorRefResolver;

/** Writes an actor as its path, which any member can resolve. */
public final class AddressSerializer extends Serializer<Address<?>> {
  private final ActorRefResolver resolver;

  public AddressSerializer(ActorRefResolver resolver) {
    this.resolver = resolver;
  }

  @Override
  public void write(Kryo kryo, Output output, Address<?> address) {
    output.writeVarInt(address.node(), true);
    output.writeString(resolver.toSerializationFormat(address.actor()));
  }

  @Override
  public Address<?> read(Kryo kryo, Input input, Class<? extends Address<?>> type) {
    return new Address<>(input.readVarInt(true), resolver.resolveActorRef(input.readString()));
  }
}
