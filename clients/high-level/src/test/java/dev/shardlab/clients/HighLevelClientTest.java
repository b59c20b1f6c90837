package dev.shardlab.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.elasticsearch.client.RequestOptions.DEFAULT;
import static org.elasticsearch.index.query.QueryBuilders.matchQuery;
import static org.elasticsearch.search.aggregations.AggregationBuilders.avg;
import static org.elasticsearch.search.aggregations.AggregationBuilders.terms;

import dev.shardlab.embed.Engine;
import dev.shardlab.embed.Shardlab;
import java.io.IOException;
import java.util.Map;
import org.apache.http.HttpHost;
import org.apache.lucene.util.Version;
import org.elasticsearch.action.bulk.BulkRequest;
import org.elasticsearch.action.index.IndexRequest;
import org.elasticsearch.action.search.SearchRequest;
import org.elasticsearch.action.search.SearchResponse;
import org.elasticsearch.action.support.WriteRequest.RefreshPolicy;
import org.elasticsearch.client.RestClient;
import org.elasticsearch.client.RestHighLevelClient;
import org.elasticsearch.client.indices.CreateIndexRequest;
import org.elasticsearch.client.indices.GetIndexRequest;
import org.elasticsearch.search.aggregations.bucket.terms.Terms;
import org.elasticsearch.search.aggregations.metrics.Avg;
import org.elasticsearch.search.builder.SearchSourceBuilder;
import org.junit.jupiter.api.Test;

@SuppressWarnings("deprecation") // The whole client is.
class HighLevelClientTest {
  @Test
  void client_worksBesideItsOwnLucene() throws IOException {
    assertThat(Version.LATEST.major).isEqualTo(8);
    try (Shardlab cluster = Shardlab.builder().engine(Engine.ES7).start();
        var client = new RestHighLevelClient(RestClient.builder(HttpHost.create(cluster.url())))) {
      client
          .indices()
          .create(
              new CreateIndexRequest("orders")
                  .settings(
                      Map.of("number_of_shards", 3, "analysis.analyzer.default.type", "french")),
              DEFAULT);
      client.bulk(
          new BulkRequest("orders")
              .add(new IndexRequest().source("city", "Oslo", "price", 10, "note", "les chevaux"))
              .add(new IndexRequest().source("city", "Oslo", "price", 30, "note", "un cheval"))
              .add(new IndexRequest().source("city", "Lima", "price", 5, "note", "le cheval"))
              .add(new IndexRequest().source("city", "Lima", "price", 9, "note", "le chat"))
              .setRefreshPolicy(RefreshPolicy.IMMEDIATE),
          DEFAULT);

      SearchResponse found =
          client.search(
              new SearchRequest("orders")
                  .source(
                      new SearchSourceBuilder()
                          .query(matchQuery("note", "cheval"))
                          .aggregation(
                              terms("cities")
                                  .field("city.keyword")
                                  .subAggregation(avg("price").field("price")))),
              DEFAULT);

      assertThat(found.getHits().getHits()).hasSize(3);
      assertThat(found.getAggregations().<Terms>get("cities").getBuckets())
          .extracting(
              b -> b.getKeyAsString(), b -> b.getAggregations().<Avg>get("price").getValue())
          .containsExactly(tuple("Oslo", 20.0), tuple("Lima", 5.0));
      assertThat(client.indices().exists(new GetIndexRequest("orders"), DEFAULT)).isTrue();
      assertThat(client.info(DEFAULT).getVersion().getNumber()).startsWith("7.17");
    }
  }
}
