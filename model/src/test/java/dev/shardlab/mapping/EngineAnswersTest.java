package dev.shardlab.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.column.Column;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.routing.Routing;
import dev.shardlab.segment.ShardReader;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each line of the resource creates an index, updates its mapping and writes documents, and has
 * what real engines answered: each refusal's root cause, the doc values, and the final mapping.
 */
class EngineAnswersTest {
  /** Plain Java exceptions in the engines, which they never report as a root cause. */
  private static final Set<String> FOREIGN =
      Set.of(
          "illegal_argument_exception",
          "number_format_exception",
          "json_parse_exception",
          "json_e_o_f_exception");

  @ParameterizedTest
  @EnumSource(names = "ES9_4", mode = EnumSource.Mode.EXCLUDE)
  void mappingsAndDocuments_fareAsOnTheRealEngine(Engine engine) throws IOException {
    List<String> differences = new ArrayList<>();
    int compared = 0;
    for (String line : lines()) {
      ObjectNode request = (ObjectNode) Json.parse(line);
      for (var answer : request.remove("answers").properties()) {
        if (answer.getKey().contains(engine.toString())) {
          JsonNode ours = Json.parse(Json.bytes(run(request, engine)));
          compared++;
          if (!ours.equals(answer.getValue())) {
            differences.add(engine + "\t" + request + "\t" + answer.getValue() + "\t" + ours);
          }
        }
      }
    }
    assertThat(compared).isGreaterThan(200);
    assertThat(differences).isEmpty();
  }

  private static List<String> lines() throws IOException {
    try (InputStream in = EngineAnswersTest.class.getResourceAsStream("engine-answers.ndjson")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
  }

  private static JsonNode run(JsonNode request, Engine engine) {
    ObjectNode answer = Json.object();
    ShardStore store;
    try {
      store =
          TestShards.store(
              engine, request.path("settings").toString(), request.path("mappings").toString());
      Routing.of(store.mapping().settings(), engine);
    } catch (EngineException e) {
      return answer.put("create", rootCause(e));
    }
    for (JsonNode update : request.path("updates")) {
      answer
          .withArrayProperty("updates")
          .add(attempt(() -> store.update(store.mapping().merge(update))));
    }
    for (JsonNode document : request.path("documents")) {
      ArrayNode outcomes = answer.withArrayProperty("documents");
      String id = Integer.toString(outcomes.size());
      String outcome = attempt(() -> TestShards.index(store, id, document.asText()));
      JsonNode values =
          outcome.equals("ok") ? values(store.refresh(), id, request.path("read")) : Json.object();
      outcomes.add(values.isEmpty() ? outcomes.textNode(outcome) : values);
    }
    return answer.set("mapping", store.mapping().toJson());
  }

  private static String attempt(Runnable action) {
    try {
      action.run();
      return "ok";
    } catch (EngineException e) {
      return rootCause(e);
    }
  }

  private static String rootCause(EngineException error) {
    EngineException root = error;
    while (root.getCause() instanceof EngineException cause && !FOREIGN.contains(cause.type())) {
      root = cause;
    }
    return error.status() + " " + root.type();
  }

  private static JsonNode values(Snapshot snapshot, String id, JsonNode names) {
    ObjectNode values = Json.object();
    List<String> paths = new ArrayList<>(List.of(MetaFields.IGNORED));
    names.forEach(name -> paths.add(name.asText()));
    for (int segment = 0; segment < snapshot.segments().size(); segment++) {
      int doc = snapshot.segments().get(segment).find(id, SearchBudget.unlimited());
      for (String path : doc < 0 ? List.<String>of() : paths) {
        Field field = snapshot.mapping().field(path);
        Column column = ShardReader.of(snapshot).docValues(segment, field);
        for (int index = column.start(doc); index < column.end(doc); index++) {
          add(values.withArrayProperty(path), field, column, column.value(index));
        }
      }
    }
    return values;
  }

  private static void add(ArrayNode values, Field field, Column column, long value) {
    ValueFormat format = field.format(null, null);
    if (field.encoding().hasDictionary()) {
      values.add(format.format(column.dictionary().term((int) value)));
    } else if (field.encoding().isFloatingPoint()) {
      values.add(field.encoding().toDouble(value));
    } else if (format.isRaw()) {
      values.add(new BigInteger(format.format(value)));
    } else if (field.type().valueType() == ValueType.BOOLEAN) {
      values.add(value == 1);
    } else {
      values.add(format.format(value));
    }
  }
}
