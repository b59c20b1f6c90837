package dev.shardlab.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shardlab.embed.Engine;
import dev.shardlab.embed.Shardlab;
import java.util.List;
import org.apache.hc.core5.http.HttpHost;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.opensearch.client.opensearch.OpenSearchClient;
import org.opensearch.client.opensearch._types.Refresh;
import org.opensearch.client.opensearch.core.BulkRequest;
import org.opensearch.client.opensearch.core.SearchResponse;
import org.opensearch.client.transport.httpclient5.ApacheHttpClient5TransportBuilder;

class OpenSearchClientTest {
  record Order(String city, double price) {}

  @ParameterizedTest
  @EnumSource(names = {"OS2", "OS3"})
  void client_indexesSearchesAndParsesAggregations(Engine engine) throws Exception {
    List<Order> orders =
        List.of(new Order("Oslo", 10), new Order("Oslo", 30), new Order("Lima", 5));
    try (Shardlab cluster = Shardlab.builder().engine(engine).start();
        var transport =
            ApacheHttpClient5TransportBuilder.builder(HttpHost.create(cluster.url())).build()) {
      OpenSearchClient client = new OpenSearchClient(transport);
      client.indices().create(index -> index.index("orders").settings(s -> s.numberOfShards(3)));
      BulkRequest.Builder bulk = new BulkRequest.Builder().index("orders").refresh(Refresh.True);
      orders.forEach(order -> bulk.operations(o -> o.index(i -> i.document(order))));
      assertThat(client.bulk(bulk.build()).errors()).isFalse();

      SearchResponse<Order> found =
          client.search(
              search ->
                  search
                      .index("orders")
                      .aggregations(
                          "cities",
                          a ->
                              a.terms(t -> t.field("city.keyword"))
                                  .aggregations("price", p -> p.avg(v -> v.field("price")))),
              Order.class);

      assertThat(found.hits().hits()).map(hit -> hit.source()).hasSameElementsAs(orders);
      assertThat(found.aggregations().get("cities").sterms().buckets().array())
          .extracting(b -> b.key(), b -> b.aggregations().get("price").avg().value())
          .containsExactly(tuple("Oslo", 20.0), tuple("Lima", 5.0));
      assertThat(client.info().version().distribution()).isEqualTo("opensearch");
      assertThat(client.cluster().health().numberOfNodes()).isEqualTo(1);
    }
  }
}
