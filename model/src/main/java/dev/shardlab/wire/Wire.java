package dev.shardlab.wire;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.Pool;
import dev.shardlab.aggregation.AggregationType;
import dev.shardlab.aggregation.AggregationTypes;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.terms.TermProbe;
import dev.shardlab.query.Queries;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Writes and reads registered types only. Safe to share between threads. */
public final class Wire {
  private static final int FIRST_BUFFER_BYTES = 256;

  private final Pool<Kryo> pool;

  /** Knows every query, aggregation and partial, and whatever {@code messages} can hold. */
  public Wire(List<Class<?>> messages) {
    this(messages, kryo -> {});
  }

  /** {@code more} registers types that need a serializer of their own. */
  public Wire(List<Class<?>> messages, Consumer<Kryo> more) {
    List<Class<?>> roots = new ArrayList<>(messages);
    roots.addAll(List.of(Aggregations.class, Partials.class, TermProbe.class));
    roots.addAll(Queries.classes());
    AggregationTypes.all().stream().map(AggregationType::step).forEach(roots::add);
    List<Class<?>> types = WireTypes.reachableFrom(roots);
    pool =
        new Pool<>(true, false) {
          @Override
          protected Kryo create() {
            Kryo kryo = new DataKryo();
            types.forEach(kryo::register);
            more.accept(kryo);
            return kryo;
          }
        };
  }

  public byte[] write(Object value) {
    Kryo kryo = pool.obtain();
    try (Output output = new Output(FIRST_BUFFER_BYTES, -1)) {
      kryo.writeClassAndObject(output, value);
      return output.toBytes();
    } finally {
      pool.free(kryo);
    }
  }

  public <T> T read(byte[] bytes, Class<T> type) {
    Kryo kryo = pool.obtain();
    try (Input input = new Input(bytes)) {
      return type.cast(kryo.readClassAndObject(input));
    } finally {
      pool.free(kryo);
    }
  }
}
