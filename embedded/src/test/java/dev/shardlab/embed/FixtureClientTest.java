package dev.shardlab.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;

/** A fixture, and its URL, that are kept from {@code @BeforeAll}. */
@ExtendWith(ShardlabExtension.class)
class FixtureClientTest {
  private static Shardlab kept;
  private static String url;

  @BeforeAll
  static void connect(Shardlab fixture) throws IOException {
    kept = fixture;
    url = fixture.url();
    assertThat(createIndex(url, "loaded")).isEqualTo(200);
  }

  @RepeatedTest(2)
  void client_reachesTheRunningTestsFork(Shardlab cluster) throws IOException {
    assertThat(createIndex(url, "own")).isEqualTo(200);
    assertThat(indices(cluster)).containsExactly("loaded", "own");
  }

  @RepeatedTest(2)
  void testWithoutAParameter_hasAForkToo() {
    kept.run("PUT own");
    assertThat(indices(kept)).containsExactly("loaded", "own");
  }

  @Nested
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  class Inner {
    @BeforeAll
    void loadMore() throws IOException {
      createIndex(url, "more");
    }

    @RepeatedTest(2)
    void client_reachesTheInnermostFork(Shardlab cluster) throws IOException {
      assertThat(createIndex(url, "own")).isEqualTo(200);
      assertThat(indices(cluster)).containsExactly("loaded", "more", "own");
    }
  }

  @Test
  void fixture_isRefused_whileTestsRunInParallel() throws IOException {
    try (Shardlab fixture = Shardlab.start()) {
      TestScope first = new TestScope(fixture.asFixture(), Shardlab.builder());
      TestScope second = new TestScope(fixture.asFixture(), Shardlab.builder());

      assertThat(createIndex(fixture.url(), "own")).isEqualTo(400);
      assertThatIllegalStateException()
          .isThrownBy(() -> indices(fixture))
          .withMessageContaining("in parallel");
      assertThat(createIndex(first.cluster().url(), "own")).isEqualTo(200);
      first.end();
      second.end();
      assertThat(indices(fixture)).isEmpty();
    }
  }

  @AfterAll
  static void fixtureIsUntouched() {
    assertThat(indices(kept)).containsExactly("loaded");
  }

  private static int createIndex(String address, String name) throws IOException {
    HttpURLConnection request =
        (HttpURLConnection) URI.create(address + "/" + name).toURL().openConnection();
    request.setRequestMethod("PUT");
    request.setRequestProperty("Connection", "close");
    return request.getResponseCode();
  }

  private static List<String> indices(Shardlab cluster) {
    return cluster.request("GET", "/_cat/indices?h=index&s=index").body().lines().toList();
  }
}
