package dev.shardlab.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.query.MissReason;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyHistoryTest {
  @Test
  void bestHits_areThoseOfEvictingTheFarthestFutureUse() {
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < 300; round++) {
      List<Integer> keys = random.ints(80, 0, 2 + random.nextInt(15)).boxed().toList();
      int room = 1 + random.nextInt(6);

      assertThat(bestHits(new KeyHistory<>(room, Long.MAX_VALUE), keys))
          .as("%s in %d", keys, room)
          .isEqualTo(bestHits(new KeyHistory<>(Long.MAX_VALUE, 10L * room + 9), keys))
          .isEqualTo(farthestFutureHits(keys, room));
    }
  }

  @Test
  void entryThatEnded_isNoHitUnderAnyPolicy() {
    KeyHistory<Integer>.ShardHistory shardHistory =
        new KeyHistory<Integer>(10, 100).newShard(new LookupCounter());
    shardHistory.miss(1, 1, MissReason.FIRST_SIGHT);
    shardHistory.lose(1, MissReason.EVICTED);
    shardHistory.loseAll(MissReason.REFRESHED_SINCE);
    shardHistory.miss(1, 1, MissReason.FIRST_SIGHT);

    assertThat(shardHistory.lookups())
        .isEqualTo(
            new Lookups(0, 0, Map.of(MissReason.FIRST_SIGHT, 1L, MissReason.REFRESHED_SINCE, 1L)));
  }

  @Test
  void keysBeyondTheLimit_areForgottenOldestFirst() {
    List<Integer> keys =
        IntStream.concat(IntStream.rangeClosed(0, KeyHistory.MAX_KEYS), IntStream.of(1, 0))
            .boxed()
            .toList();

    assertThat(bestHits(new KeyHistory<>(Long.MAX_VALUE, Long.MAX_VALUE), keys)).isOne();
  }

  private static long bestHits(KeyHistory<Integer> keyHistory, List<Integer> keys) {
    KeyHistory<Integer>.ShardHistory shardHistory = keyHistory.newShard(new LookupCounter());
    keys.forEach(key -> shardHistory.miss(key, 10, MissReason.FIRST_SIGHT));
    return shardHistory.lookups().bestHits();
  }

  private static long farthestFutureHits(List<Integer> keys, int room) {
    Set<Integer> held = new HashSet<>();
    long hits = 0;
    for (int now = 0; now < keys.size(); now++) {
      hits += held.add(keys.get(now)) ? 0 : 1;
      List<Integer> future = keys.subList(now + 1, keys.size());
      if (held.size() > room) {
        held.remove(
            Collections.max(
                held,
                Comparator.comparingInt(
                    key -> future.contains(key) ? future.indexOf(key) : Integer.MAX_VALUE)));
      }
    }
    return hits;
  }
}
