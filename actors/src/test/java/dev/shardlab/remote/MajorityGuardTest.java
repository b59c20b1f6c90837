package dev.shardlab.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class MajorityGuardTest {
  private final AtomicLong seconds = new AtomicLong();
  private final AtomicInteger served = new AtomicInteger();
  private final MajorityGuard majority =
      new MajorityGuard(
          new JoinOptions(
              JoinOptions.address("127.0.0.1:0"), List.of(), null, Duration.ofSeconds(9), false),
          () -> TimeUnit.SECONDS.toNanos(seconds.get()));

  @Test
  void memberOnTheSmallerSide_holdsRequestsUntilItReachesAMajority() {
    majority.tick(2, 3);
    majority.whenInMajority(served::incrementAndGet);
    majority.tick(1, 3);
    majority.whenInMajority(served::incrementAndGet);
    majority.tick(1, 2);
    assertThat(served).hasValue(1);
    majority.tick(3, 3);
    assertThat(served).hasValue(2);
  }

  @Test
  void memberThatWakesFromALongPause_holdsRequestsUntilItWouldKnowOfItsRemoval() {
    majority.tick(3, 3);
    seconds.set(7);
    majority.whenInMajority(served::incrementAndGet);
    for (; seconds.get() < 7 + 9; seconds.incrementAndGet()) {
      majority.tick(3, 3);
    }
    assertThat(served).hasValue(0);
    majority.tick(3, 3);
    assertThat(served).hasValue(1);
  }

  @Test
  void loneMember_hasNobodyToLose() {
    majority.tick(1, 1);
    seconds.set(1_000);
    majority.whenInMajority(served::incrementAndGet);
    assertThat(served).hasValue(1);
  }
}
