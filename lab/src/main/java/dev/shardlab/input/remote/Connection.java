package dev.shardlab.input.remote;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Map;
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
  private static final int READ_MILLIS = 120_000;
  private static final int MOST_BYTES = 256 << 20;
  private static final int LONGEST_REASON = 300;

  /** {@code body} is a missing node unless it was JSON. */
  record Reply(int status, JsonNode body) {
    boolean isOk() {
      return status == HttpURLConnection.HTTP_OK && body.isObject();
    }
  }

  private final IndexUrl url;
  private final Credentials credentials;
  private final @Nullable SSLSocketFactory sockets;

  Connection(IndexUrl url, Map<String, String> environment) {
    this.url = url;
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
    String reason = reply.body().path("error").findPath("reason").asText();
    throw error(
        "cannot read %s (HTTP %d): %s"
            .formatted(
                what,
                reply.status(),
                reason.isEmpty() ? "the answer is not an engine's" : quote(reason)));
  }

  Reply send(String method, String path, @Nullable JsonNode body) {
    try {
      HttpURLConnection request = open(method, path);
      if (body != null) {
        request.setDoOutput(true);
        request.setRequestProperty("Content-Type", "application/json");
        try (OutputStream out = request.getOutputStream()) {
          out.write(Json.bytes(body));
        }
      }
      return read(request);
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

  private HttpURLConnection open(String method, String path) throws IOException {
    HttpURLConnection request =
        (HttpURLConnection) URI.create(url.cluster() + path).toURL().openConnection();
    if (sockets != null && request instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(sockets);
    }
    request.setInstanceFollowRedirects(false);
    request.setConnectTimeout(CONNECT_MILLIS);
    request.setReadTimeout(READ_MILLIS);
    request.setRequestMethod(method);
    request.setRequestProperty("Accept", "application/json");
    credentials.sign(request);
    return request;
  }

  private Reply read(HttpURLConnection request) throws IOException {
    int status = request.getResponseCode();
    if (status / 100 == 3) {
      String target = String.valueOf(request.getHeaderField("Location")).replaceFirst("[?#].*", "");
      throw error(
          "the server redirects to "
              + quote(IndexUrl.withoutLogin(target))
              + ", which is not followed. Give the cluster's own address");
    }
    try (InputStream in = status < 400 ? request.getInputStream() : request.getErrorStream()) {
      byte[] bytes = in == null ? new byte[0] : in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw error("an answer is larger than " + (MOST_BYTES >> 20) + " MB");
      }
      return new Reply(status, Json.mapper().readTree(bytes));
    } catch (JsonProcessingException e) {
      return new Reply(status, MissingNode.getInstance());
    }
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
