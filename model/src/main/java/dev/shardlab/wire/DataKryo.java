package dev.shardlab.wire;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.ColumnCodec;
import dev.shardlab.column.Dictionary;
import dev.shardlab.engine.EngineException;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.SegmentCodec;
import dev.shardlab.segment.ShardImage;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.lucene.util.BytesRef;

/** A Kryo for the library types in our records. Any List travels as a List, and so on. */
final class DataKryo extends Kryo {
  private static final List<Class<?>> BY_INTERFACE =
      List.of(List.class, Set.class, Map.class, JsonNode.class, ZoneId.class);

  DataKryo() {
    List.of(byte[].class, Duration.class, Instant.class, BigInteger.class, BigDecimal.class)
        .forEach(this::register);
    define(List.class, this::writeAll, input -> readAll(input, new ArrayList<>()));
    define(Set.class, this::writeAll, input -> readAll(input, new LinkedHashSet<>()));
    define(Map.class, this::writeMap, this::readMap);
    define(
        ZoneId.class,
        (output, zone) -> output.writeString(zone.getId()),
        input -> ZoneId.of(input.readString()));
    define(
        JsonNode.class,
        (output, tree) -> TreeCodec.write(this, output, tree),
        input -> TreeCodec.read(this, input));
    define(
        BytesRef.class,
        (output, bytes) -> ColumnCodec.writeBytes(bytes, output),
        ColumnCodec::readBytes);
    define(
        Dictionary.class,
        (output, terms) -> ColumnCodec.writeTerms(terms, output),
        ColumnCodec::readTerms);
    define(Segment.class, SegmentCodec::writeSegment, SegmentCodec::readSegment);
    define(ShardImage.class, SegmentCodec::writeImage, SegmentCodec::readImage);
    define(EngineException.class, this::writeError, this::readError);
  }

  @Override
  @SuppressWarnings("rawtypes") // Kryo's own signature.
  public Registration getRegistration(Class type) {
    Registration exact = getClassResolver().getRegistration(type);
    if (exact != null) {
      return exact;
    }
    for (Class<?> general : BY_INTERFACE) {
      if (general.isAssignableFrom(type)) {
        return super.getRegistration(general);
      }
    }
    return super.getRegistration(type);
  }

  private <T> void define(Class<T> type, BiConsumer<Output, T> writer, Function<Input, T> reader) {
    register(
        type,
        new Serializer<T>() {
          @Override
          public void write(Kryo kryo, Output output, T value) {
            writer.accept(output, value);
          }

          @Override
          public T read(Kryo kryo, Input input, Class<? extends T> actual) {
            return reader.apply(input);
          }
        });
  }

  private void writeAll(Output output, Collection<?> values) {
    output.writeVarInt(values.size(), true);
    values.forEach(value -> writeClassAndObject(output, value));
  }

  private <C extends Collection<Object>> C readAll(Input input, C values) {
    for (int left = input.readVarInt(true); left > 0; left--) {
      values.add(readClassAndObject(input));
    }
    return values;
  }

  private void writeMap(Output output, Map<?, ?> map) {
    writeAll(output, map.keySet());
    map.values().forEach(value -> writeClassAndObject(output, value));
  }

  private Map<Object, Object> readMap(Input input) {
    Map<Object, Object> map = new LinkedHashMap<>();
    readAll(input, new ArrayList<>()).forEach(key -> map.put(key, readClassAndObject(input)));
    return map;
  }

  private void writeError(Output output, EngineException error) {
    output.writeVarInt(error.status(), true);
    output.writeString(error.type());
    output.writeString(error.reason());
    writeMap(output, error.details());
    writeClassAndObject(output, error.getCause() instanceof EngineException cause ? cause : null);
  }

  private EngineException readError(Input input) {
    EngineException error =
        new EngineException(input.readVarInt(true), input.readString(), input.readString());
    for (Map.Entry<Object, Object> detail : readMap(input).entrySet()) {
      error = error.with((String) detail.getKey(), detail.getValue());
    }
    return readClassAndObject(input) instanceof EngineException cause
        ? error.causedBy(cause)
        : error;
  }
}
