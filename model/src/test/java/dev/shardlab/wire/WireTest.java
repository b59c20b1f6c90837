package dev.shardlab.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.engine.EngineException;
import java.io.File;
import java.time.ZoneId;
import java.time.ZoneOffset;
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
}
