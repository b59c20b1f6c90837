package dev.shardlab.network;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ActorExecutorTest {
  private final ActorExecutor executor = new ActorExecutor(3);
  private final CompletableFuture<Thread> lastLink = new CompletableFuture<>();

  @AfterEach
  void close() {
    executor.close();
  }

  @Test
  void loneCaller_runsAChainItself() {
    assertThat(executor.join(() -> chain(20), () -> true))
        .isCompletedWithValue(Thread.currentThread());
  }

  @Test
  void callerInCompany_leavesItsChainToTheCrew() throws Exception {
    assertThat(executor.join(() -> chain(20), () -> false).get(30, SECONDS))
        .isNotSameAs(Thread.currentThread());
  }

  @Test
  void interruptedCaller_runsNothing_andStaysInterrupted() {
    Thread.currentThread().interrupt();

    assertThat(executor.join(() -> chain(20), () -> true).join())
        .isNotSameAs(Thread.currentThread());
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void tasksThatAreReadyTogether_runSideBySide() throws Exception {
    Phaser meeting = new Phaser(3);
    CompletableFuture<Integer> met = new CompletableFuture<>();

    executor.execute(
        () ->
            IntStream.range(0, 3)
                .forEach(
                    task -> executor.execute(() -> met.complete(meeting.arriveAndAwaitAdvance()))));

    assertThat(met.get(30, SECONDS)).isEqualTo(1);
  }

  @Test
  void noTaskIsLeftBehind_byCallersThatComeAndGo() throws Exception {
    int callers = 4;
    int each = 2_000;
    CountDownLatch undone = new CountDownLatch(callers * each);

    for (int caller = 0; caller < callers; caller++) {
      new Thread(
              () ->
                  IntStream.range(0, each)
                      .forEach(i -> callAndLeave(undone::countDown, i % 2 == 0)))
          .start();
    }

    assertThat(undone.await(60, SECONDS)).isTrue();
  }

  private void callAndLeave(Runnable leftover, boolean alone) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    Runnable last =
        () -> {
          executor.execute(leftover);
          done.complete(true);
        };
    executor
        .join(
            () -> {
              executor.execute(last);
              return done;
            },
            () -> alone)
        .join();
  }

  private CompletableFuture<Thread> chain(int links) {
    executor.execute(
        () -> {
          if (links == 0) {
            lastLink.complete(Thread.currentThread());
          } else {
            var unused = chain(links - 1);
          }
        });
    return lastLink;
  }
}
