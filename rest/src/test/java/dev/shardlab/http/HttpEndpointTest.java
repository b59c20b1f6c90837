package dev.shardlab.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.engine.Engine;
import dev.shardlab.rest.RestFixture;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("limits")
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
            Compression.GZIP.pack("{\"n\": 1}".getBytes(UTF_8)),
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
  void deflate_worksBothWays_andTheOpaqueIdComesBack() throws Exception {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (DeflaterOutputStream out = new DeflaterOutputStream(packed)) {
      out.write("{}".getBytes(UTF_8));
    }
    HttpResponse<byte[]> response =
        post(
            "/books/_doc/1",
            packed.toByteArray(),
            "Content-Type",
            "application/json",
            "Content-Encoding",
            "deflate",
            "Accept-Encoding",
            "gzip;q=0, deflate",
            "X-Opaque-Id",
            "checkout");

    assertThat(response.headers().firstValue("X-Opaque-Id")).contains("checkout");
    assertThat(response.headers().firstValue("Content-Encoding")).contains("deflate");
    assertThat(new InflaterInputStream(new ByteArrayInputStream(response.body())).readAllBytes())
        .asString(UTF_8)
        .contains("created");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "application/json | [{\"count\":\"0\"}]",
        "application/json;q=1,text/plain | 0",
        "*/* | 0"
      })
  void cat_isJson_ifNothingElseIsAccepted(String accept, String body) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(endpoint.url() + "/_cat/count?h=count"))
            .header("Accept", accept)
            .build();
    assertThat(CLIENT.send(request, HttpResponse.BodyHandlers.ofString()).body().strip())
        .isEqualTo(body);
  }

  @Test
  void aNewerClient_isToldWhichEngineToChoose() throws Exception {
    HttpResponse<byte[]> response =
        post("/_count", new byte[0], "Accept", VENDOR_TYPE.replace('8', '9'));
    assertThat(response.statusCode()).isEqualTo(400);
    assertThat(response.body())
        .asString(UTF_8)
        .contains("media_type_header_exception", "choose the engine es9");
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
    byte[] packed = Compression.GZIP.pack(new byte[RequestBody.MAX_BYTES + 1]);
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
    String headers = "Host: localhost\r\nContent-Length: " + (RequestBody.MAX_BYTES + 1);
    assertThat(statusOf("POST /_bulk", headers)).isEqualTo(413);
  }

  @Test
  void unescapedCharacters_areTakenAsTheEnginesTakeThem() throws Exception {
    assertThat(statusOf("PUT /books", "Host: localhost")).isEqualTo(200);
    assertThat(statusOf("GET /books/_count?q=n:>5||{1+TO+2}", "Host: localhost")).isEqualTo(200);
    assertThat(statusOf("GET //books/_count", "Host: localhost")).isEqualTo(200);
  }

  @Test
  void chunkedBody_isReadOnceTheClientIsToldToContinue() throws Exception {
    byte[] document = ("{\"note\": \"" + "long ".repeat(50_000) + "\"}").getBytes(UTF_8);
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(endpoint.url() + "/books/_doc/1"))
            .header("Content-Type", "application/json")
            .expectContinue(true)
            .PUT(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(document)))
            .build();

    assertThat(CLIENT.send(request, HttpResponse.BodyHandlers.discarding()).statusCode())
        .isEqualTo(201);
    assertThat(api.handle("GET", "/books/_source/1", "").body()).isEqualTo(document);
  }

  @Test
  void requestsSentTogether_areAnsweredInOrder() throws Exception {
    try (Socket socket = connect()) {
      send(
          socket,
          "PUT /books HTTP/1.1\r\n\r\nHEAD /none HTTP/1.1\r\n\r\nGET /books HTTP/1.0\r\n\r\n");

      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .containsSubsequence(" 200 ", "acknowledged", " 404 ", " 200 ", "close", "mappings")
          .doesNotContain("index_not_found");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nonsense\r\n\r\n",
        "GET / HTTP/2.0\r\n\r\n",
        "GET / HTTP/1.1\r\nno colon\r\n\r\n",
        "POST /_search HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
        "POST /_search HTTP/1.1\r\nContent-Length: 9\r\n\r\n{}",
        "POST /_search HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n"
      })
  void brokenHttp_isABadRequest(String text) throws Exception {
    try (Socket socket = connect()) {
      send(socket, text);
      socket.shutdownOutput();

      assertThat(statusFrom(socket)).isEqualTo(400);
    }
  }

  @Test
  void headPastItsLimits_isRefused() throws Exception {
    assertThat(statusOf("GET /" + "a".repeat(HttpConnection.MAX_LINE_BYTES), "Host: localhost"))
        .isEqualTo(400);
    assertThat(statusOf("GET /", "A: b\r\n".repeat(HttpConnection.MAX_HEADERS) + "C: d"))
        .isEqualTo(400);
  }

  @Test
  void stalledClients_holdNobodyUp_andLeaveNoRoomToKeepMoreAlive() throws Exception {
    List<Socket> stalled = new ArrayList<>();
    try {
      while (stalled.size() < HttpEndpoint.KEPT_ALIVE) {
        stalled.add(connect());
        send(
            stalled.get(stalled.size() - 1),
            "POST /_search HTTP/1.1\r\nContent-Length: 2\r\n\r\n{");
      }
      HttpResponse<byte[]> response = post("/_search", new byte[0], "Accept", "*/*");

      assertThat(response.statusCode()).isEqualTo(200);
      assertThat(response.headers().firstValue("Connection")).contains("close");
    } finally {
      IOUtils.close(stalled);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Basic ZWxhc3RpYzpvcGVuOnNlc2FtZQ==, 200",
    "basic Om9wZW46c2VzYW1l, 200",
    "Basic ZWxhc3RpYzpvcGVu, 401",
    "Basic ?, 401",
    "Bearer ZWxhc3RpYzpvcGVuOnNlc2FtZQ==, 401"
  })
  void password_decidesInPlaceOfTheHost(String authorization, int status) throws Exception {
    endpoint.close();
    endpoint =
        HttpEndpoint.start(
            api, 0, new AccessControl(InetAddress.getLoopbackAddress(), "open:sesame"));
    String headers = "Host: lab.example\r\nAuthorization: " + authorization;

    assertThat(statusOf("GET /", headers)).isEqualTo(status);
    assertThat(statusOf("GET /", headers + "\r\nOrigin: null")).isEqualTo(403);
    assertThat(statusOf("GET /", "Host: localhost")).isEqualTo(401);
  }

  @Test
  @Timeout(60)
  void clientThatHangsUp_freesTheSearchers() throws Exception {
    load("books", 2 * Runtime.getRuntime().availableProcessors(), 2000);
    String slow =
        "{'sum': {'script': 'double t = doc.n.value; for (int i = 0; i < 90000; i++) { t += Math.sin(t + i) } t'}}";
    String search =
        IntStream.range(0, 200)
            .mapToObj(name -> "'" + name + "': " + slow)
            .collect(joining(", ", "{'aggs': {", "}}"))
            .replace('\'', '"');
    try (Socket socket = connect()) {
      send(
          socket,
          "POST /books/_search HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
              .formatted(search.length(), search));
      Thread.sleep(300); // Lets the search, which would take many minutes, get ahead of the count.
    }

    assertThat(count("books")).isEqualTo(2000);
  }

  @Test
  void addressBeyondLoopback_needsAPassword() throws Exception {
    InetAddress every = InetAddress.getByAddress(new byte[4]);

    assertThatThrownBy(() -> new AccessControl(every, null))
        .hasMessageContaining("needs a password");
    assertThatThrownBy(() -> new AccessControl(every, " "))
        .hasMessageContaining("password is empty");
  }

  @Test
  void takenPort_isNamed() {
    assertThatThrownBy(() -> HttpEndpoint.start(api, endpoint.port()))
        .hasMessageContaining("cannot listen on port " + endpoint.port());
  }

  /** The JDK's client does not let these headers be set. */
  private int statusOf(String request, String headers) throws Exception {
    try (Socket socket = connect()) {
      send(socket, request + " HTTP/1.1\r\n" + headers + "\r\n\r\n");
      return statusFrom(socket);
    }
  }

  private Socket connect() throws IOException {
    return new Socket(InetAddress.getLoopbackAddress(), endpoint.port());
  }

  private static void send(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  private static int statusFrom(Socket socket) throws IOException {
    return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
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
