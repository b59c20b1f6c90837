package dev.shardlab.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BalancerTest {
  private final SplittableRandom random = new SplittableRandom(0);

  @Property(tries = 60, seed = "8")
  void nodesThatJoin_getTheirShareWithoutAShardEverLackingACopy(
      @ForAll @IntRange(min = 2, max = 4) int before,
      @ForAll @IntRange(min = 1, max = 4) int joining,
      @ForAll @IntRange(min = 1, max = 9) int shards,
      @ForAll @IntRange(max = 1) int replicas) {
    ClusterState state = ClusterState.EMPTY.with(Roster.initial(before));
    for (String name : List.of("a", "b", "c")) {
      state = settle(create(name, shards, replicas).apply(state, context()));
    }
    state = settle(state.with(Roster.initial(before + joining)));

    int steps = 0;
    while (!Balancer.step(state).equals(state)) {
      state = settle(Balancer.step(state));
      assertThat(placements(state).filter(Placement::isMoving)).hasSizeLessThanOrEqualTo(2);
      assertThat(placements(state))
          .allSatisfy(shard -> assertThat(shard.activeNodes()).hasSize(1 + replicas));
      state = catchUp(state);
      assertThat(++steps).isLessThan(100);
    }

    assertThat(placements(state)).noneMatch(Placement::isMoving);
    assertThat(spread(placements(state).toList(), state)).isLessThanOrEqualTo(2);
    for (IndexMetadata index : state.indices().values()) {
      assertThat(spread(index.placements(), state)).isLessThanOrEqualTo(1);
    }
  }

  @Test
  void moveToANodeThatLeaves_isGivenUp() {
    ClusterState alone = settle(create("a", 2, 0).apply(ClusterState.EMPTY, context()));
    ClusterState moving = settle(Balancer.step(settle(alone.with(Roster.initial(2)))));
    assertThat(placements(moving)).anyMatch(Placement::isMoving);

    assertThat(placements(settle(moving.with(Roster.initial(1)))))
        .containsExactlyElementsOf(alone.index("a").placements());
  }

  private ClusterState catchUp(ClusterState before) {
    ClusterState state = before;
    for (IndexMetadata index : before.indices().values()) {
      for (int number = 0; number < index.shardCount(); number++) {
        Placement shard = index.placement(number);
        for (Copy copy : shard.copies()) {
          state =
              new ReportCopy(index.uuid(), number, shard.term(), copy.id(), true)
                  .apply(state, context());
        }
      }
    }
    return settle(state);
  }

  /** The most copies on one node, less the fewest. */
  private static long spread(List<Placement> shards, ClusterState state) {
    List<Long> counts =
        state.roster().nodes().stream()
            .map(node -> shards.stream().filter(shard -> shard.on(node) != null).count())
            .toList();
    return Collections.max(counts) - Collections.min(counts);
  }

  private static Stream<Placement> placements(ClusterState state) {
    return state.indices().values().stream().flatMap(index -> index.placements().stream());
  }

  private static ClusterState settle(ClusterState state) {
    return Allocator.settle(state.withVersion(state.version() + 1));
  }

  private static Change create(String name, int shards, int replicas) {
    ObjectNode body = Json.object();
    body.putObject("settings").put("number_of_shards", shards).put("number_of_replicas", replicas);
    return new CreateIndex(
        name, IndexSpec.parse(body, Engine.ES7), IndexMetadata.DEFAULT_TYPE, false);
  }

  private Change.Context context() {
    return new Change.Context(Engine.ES7, 8, 0, random);
  }
}
