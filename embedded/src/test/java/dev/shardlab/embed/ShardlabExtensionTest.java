package dev.shardlab.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@ExtendWith(ShardlabExtension.class)
@Execution(ExecutionMode.CONCURRENT)
class ShardlabExtensionTest {
  private static final Queue<Shardlab> HANDED_OUT = new ConcurrentLinkedQueue<>();

  @BeforeAll
  static void load(Shardlab fixture) {
    addBook(fixture);
  }

  @BeforeEach
  void prepare(Shardlab cluster) {
    HANDED_OUT.add(cluster);
    addBook(cluster);
  }

  @RepeatedTest(8)
  void eachTest_hasTheFixtureAndItsOwnWrites(Shardlab cluster) {
    assertThat(books(cluster)).isEqualTo(2);
    cluster.request("DELETE", "/books");
  }

  @Nested
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  class WithAFixtureOfItsOwn {
    @BeforeAll
    void loadMore(Shardlab fixture) {
      addBook(fixture);
    }

    @RepeatedTest(2)
    void eachTest_hasBothFixtures(Shardlab cluster) {
      assertThat(books(cluster)).isEqualTo(3);
    }
  }

  @AfterAll
  static void fixtureIsUntouched_andTheForksAreClosed(Shardlab fixture) {
    assertThat(books(fixture)).isOne();
    assertThat(HANDED_OUT)
        .doesNotHaveDuplicates()
        .allSatisfy(fork -> assertThatIllegalStateException().isThrownBy(fork::url));
  }

  private static void addBook(Shardlab cluster) {
    cluster.run("POST books/_doc?refresh\n{}");
  }

  private static double books(Shardlab cluster) {
    return cluster.request("GET", "/books/_count").number("/count");
  }
}
