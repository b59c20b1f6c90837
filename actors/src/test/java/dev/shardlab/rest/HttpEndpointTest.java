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

  @Test
  void formBody_isRefused() throws Exception {
    assertThat(
            post(
                    "/_search",
                    "{}".getBytes(UTF_8),
                    "Content-Type",
                    "application/x-www-form-urlencoded")
                .statusCode())
        .isEqualTo(406);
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
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), endpoint.port())) {
      String head =
          "POST /_bulk HTTP/1.1\r\nHost: localhost\r\nContent-Length: "
              + (HttpEndpoint.MAX_BODY_BYTES + 1)
              + "\r\n\r\n";
      socket.getOutputStream().write(head.getBytes(UTF_8));
      assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 413");
    }
  }

  @Test
  void takenPort_isNamed() {
    assertThatThrownBy(() -> HttpEndpoint.start(api, endpoint.port()))
        .hasMessageContaining("cannot listen on port " + endpoint.port());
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
