package dev.shardlab.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.WriteCondition;
import dev.shardlab.settings.Settings;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;

class JoinRoutesTest {
  @Test
  void randomIds_leaveAParentWithItsChildren() {
    Mapping mapping =
        Mapping.parse(
            Json.parse(
                "{\"properties\": {\"j\": {\"type\": \"join\", \"relations\": {\"q\": \"a\"}}}}"),
            Settings.EMPTY,
            Engine.ES8);
    ShardStore store = new ShardStore("index", 0, mapping, InstantSource.fixed(Instant.EPOCH));
    store.index("parent", null, new BytesRef("{\"j\": \"q\"}"), WriteCondition.NONE);
    store.index(
        "child",
        "parent",
        new BytesRef("{\"j\": {\"name\": \"a\", \"parent\": \"parent\"}}"),
        WriteCondition.NONE);
    store.index("other", null, new BytesRef("{}"), WriteCondition.NONE);

    DocumentRoutes routes =
        DocumentRoutes.of(JoinedDocuments.of(List.of(store.refresh())), Layout.RANDOM, 7);

    int[] shards = Objects.requireNonNull(routes.among(List.of()));
    assertThat(shards[0]).isNotNegative().isEqualTo(shards[1]);
    assertThat(shards[2]).as("still drawn").isNegative();
  }
}
