package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.engine.Engine;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpEndpointTest extends RestFixture {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String VENDOR_TYPE = "application/vnd.elasticsearch+json; compatible-with=8";

  private HttpEndpoint endpoint;

  @BeforeEach
  void listen() {
    switchTo(Engine.ES8);
    endpoint = HttpEndpoint.start(api, 0);
  }

  @AfterEach
  void stopListening() {
    endpoint.close();
  }

  @Test
  void gzipAndVendorTypes_workBothWays() throws Exception {
    HttpResponse<byte[]> response =
        post(
            "/books/_doc/1",
            HttpEndpoint.gzip("{\"n\": 1}".getBytes(UTF_8)),
            "Content-Type",
            VENDOR_TYPE,
            "Accept",
            VENDOR_TYPE,
            "Content-Encoding",
            "gzip",
            "Accept-Encoding",
            "gzip");

    assertThat(response.statusCode()).isEqualTo(201);
    assertThat(response.headers().firstValue("X-Elastic-Product")).contains("Elasticsearch");
    assertThat(response.headers().firstValue("Content-Type"))
        .contains(VENDOR_TYPE.replace(" ", ""));
    assertThat(new GZIPInputStream(new ByteArrayInputStream(response.body())).readAllBytes())
        .asString(UTF_8)
        .contains("created");
    assertAnswer("GET /books/_source/1", "{'n': 1}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "application/x-www-form-urlencoded",
        "multipart/form-data; boundary=x",
        "text/plain",
        "text/plain; application/json"
      })
  void formBody_isRefused(String type) throws Exception {
    assertThat(post("/_search", "{}".getBytes(UTF_8), "Content-Type", type).statusCode())
        .isEqualTo(406);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Host: pages.example:9200",
        "Host: localhost.pages.example",
        "Host: 127.0.0.1.pages.example",
        "Host: localhost\r\nOrigin: null",
        "Host: localhost\r\nOrigin: http://localhost:3000",
        "Host: localhost\r\nSec-Fetch-Site: cross-site"
      })
  void webPage_neitherReadsNorWrites(String headers) throws Exception {
    assertThat(statusOf("GET /", headers)).isEqualTo(403);
    assertThat(statusOf("PUT /books", headers)).isEqualTo(403);
    assertRefused("GET /books", 404, "index_not_found");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Host: LOCALHOST:9200",
        "Host: [::1]:80",
        "Host: 127.0.0.1\r\nSec-Fetch-Site: none"
      })
  void localClient_isServed(String headers) throws Exception {
    assertThat(statusOf("GET /", headers)).isEqualTo(200);
  }

  @Test
  void bodyThatUnpacksPastTheLimit_isRefused() throws Exception {
    byte[] packed = HttpEndpoint.gzip(new byte[HttpEndpoint.MAX_BODY_BYTES + 1]);
    assertThat(
            post("/_bulk", packed, "Content-Type", "application/json", "Content-Encoding", "gzip")
                .statusCode())
        .isEqualTo(413);
  }

  @Test
  void brokenGzip_isABadRequest() throws Exception {
    assertThat(
            post(
                    "/_search",
                    "{}".getBytes(UTF_8),
                    "Content-Type",
                    "application/json",
                    "Content-Encoding",
                    "gzip")
                .statusCode())
        .isEqualTo(400);
  }

  @Test
  void oversizedBody_isRefusedBeforeItIsRead() throws Exception {
    String headers = "Host: localhost\r\nContent-Length: " + (HttpEndpoint.MAX_BODY_BYTES + 1);
    assertThat(statusOf("POST /_bulk", headers)).isEqualTo(413);
  }

  @Test
  void takenPort_isNamed() {
    assertThatThrownBy(() -> HttpEndpoint.start(api, endpoint.port()))
        .hasMessageContaining("cannot listen on port " + endpoint.port());
  }

  /** The JDK's client does not let these headers be set. */
  private int statusOf(String request, String headers) throws Exception {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), endpoint.port())) {
      socket
          .getOutputStream()
          .write((request + " HTTP/1.1\r\n" + headers + "\r\n\r\n").getBytes(UTF_8));
      return Integer.parseInt(
          new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
    }
  }

  private HttpResponse<byte[]> post(String path, byte[] body, String... headers) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(endpoint.url() + path))
            .headers(headers)
            .POST(HttpRequest.BodyPublishers.ofByteArray(body))
            .build();
    return CLIENT.send(request, HttpResponse.BodyHandlers.ofByteArray());
  }
}
