package dev.shardlab.network;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActorExecutorTest {
  private final AtomicBoolean alone = new AtomicBoolean(true);
  private final ActorExecutor executor = new ActorExecutor(3, alone::get);
  private final CompletableFuture<Thread> lastLink = new CompletableFuture<>();

  @AfterEach
  void close() {
    executor.close();
  }

  @Test
  void loneCaller_runsAChainItself() {
    assertThat(executor.join(() -> chain(20))).isCompletedWithValue(Thread.currentThread());
  }

  @Test
  void callerInCompany_leavesItsChainToTheCrew() throws Exception {
    alone.set(false);
    assertThat(executor.join(() -> chain(20)).get(30, SECONDS)).isNotSameAs(Thread.currentThread());
  }

  @Test
  void interruptedCaller_runsNothing_andStaysInterrupted() {
    Thread.currentThread().interrupt();

    assertThat(executor.join(() -> chain(20)).join()).isNotSameAs(Thread.currentThread());
    assertThat(Thread.interrupted()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tasksThatAreReadyTogether_runSideBySide_ifLongOrOfSeveralRequests(boolean areLong)
      throws Exception {
    alone.set(areLong);
    Phaser meeting = new Phaser(3);
    CompletableFuture<Integer> met = new CompletableFuture<>();
    Runnable meet =
        () -> {
          if (areLong) {
            ActorExecutor.beforeLongWork();
          }
          met.complete(meeting.arriveAndAwaitAdvance());
        };
    executor.execute(() -> IntStream.range(0, 3).forEach(task -> executor.execute(meet)));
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

  private void callAndLeave(Runnable leftover, boolean isAlone) {
    alone.set(isAlone);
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
            })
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
