package dev.shardlab.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.http.HttpEndpoint;
import dev.shardlab.rest.RestApi;
import java.net.URI;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ValidClientTest {
  @Test
  void client_findsNoFault_untilADocumentIsLost() {
    try (Cluster cluster = Cluster.start(ClusterOptions.defaults());
        HttpEndpoint endpoint = HttpEndpoint.start(new RestApi(cluster), 0)) {
      SoakLog log = new SoakLog(URI.create(endpoint.url()));
      log.sendValid("PUT " + ValidClient.INDEX + " " + ValidClient.DEFINITION);
      ValidClient valid = new ValidClient(0, log, new SplittableRandom(1));
      IntStream.range(0, 40).forEach(step -> valid.sendNext());
      assertThat(log.faults()).isEmpty();

      log.sendValid(
          "POST " + ValidClient.INDEX + "/_delete_by_query?max_docs=20&conflicts=proceed&q=*");
      IntStream.range(0, 20).forEach(step -> valid.sendNext());

      assertThat(log.faults()).isNotEmpty().allMatch(fault -> fault.startsWith("a wrong"));
    }
  }
}
