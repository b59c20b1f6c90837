package dev.shardlab.input.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Finds the engine that is most like a real cluster. */
record EngineRecognition(Connection connection, Consumer<String> notes) {
  private static final int OLDEST_ELASTICSEARCH = 7;

  /** OpenSearch sets it in its version ids, to keep them apart from Elasticsearch's. */
  private static final int OPENSEARCH_BIT = 1 << 27;

  private static final int IDS_PER_MAJOR = 1_000_000;

  /**
   * Not every user may ask a cluster for its version, but each index's settings say which one made
   * it.
   */
  Engine recognise(Connection.Reply root, Supplier<JsonNode> indexSettings) {
    JsonNode version = root.body().path("version");
    String number = version.path("number").asText();
    boolean saysOpenSearch = version.path("distribution").asText().equals("opensearch");
    // In compatibility mode OpenSearch gives the version 7.10.2, and only its tagline tells.
    boolean isCompatibilityMode =
        root.body().path("tagline").asText().contains("OpenSearch") && number.startsWith("7.");
    if (root.isOk() && number.matches("\\d{1,3}\\.[\\w.-]{1,30}") && !isCompatibilityMode) {
      return nearest(saysOpenSearch, major(number));
    }
    int id =
        indexSettings
            .get()
            .valueStream()
            .mapToInt(index -> index.at("/settings/index/version/created").asInt())
            .max()
            .orElse(0);
    if (id > 0 && (!isCompatibilityMode || (id & OPENSEARCH_BIT) != 0)) {
      return nearest((id & OPENSEARCH_BIT) != 0, (id & ~OPENSEARCH_BIT) / IDS_PER_MAJOR);
    }
    Engine guess = isCompatibilityMode || !root.isElasticProduct() ? Engine.OS2 : Engine.ES8;
    notes.accept(
        "The cluster does not show its version, and is taken for "
            + guess
            + ". That matters only to trials and pipelines.");
    return guess;
  }

  private Engine nearest(boolean isOpenSearch, int major) {
    String product = (isOpenSearch ? Engine.OS2 : Engine.ES7).product();
    if (!isOpenSearch && major < OLDEST_ELASTICSEARCH) {
      throw connection.error(product + " " + major + " is too old to be measured");
    }
    return Arrays.stream(Engine.values())
        .filter(each -> each.product().equals(product))
        .min(Comparator.comparingInt(each -> Math.abs(each.major() - major)))
        .orElseThrow();
  }

  private static int major(String version) {
    return Integer.parseInt(version.substring(0, version.indexOf('.')));
  }
}
