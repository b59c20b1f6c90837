package dev.shardlab.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.settings.Settings;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;

/**
 * Every state carries every mapping. One that is still in use here is not parsed again, and stays
 * the same object, so its shards keep their snapshots and their cached results.
 */
final class MappingSerializer extends Serializer<Mapping> {
  private record Source(String json, Settings settings, Engine engine) {}

  private final Map<Source, WeakReference<Mapping>> parsed = new HashMap<>();

  @Override
  public void write(Kryo kryo, Output output, Mapping mapping) {
    output.writeString(mapping.toJson().toString());
    kryo.writeObject(output, mapping.settings());
    kryo.writeObject(output, mapping.engine());
  }

  @Override
  public Mapping read(Kryo kryo, Input input, Class<? extends Mapping> type) {
    return parse(
        new Source(
            input.readString(),
            kryo.readObject(input, Settings.class),
            kryo.readObject(input, Engine.class)));
  }

  private synchronized Mapping parse(Source source) {
    WeakReference<Mapping> known = parsed.get(source);
    Mapping mapping = known == null ? null : known.get();
    if (mapping == null) {
      mapping = Mapping.parse(Json.parse(source.json()), source.settings(), source.engine());
      parsed.values().removeIf(unused -> unused.refersTo(null));
      parsed.put(source, new WeakReference<>(mapping));
    }
    return mapping;
  }
}
