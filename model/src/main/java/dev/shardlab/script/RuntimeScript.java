package dev.shardlab.script;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.ValueSink;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourcePaths;
import dev.shardlab.json.Wildcards;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.RuntimeField;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.syntax.ScriptReads;
import dev.shardlab.segment.RuntimeValues;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.ShardReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a runtime field's script, and takes what it emits. */
public final class RuntimeScript implements RuntimeValues {
  /** For one document. OpenSearch limits only the size. */
  private static final int MAX_VALUES = 100;

  private static final int MAX_CHARACTERS = 1024 * 1024;

  private final Field field;
  private final RuntimeField runtime;
  private final DocScript script;
  private final FieldValue value = new FieldValue();
  private boolean callsEmit;
  private @Nullable ValueSink sink;
  private int values;
  private long characters;

  private RuntimeScript(ShardReader reader, Field field, RuntimeField runtime, int segment) {
    this.field = field;
    this.runtime = runtime;
    Script parsed = Script.parse(runtime.script(), new StoredScripts(Map.of()));
    if (!parsed.isDeterministic()) {
      throw EngineException.unsupported(
          "random numbers in the script of the field [" + field.path() + "]");
    }
    String signature = runtime.emits() == RuntimeField.Emits.GEO_POINT ? "emit/2" : "emit/1";
    this.script = new DocScript(parsed, reader, 0, Map.of(signature, this::call));
    script.segment(segment);
  }

  /** A {@link RuntimeValues.Opener}. */
  public static RuntimeValues open(ShardReader reader, Field field, int segment) {
    RuntimeField runtime = Objects.requireNonNull(field.runtime());
    return runtime.script().isMissingNode()
        ? fromSource(reader, field, segment)
        : new RuntimeScript(reader, field, runtime, segment);
  }

  /**
   * Replaces each read of a runtime field by what that field reads. One without a script reads its
   * own name in the source.
   *
   * @param definitions as a search or a mapping has them
   */
  public static Stream<FieldRead> resolve(Stream<FieldRead> reads, JsonNode definitions) {
    if (definitions.isEmpty()) {
      return reads;
    }
    List<FieldRead> resolved = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Deque<FieldRead> open = new ArrayDeque<>(reads.toList());
    for (FieldRead read = open.poll(); read != null; read = open.poll()) {
      if (!definitions.has(read.name())) {
        resolved.add(read);
      }
      for (Map.Entry<String, JsonNode> field : definitions.properties()) {
        if (Wildcards.matches(read.name(), field.getKey()) && seen.add(field.getKey())) {
          JsonNode script = field.getValue().path("script");
          if (script.isMissingNode()) {
            resolved.addAll(
                List.of(FieldRead.SOURCE, FieldRead.optional(field.getKey(), FieldRead.Use.SHOWN)));
          } else {
            ScriptReads.of(script.path("source").asText(script.asText())).forEach(open::add);
          }
        }
      }
    }
    return resolved.stream();
  }

  @Override
  public void emit(int doc, ValueSink into) {
    sink = into;
    values = 0;
    characters = 0;
    Object result;
    try {
      result = script.run(doc);
    } catch (EngineException failure) {
      if (runtime.continuesOnError()) {
        return;
      }
      throw failure;
    }
    if (result != null && !callsEmit) {
      throw EngineException.badRequest(
          "script_exception",
          "the script of the field ["
              + field.path()
              + "] must call emit(value) instead of returning a value");
    }
  }

  private static RuntimeValues fromSource(ShardReader reader, Field field, int position) {
    reader.mapping().loaded().requireSource();
    Segment segment = reader.segment(position);
    Predicate<JsonNode> isPoint =
        array -> field.supports(Capability.ARRAY_VALUES) && array.path(0).isNumber();
    return (doc, into) -> {
      byte[] source = segment.rootOf(doc) == doc ? segment.source(doc) : null;
      for (JsonNode written :
          source == null
              ? List.<JsonNode>of()
              : SourcePaths.values(Json.parse(source), field.path(), isPoint, false)) {
        try {
          if (!written.isNull()) {
            field.type().parse(FieldValue.of(written), into);
          }
        } catch (EngineException | ValueSink.ImmenseTerm malformed) {
          // The engine passes over a value that does not fit the type.
        }
      }
    };
  }

  private ScriptNode call(List<ScriptNode> arguments) {
    callsEmit = true;
    ScriptNode first = arguments.get(0);
    Runnable emit =
        switch (runtime.emits()) {
          case LONG, DATE ->
              first.kind().isWhole() ? () -> add(first.asLong()) : () -> add(whole(first.get()));
          case DOUBLE -> () -> add(DoubleNode.valueOf(first.asDouble()));
          case FLOAT -> () -> add(FloatNode.valueOf((float) first.asDouble()));
          case BOOLEAN -> () -> add(BooleanNode.valueOf(first.test()));
          case KEYWORD, TEXT, IP -> () -> add(TextNode.valueOf(text(first.get())));
          case GEO_POINT ->
              () ->
                  add(
                      Json.object()
                          .put("lat", first.asDouble())
                          .put("lon", arguments.get(1).asDouble()));
        };
    return () -> {
      emit.run();
      return null;
    };
  }

  private void add(long whole) {
    count(Long.BYTES);
    Objects.requireNonNull(sink).add(whole);
  }

  private void add(JsonNode emitted) {
    count(emitted.isTextual() ? Math.max(1, emitted.asText().length()) : Long.BYTES);
    field.type().parse(value.set(emitted), Objects.requireNonNull(sink));
  }

  private void count(int size) {
    characters += size;
    if (characters > MAX_CHARACTERS || (++values > MAX_VALUES && !runtime.isDerived())) {
      throw new IllegalArgumentException(
          "The field [%s] is emitting more than the %s that a document may have"
              .formatted(
                  field.path(),
                  characters > MAX_CHARACTERS
                      ? MAX_CHARACTERS + " characters"
                      : MAX_VALUES + " values"));
    }
  }

  private long whole(@Nullable Object emitted) {
    if (emitted instanceof Number number
        && !(emitted instanceof Double || emitted instanceof Float)) {
      return number.longValue();
    }
    throw cannotEmit(
        emitted,
        runtime.emits() == RuntimeField.Emits.DATE ? "milliseconds since 1970" : "a whole number");
  }

  private String text(@Nullable Object emitted) {
    if (emitted instanceof String || (emitted != null && runtime.isDerived())) {
      return emitted.toString();
    }
    throw cannotEmit(emitted, "a string");
  }

  private ClassCastException cannotEmit(@Nullable Object emitted, String wanted) {
    return new ClassCastException(
        "The %s field [%s] must emit %s, and not [%s]"
            .formatted(runtime.emits(), field.path(), wanted, emitted));
  }
}
