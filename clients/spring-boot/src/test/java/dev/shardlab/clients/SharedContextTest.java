package dev.shardlab.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.clients.OrderRepositoryTest.Order;
import dev.shardlab.clients.OrderRepositoryTest.Orders;
import dev.shardlab.embed.Shardlab;
import org.junit.jupiter.api.RepeatedTest;
import org.springframework.beans.factory.annotation.Autowired;

/** A second class on the same Spring context. */
class SharedContextTest extends SearchTest {
  @Autowired Orders orders;

  @RepeatedTest(2)
  void eachTest_hasTheIndexThatSpringCreated_andNoDocuments(Shardlab cluster) {
    assertThat(
            cluster
                .request("GET", "/orders/_mapping")
                .text("/orders/mappings/properties/city/type"))
        .isEqualTo("keyword");
    assertThat(orders.count()).isZero();

    orders.save(new Order("9", "Oslo", "Scarf", 3));

    assertThat(cluster.request("GET", "/orders/_count").number("/count")).isOne();
  }
}
