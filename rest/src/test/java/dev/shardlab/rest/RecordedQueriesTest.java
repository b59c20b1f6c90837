package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.registry.Queries;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.serialization.NodeMessages;
import dev.shardlab.wire.Wire;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An index of one shard may lie on its coordinator's node, where no query is serialized. */
class RecordedQueriesTest {
  @ParameterizedTest
  @CsvSource({
    "geo-shape, OS2",
    "geo-point, ES8",
    "positional, ES8",
    "rank-feature, OS2",
    "percolate, OS2"
  })
  void everyQuery_comesThroughKryoEqual(String file, Engine engine) throws IOException {
    Wire wire = NodeMessages.wire(kryo -> {});
    int copied = 0;
    for (String line :
        RecordedAnswersTest.read(file).lines().filter(each -> each.contains("/_search")).toList()) {
      Query query;
      try {
        query =
            Queries.parse(
                RestFixture.json(line.split(" ", 3)[2]).path("query"),
                new ParseContext(engine, StoredScripts.NONE));
      } catch (EngineException refused) {
        continue;
      }
      assertThat(wire.read(wire.write(query), Object.class)).isEqualTo(query);
      copied++;
    }
    assertThat(copied).isGreaterThan(10);
  }
}
