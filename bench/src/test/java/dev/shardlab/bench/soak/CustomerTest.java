package dev.shardlab.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.rest.HttpEndpoint;
import dev.shardlab.rest.RestApi;
import java.net.URI;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CustomerTest {
  @Test
  void customer_findsNoFault_untilADocumentIsLost() {
    try (Cluster cluster = Cluster.start(ClusterOptions.defaults());
        HttpEndpoint endpoint = HttpEndpoint.start(new RestApi(cluster), 0)) {
      Logbook log = new Logbook(URI.create(endpoint.url()));
      log.whole("PUT " + Customer.INDEX + " " + Customer.DEFINITION);
      Customer customer = new Customer(0, log, new SplittableRandom(1));
      IntStream.range(0, 40).forEach(step -> customer.act());
      assertThat(log.faults()).isEmpty();

      log.whole("POST " + Customer.INDEX + "/_delete_by_query?max_docs=20&conflicts=proceed&q=*");
      IntStream.range(0, 20).forEach(step -> customer.act());

      assertThat(log.faults()).isNotEmpty().allMatch(fault -> fault.startsWith("a wrong"));
    }
  }
}
