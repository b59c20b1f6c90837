package dev.shardlab.wire;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.Pool;
import dev.shardlab.aggregation.AggregationType;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.registry.AggregationTypes;
import dev.shardlab.aggregation.terms.TermsRound;
import dev.shardlab.engine.EngineException;
import dev.shardlab.memory.HeapFull;
import dev.shardlab.query.registry.Queries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Writes and reads registered types only. Safe to share between threads. */
public final class Wire {
  private static final int FIRST_BUFFER_BYTES = 256;

  private final List<Class<?>> types;
  private final Pool<Kryo> pool;

  /** Knows every query, aggregation and partial, and whatever {@code messages} can hold. */
  public Wire(List<Class<?>> messages) {
    this(messages, kryo -> {});
  }

  /** {@code more} registers types that need a serializer of their own. */
  public Wire(List<Class<?>> messages, Consumer<Kryo> more) {
    List<Class<?>> roots = new ArrayList<>(messages);
    roots.addAll(List.of(Aggregations.class, Partials.class, TermsRound.class));
    roots.addAll(Queries.classes());
    AggregationTypes.all().stream().map(AggregationType::step).forEach(roots::add);
    types = WireTypes.reachableFrom(roots);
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
    try (Output output = new Output(FIRST_BUFFER_BYTES, -1)) {
      write(output, value);
      return output.toBytes();
    }
  }

  public void write(Output output, Object value) {
    use(
        kryo -> {
          kryo.writeClassAndObject(output, value);
          return value;
        });
  }

  public <T> T read(byte[] bytes, Class<T> type) {
    return read(new Input(bytes), type);
  }

  public <T> T read(Input input, Class<T> type) {
    return type.cast(use(kryo -> kryo.readClassAndObject(input)));
  }

  /** Differs between two builds that could not read each other's messages. */
  public String fingerprint() {
    return Integer.toHexString(
        types.stream()
            .map(
                type ->
                    type
                        + Arrays.toString(type.getRecordComponents())
                        + Arrays.toString(type.getEnumConstants()))
            .toList()
            .hashCode());
  }

  /** Throws what a stream or a constructor threw, without Kryo's wrappers. */
  private Object use(Function<Kryo, Object> work) {
    Kryo kryo = pool.obtain();
    try {
      return work.apply(kryo);
    } catch (KryoException wrapper) {
      for (Throwable cause = wrapper; cause != null; cause = cause.getCause()) {
        if (cause instanceof EngineException || cause instanceof HeapFull) {
          throw (RuntimeException) cause;
        }
        if (cause instanceof VirtualMachineError exhausted) {
          throw exhausted;
        }
      }
      throw wrapper;
    } finally {
      pool.free(kryo);
    }
  }
}
