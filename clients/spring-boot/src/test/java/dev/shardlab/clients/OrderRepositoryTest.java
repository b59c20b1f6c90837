package dev.shardlab.clients;

import static org.assertj.core.api.Assertions.assertThat;

import co.elastic.clients.elasticsearch._types.aggregations.Aggregation;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.data.annotation.Id;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.data.elasticsearch.annotations.Document;
import org.springframework.data.elasticsearch.annotations.Field;
import org.springframework.data.elasticsearch.annotations.FieldType;
import org.springframework.data.elasticsearch.client.elc.ElasticsearchAggregations;
import org.springframework.data.elasticsearch.client.elc.NativeQuery;
import org.springframework.data.elasticsearch.core.ElasticsearchOperations;
import org.springframework.data.elasticsearch.repository.ElasticsearchRepository;

class OrderRepositoryTest extends SearchTest {

  @Document(indexName = "orders")
  record Order(
      @Id String id,
      @Field(type = FieldType.Keyword) String city,
      @Field(type = FieldType.Text) String note,
      @Field(type = FieldType.Double) double price) {}

  interface Orders extends ElasticsearchRepository<Order, String> {
    List<Order> findByCityAndPriceGreaterThan(String city, double price);

    List<Order> findByNoteContaining(String part);

    long deleteByCity(String city);
  }

  private static final Order BOOTS = new Order("1", "Oslo", "Winter boots", 10);
  private static final Order COAT = new Order("2", "Oslo", "Winter coat", 30);
  private static final Order HAT = new Order("3", "Lima", "Sun hat", 5);

  @Autowired Orders orders;
  @Autowired ElasticsearchOperations operations;

  @BeforeEach
  void save() {

    orders.saveAll(List.of(BOOTS, COAT, HAT));
  }

  @Test
  void derivedQueries_findPageAndDelete() {
    assertThat(orders.findById("3")).contains(HAT);
    assertThat(orders.findAllById(List.of("1", "2"))).containsExactly(BOOTS, COAT);
    assertThat(orders.findByCityAndPriceGreaterThan("Oslo", 20)).containsExactly(COAT);
    assertThat(orders.findByNoteContaining("oot")).containsExactly(BOOTS);
    assertThat(orders.findAll(PageRequest.of(0, 2, Sort.by("price")))).containsExactly(HAT, BOOTS);
    assertThat(orders.deleteByCity("Oslo")).isEqualTo(2);
    assertThat(orders.findAll()).containsExactly(HAT);
  }

  @Test
  void nativeQuery_givesAggregations() {
    NativeQuery query =
        NativeQuery.builder()
            .withAggregation("cities", Aggregation.of(a -> a.terms(t -> t.field("city"))))
            .build();

    var found = (ElasticsearchAggregations) operations.search(query, Order.class).getAggregations();

    assertThat(found.get("cities").aggregation().getAggregate().sterms().buckets().array())
        .map(bucket -> bucket.key().stringValue() + "=" + bucket.docCount())
        .containsExactly("Oslo=2", "Lima=1");
  }
}
