package dev.shardlab.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.column.Column;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.ShardImage;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import dev.shardlab.segment.WriteCondition;
import java.io.File;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class WireTest {
  record Message(List<ZoneId> zones, Map<String, Object> values, String absent) {}

  private final Wire wire = new Wire(List.of(Message.class));

  @Test
  void aRecord_withAnyCollectionsInside_comesBackEqual() {
    Message message =
        new Message(
            List.of(ZoneOffset.UTC, ZoneId.of("Asia/Tokyo")).subList(0, 2),
            new TreeMap<>(Map.of("a", 1L, "b", List.of(2.5))),
            null);

    assertThat(wire.read(wire.write(message), Message.class)).isEqualTo(message);
  }

  @Test
  void anError_keepsItsTypeDetailsAndCause() {
    EngineException error =
        EngineException.parsing("outer")
            .with("index", "logs")
            .causedBy(EngineException.illegalArgument("inner"));

    EngineException read = wire.read(wire.write(error), EngineException.class);

    assertThat(read).hasMessage("outer").hasRootCauseMessage("inner");
    assertThat(read.type()).isEqualTo("parsing_exception");
    assertThat(read.details()).isEqualTo(Map.of("index", "logs"));
  }

  @Test
  void anUnregisteredClass_isRefused() {
    assertThatThrownBy(() -> wire.write(new File("x"))).hasMessageContaining("not registered");
  }

  @Test
  void aClassThatTravelsByName_isNotRead() {
    Kryo lenient = new Kryo();
    lenient.setRegistrationRequired(false);
    Output output = new Output(64, -1);
    lenient.writeClassAndObject(output, new BitSet());
    assertThatThrownBy(() -> wire.read(output.toBytes(), Object.class))
        .hasMessageContaining("not registered");
  }

  @Test
  void aTree_keepsTheTypesAndDigitsOfItsNumbers() {
    ObjectNode tree = Json.object().put("long", 1L).put("float", 0.1f).put("nan", Double.NaN);
    tree.put("decimal", new BigDecimal("1.50"))
        .putArray("rest")
        .add(1)
        .addNull()
        .add("é")
        .add(true);
    JsonNode read = wire.read(wire.write(tree), JsonNode.class);
    assertThat(read).isEqualTo(tree).hasToString(tree.toString());
  }

  @Test
  void aShardImage_givesAStoreThatShowsAndNumbersTheSame() {
    String mapping = "{'properties': {'parts': {'type': 'nested'}, 'tag': {'type': 'keyword'}}}";
    ShardStore original = TestShards.store(Engine.ES7, "{}", mapping);
    for (int id = 0; id < 300; id++) {
      String more =
          id % 50 == 0
              ? ", 'rare': [%d, -1], 'parts': [{'n': 1.5}, {'n': 2.5}]".formatted(Long.MAX_VALUE)
              : "";
      TestShards.index(original, "d" + id % 250, "{'tag': 't" + id % 7 + "'" + more + "}");
      if (id % 120 == 0) {
        original.refresh();
      }
    }
    original.delete("d3", WriteCondition.NONE);
    ShardStore copy = TestShards.store(Engine.ES7, "{}", mapping);
    copy.update(original.mapping());
    copy.restore(wire.read(wire.write(original.image()), ShardImage.class));

    assertThat(contents(copy.snapshot())).isEqualTo(contents(original.refresh()));
    assertThat(TestShards.index(copy, "d3", "{}"))
        .isEqualTo(TestShards.index(original, "d3", "{}"));
  }

  private static List<Object> contents(Snapshot shard) {
    List<Object> contents = new ArrayList<>();
    for (int number = 0; number < shard.segments().size(); number++) {
      Segment segment = shard.segments().get(number);
      contents.add(Arrays.asList(shard.live(number), segment.roots()));
      for (int doc = 0; doc < segment.docCount(); doc++) {
        contents.add(
            List.of(segment.id(doc), segment.version(doc), Arrays.toString(segment.source(doc))));
        for (String path : List.of("tag", "rare", "parts.n")) {
          Column column = segment.column(path);
          for (int index = column.start(doc); index < column.end(doc); index++) {
            long value = column.value(index);
            contents.add(path.equals("tag") ? column.dictionary().term((int) value) : value);
          }
        }
      }
    }
    return contents;
  }
}
