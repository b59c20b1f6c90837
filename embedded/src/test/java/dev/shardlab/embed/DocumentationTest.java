package dev.shardlab.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentationTest {
  private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/start-tests.md", "docs/embedding.md"})
  void everyJavaExample_isPartOfATest(String page) throws IOException {
    StringBuilder tests = new StringBuilder();
    for (String directory : List.of("src/test", "../clients")) {
      try (Stream<Path> files = Files.walk(Path.of(directory))) {
        for (Path file : files.filter(each -> each.toString().endsWith("Test.java")).toList()) {
          tests.append(withoutSpace(Files.readString(file)));
        }
      }
    }

    assertThat(
            JAVA_BLOCK
                .matcher(Files.readString(Path.of("..", page)))
                .results()
                .map(block -> block.group(1)))
        .isNotEmpty()
        .allMatch(example -> tests.indexOf(withoutSpace(example)) >= 0);
  }

  @Test
  void stoppedNode_losesNothingThatHasAReplica() {
    try (Shardlab cluster = Shardlab.builder().nodes(2).simulated().start()) {
      cluster.request("PUT", "/orders/_doc/1?refresh", "{\"city\": \"Oslo\"}");
      cluster.faults().stop(0);
      cluster.advance(Duration.ofMinutes(1));

      assertEquals("yellow", cluster.request("GET", "/_cluster/health").text("/status"));
      assertEquals(1, cluster.request("GET", "/orders/_count").number("/count"));
    }
  }

  private static String withoutSpace(String code) {
    return code.replaceAll("\\s", "");
  }
}
