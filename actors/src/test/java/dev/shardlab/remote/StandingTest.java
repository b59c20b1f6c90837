package dev.shardlab.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class StandingTest {
  private final AtomicLong seconds = new AtomicLong();
  private final AtomicInteger served = new AtomicInteger();
  private final Standing standing =
      new Standing(
          new Network(
              Network.address("127.0.0.1:0"), List.of(), null, Duration.ofSeconds(9), false),
          () -> TimeUnit.SECONDS.toNanos(seconds.get()));

  @Test
  void memberOnTheSmallerSide_holdsRequestsUntilItReachesAMajority() {
    standing.tick(2, 3);
    standing.whenSure(served::incrementAndGet);
    standing.tick(1, 3);
    standing.whenSure(served::incrementAndGet);
    standing.tick(1, 2);
    assertThat(served).hasValue(1);
    standing.tick(3, 3);
    assertThat(served).hasValue(2);
  }

  @Test
  void memberThatWakesFromALongPause_holdsRequestsUntilItWouldKnowOfItsRemoval() {
    standing.tick(3, 3);
    seconds.set(7);
    standing.whenSure(served::incrementAndGet);
    for (; seconds.get() < 7 + 9; seconds.incrementAndGet()) {
      standing.tick(3, 3);
    }
    assertThat(served).hasValue(0);
    standing.tick(3, 3);
    assertThat(served).hasValue(1);
  }

  @Test
  void loneMember_hasNobodyToLose() {
    standing.tick(1, 1);
    seconds.set(1_000);
    standing.whenSure(served::incrementAndGet);
    assertThat(served).hasValue(1);
  }
}
