package dev.shardlab.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpringReactiveDelayTest {
  @ParameterizedTest
  @CsvSource({
    "/_bulk?refresh=true, X-SpringDataOpenSearch-Client, reactive, true",
    "/books/_bulk, X-SpringDataElasticsearch-Client, reactive, true",
    "/_bulk, X-SpringDataElasticsearch-Client, imperative, false",
    "/books/_search, X-SpringDataOpenSearch-Client, reactive, false",
    "/_bulk, User-Agent, reactive, false"
  })
  void onlyBulkRequestsOfTheReactiveClient_areDelayed(
      String path, String header, String value, boolean delayed) {
    HttpRequest request = new BasicHttpRequest("POST", path);
    request.addHeader(header, value);
    assertThat(SpringReactiveDelay.of(request).isZero()).isEqualTo(!delayed);
  }
}
