package dev.shardlab.embed;

import static dev.shardlab.embed.SearchAssert.assertThatSearch;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ShardlabExtension.class)
class TopCitiesTest {
  static final String TOP =
      """
      {"size": 0, "aggs": {"top": {"terms": {"field": "city.keyword"}}}}""";

  @BeforeAll
  static void load(Shardlab fixture) {
    fixture.run(
        """
        POST orders/_doc
        {"city": "Oslo"}
        """);
  }

  @Test
  void topCities_areRightInProduction(Shardlab cluster) {
    Response found = cluster.request("GET", "/orders/_search", TOP); // Or any client at url().
    assertEquals("Oslo", found.text("/aggregations/top/buckets/0/key"));
    assertThatSearch(cluster, "orders", TOP).onShards(20).isWithin(0.01, 0.99);
  }
}
