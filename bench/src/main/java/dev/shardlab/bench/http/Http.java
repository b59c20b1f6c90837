package dev.shardlab.bench.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;

/**
 * One blocking exchange. The JDK's newer client hands each between threads, which would blur short
 * times.
 */
public final class Http {
  private static final byte[] NO_BODY = {};
  private static final int PATIENCE_MILLIS = 600_000;

  public record Response(int status, byte[] body) {}

  private Http() {}

  public static Response send(URI url, String method, String target, byte[] body) {
    try {
      HttpURLConnection connection =
          (HttpURLConnection) url.resolve(target).toURL().openConnection();
      connection.setRequestMethod(method);
      connection.setReadTimeout(PATIENCE_MILLIS);
      connection.setRequestProperty("Accept", "application/json");
      if (body.length > 0) {
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setDoOutput(true);
        connection.getOutputStream().write(body);
      }
      int status = connection.getResponseCode();
      try (InputStream in =
          status < HttpURLConnection.HTTP_BAD_REQUEST
              ? connection.getInputStream()
              : connection.getErrorStream()) {
        return new Response(status, in == null ? NO_BODY : in.readAllBytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(
          "no answer from %s to %s %s".formatted(url, method, target), e);
    }
  }
}
