package dev.shardlab.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.elasticsearch._types.ElasticsearchException;
import co.elastic.clients.elasticsearch._types.HealthStatus;
import co.elastic.clients.elasticsearch._types.Refresh;
import co.elastic.clients.elasticsearch._types.aggregations.CalendarInterval;
import co.elastic.clients.elasticsearch.core.BulkRequest;
import co.elastic.clients.elasticsearch.core.SearchResponse;
import co.elastic.clients.transport.Version;
import dev.shardlab.embed.Engine;
import dev.shardlab.embed.Shardlab;
import dev.shardlab.embed.ShardlabExtension;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ElasticsearchClientTest {
  @RegisterExtension
  static final ShardlabExtension SHARDLAB =
      new ShardlabExtension(
          Shardlab.builder().engine(Engine.valueOf("ES" + Version.VERSION.major())));

  record Order(String city, double price, String day) {}

  private static final List<Order> ORDERS =
      List.of(
          new Order("Oslo", 10, "2024-01-05"),
          new Order("Oslo", 30, "2024-02-05"),
          new Order("Lima", 5, "2024-02-06"));

  private ElasticsearchClient client;

  @BeforeAll
  static void index(Shardlab fixture) throws IOException {
    try (ElasticsearchClient client = Clients.connect(fixture.url())) {
      client
          .indices()
          .create(
              index ->
                  index
                      .index("orders")
                      .settings(s -> s.numberOfShards("3").numberOfReplicas("0"))
                      .mappings(m -> m.properties("city", p -> p.keyword(k -> k))));
      BulkRequest.Builder bulk = new BulkRequest.Builder().index("orders").refresh(Refresh.True);
      ORDERS.forEach(
          order -> bulk.operations(o -> o.index(i -> i.id(order.day()).document(order))));
      assertThat(client.bulk(bulk.build()).errors()).isFalse();
    }
  }

  @BeforeEach
  void connect(Shardlab cluster) {
    client = Clients.connect(cluster.url());
  }

  @AfterEach
  void disconnect() throws IOException {
    client.close();
  }

  @Test
  void search_givesTypedHitsAndAggregations() throws IOException {
    SearchResponse<Order> found =
        client.search(
            search ->
                search
                    .index("orders")
                    .sort(s -> s.field(f -> f.field("day")))
                    .aggregations(
                        "cities",
                        a ->
                            a.terms(t -> t.field("city"))
                                .aggregations("price", p -> p.avg(v -> v.field("price"))))
                    .aggregations(
                        "months",
                        a ->
                            a.dateHistogram(
                                h -> h.field("day").calendarInterval(CalendarInterval.Month)))
                    .aggregations("prices", a -> a.percentiles(p -> p.field("price"))),
            Order.class);

    assertThat(found.hits().hits()).map(hit -> hit.source()).isEqualTo(ORDERS);
    assertThat(found.aggregations().get("cities").sterms().buckets().array())
        .extracting(b -> b.key().stringValue(), b -> b.aggregations().get("price").avg().value())
        .containsExactly(tuple("Oslo", 20.0), tuple("Lima", 5.0));
    assertThat(found.aggregations().get("months").dateHistogram().buckets().array())
        .map(bucket -> bucket.docCount())
        .containsExactly(1L, 2L);
    assertThat(found.aggregations().get("prices").tdigestPercentiles().values().keyed()).hasSize(7);
  }

  @Test
  void documents_areUpdatedAndDeleted() throws IOException {
    client.update(u -> u.index("orders").id("2024-02-06").doc(Map.of("price", 6)), Order.class);
    client.deleteByQuery(
        d ->
            d.index("orders").refresh(true).query(q -> q.term(t -> t.field("city").value("Oslo"))));

    assertThat(client.get(g -> g.index("orders").id("2024-02-06"), Order.class).source().price())
        .isEqualTo(6);
    assertThat(client.count(c -> c.index("orders")).count()).isEqualTo(1);
  }

  @Test
  void administration_isParsed() throws IOException {
    assertThat(client.ping().value()).isTrue();
    assertThat(client.info().version().number()).startsWith(Version.VERSION.major() + ".");
    assertThat(client.cluster().health().status()).isEqualTo(HealthStatus.Green);
    assertThat(client.indices().get(g -> g.index("orders")).get("orders").mappings().properties())
        .containsKey("day");
    assertThat(client.indices().stats().all().primaries().docs().count()).isEqualTo(3);
    assertThat(client.nodes().info().nodes()).hasSize(1);
    assertThatThrownBy(() -> client.count(c -> c.index("absent")))
        .isInstanceOfSatisfying(
            ElasticsearchException.class,
            e -> assertThat(e.error().type()).isEqualTo("index_not_found_exception"));
  }
}
