package dev.shardlab.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.engine.Engine;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoutingTest {
  private static final List<String> IDS = List.of("0", "abc", "é😀", "AV3x_long-identifier", "42");

  @Test
  void ids_landWhereTheEnginesPutThem() {
    assertThat(shards(Routing.of(3, Engine.ES7), null)).containsExactly(1, 0, 0, 1, 0);
    assertThat(shards(Routing.of(20, Engine.ES7), null)).containsExactly(15, 18, 15, 1, 2);
    assertThat(shards(new Routing(5, 30, 1), null)).containsExactly(0, 1, 1, 3, 1);
  }

  @Test
  void aPartition_spreadsOverSlotsAndSoSeldomOverShards() {
    assertThat(shards(new Routing(7, Routing.of(7, Engine.ES7).routingShards(), 3), "user"))
        .containsOnly(3);
  }

  @Test
  void aRoutedSearch_visitsExactlyTheShardsThatItsDocumentsCanReach() {
    Routing routing = new Routing(7, 7, 3);
    Set<Integer> reached =
        IntStream.range(0, 100)
            .mapToObj(id -> routing.shard("" + id, "user"))
            .collect(Collectors.toSet());
    assertThat(routing.searchShards("user")).hasSize(3).isEqualTo(reached);
  }

  @Test
  void routingShards_mustBeAMultipleOfTheShards() {
    assertThatThrownBy(() -> new Routing(3, 4, 1)).hasMessageContaining("must be a multiple");
  }

  private static List<Integer> shards(Routing routing, String value) {
    return IDS.stream().map(id -> routing.shard(id, value)).toList();
  }
}
