package dev.shardlab.input.remote;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.json.Json;
import dev.shardlab.text.Words;
import dev.shardlab.time.Durations;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** JSON over HTTP to one cluster. It follows no redirect, so the credentials go nowhere else. */
final class Connection {
  private static final String AUTHORITY = "SHARDLAB_CA_CERT";
  private static final int CONNECT_MILLIS = 10_000;

  private static final int MOST_BYTES = 256 << 20;
  private static final int LONGEST_REASON = 300;

  /**
   * @param body a missing node unless it was JSON
   * @param bytes as they crossed the network
   * @param retryAfter what the header of that name says, or empty
   */
  record Reply(int status, JsonNode body, long bytes, String retryAfter, boolean isElasticProduct) {
    boolean isOk() {
      return status == HttpURLConnection.HTTP_OK && body.isObject();
    }
  }

  private final ClusterUrl url;
  private final RemoteOptions options;
  private final Credentials credentials;
  private final @Nullable SSLSocketFactory sockets;

  Connection(ClusterUrl url, RemoteOptions options) {
    Map<String, String> environment = options.environment();
    this.url = url;
    this.options = options;
    this.credentials = Credentials.of(url, environment);
    String authority = environment.getOrDefault(AUTHORITY, "");
    this.sockets = authority.isEmpty() ? null : trusting(authority);
  }

  /** The body of a reply, which must be a success. */
  JsonNode require(Reply reply, String what) {
    if (reply.isOk()) {
      return reply.body();
    }
    if (reply.status() == HttpURLConnection.HTTP_UNAUTHORIZED) {
      throw error(
          credentials.areGiven()
              ? "the cluster does not accept these credentials"
              : "the cluster wants credentials. Set %s, or %s and %s"
                  .formatted(Credentials.API_KEY, Credentials.USER, Credentials.PASSWORD));
    }
    throw error("cannot read " + what + " " + describe(reply));
  }

  /** Such as "(HTTP 403): no permissions for ...". */
  String describe(Reply reply) {
    JsonNode error = reply.body().path("error");
    String reason =
        Stream.of(
                error.at("/root_cause/0/reason"),
                error.at("/caused_by/reason"),
                error.path("reason"),
                error,
                reply.body().path("message"),
                reply.body().path("Message"))
            .filter(JsonNode::isTextual)
            .map(JsonNode::asText)
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse("");
    return "(HTTP %d): %s"
        .formatted(
            reply.status(), reason.isEmpty() ? "the answer is not an engine's" : quote(reason));
  }

  Reply send(String method, String path, @Nullable JsonNode body) {
    options.log().accept(method + " " + path + (body == null ? "" : " " + body));
    byte[] bytes = body == null ? new byte[0] : Json.bytes(body);
    try {
      HttpURLConnection request = open(method, path, bytes);
      if (method.equals("POST") || body != null) {
        request.setDoOutput(true);
        request.setRequestProperty("Content-Type", "application/json");
        try (OutputStream out = request.getOutputStream()) {
          out.write(bytes);
        }
      }
      Reply reply = read(request);
      options
          .log()
          .accept(
              "  "
                  + reply.status()
                  + ", "
                  + Words.count(reply.bytes(), "byte")
                  + (reply.body().has("took")
                      ? ", " + reply.body().path("took").asLong() + " ms"
                      : ""));
      return reply;
    } catch (SocketTimeoutException e) {
      throw error(
          "no answer from the cluster in time (--timeout is "
              + Durations.print(options.timeout())
              + ")");
    } catch (UnknownHostException e) {
      throw error("there is no such host");
    } catch (SSLHandshakeException e) {
      throw error(
          "TLS failed. If the cluster has its own authority, set "
              + AUTHORITY
              + " to its certificate's file. "
              + e.getMessage());
    } catch (IOException | IllegalArgumentException e) {
      throw error("no answer from the cluster: " + quote(String.valueOf(e.getMessage())));
    }
  }

  InputException error(String cause) {
    return Place.of(url.toString()).error(cause);
  }

  /** A server's words, fit to be printed. */
  String quote(String said) {
    String safe = credentials.hideIn(said);
    return safe.length() > LONGEST_REASON ? safe.substring(0, LONGEST_REASON) + "..." : safe;
  }

  private HttpURLConnection open(String method, String path, byte[] body) throws IOException {
    URI uri = URI.create(url.cluster() + path);
    HttpURLConnection request = Proxies.open(uri, options.environment());
    if (sockets != null && request instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(sockets);
    }
    request.setInstanceFollowRedirects(false);
    request.setConnectTimeout(CONNECT_MILLIS);
    // A search that the cluster stops at its time-out still has to be reduced and sent.
    request.setReadTimeout((int) (options.timeout().toMillis() * 3 / 2));
    request.setRequestMethod(method);
    request.setRequestProperty("Accept", "application/json");
    request.setRequestProperty("Accept-Encoding", "gzip");
    request.setRequestProperty("X-Opaque-Id", "shardlab");
    credentials.sign(request, uri, body);
    return request;
  }

  private Reply read(HttpURLConnection request) throws IOException {
    int status = request.getResponseCode();
    if (status / 100 == 3) {
      String target = String.valueOf(request.getHeaderField("Location")).replaceFirst("[?#].*", "");
      throw error(
          "the server redirects to "
              + quote(ClusterUrl.withoutLogin(target))
              + ", which is not followed. Give the cluster's own address");
    }
    String retryAfter = requireNonNullElse(request.getHeaderField("Retry-After"), "");
    byte[] sent;
    try (InputStream in = status < 400 ? request.getInputStream() : request.getErrorStream()) {
      sent = in == null ? new byte[0] : readAll(in);
    }
    byte[] plain =
        "gzip".equalsIgnoreCase(request.getContentEncoding())
            ? readAll(new GZIPInputStream(new ByteArrayInputStream(sent)))
            : sent;
    JsonNode body;
    try {
      body = plain.length == 0 ? MissingNode.getInstance() : Json.parse(plain);
    } catch (EngineException notJson) {
      body = MissingNode.getInstance();
    }
    return new Reply(
        status, body, sent.length, retryAfter, request.getHeaderField("X-Elastic-Product") != null);
  }

  private byte[] readAll(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MOST_BYTES + 1);
    if (bytes.length > MOST_BYTES) {
      throw error("an answer is larger than " + (MOST_BYTES >> 20) + " MB");
    }
    return bytes;
  }

  private static SSLSocketFactory trusting(String file) {
    try (InputStream in = Files.newInputStream(Path.of(file))) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("authority" + store.size(), certificate);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (IOException e) {
      throw Place.of(file).error(e);
    } catch (GeneralSecurityException e) {
      throw Place.of(file).error(AUTHORITY + " must name a certificate in PEM or DER form");
    }
  }
}
