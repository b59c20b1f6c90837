package dev.shardlab.input.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.input.InputException;
import java.net.URLConnection;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Who we are to a cluster. Not a record, whose {@code toString} would show the secret. */
final class Credentials {
  static final String API_KEY = "SHARDLAB_API_KEY";
  static final String USER = "SHARDLAB_USER";
  static final String PASSWORD = "SHARDLAB_PASSWORD";

  private final String header;
  private final List<String> secrets;

  private Credentials(String header, List<String> secrets) {
    this.header = header;
    this.secrets = secrets.stream().filter(secret -> !secret.isEmpty()).toList();
  }

  /** What the URL says comes before what the environment does. */
  static Credentials of(IndexUrl url, Map<String, String> environment) {
    String key = environment.getOrDefault(API_KEY, "").strip();
    String user = environment.getOrDefault(USER, "");
    String password = environment.getOrDefault(PASSWORD, "");
    if (url.login() != null) {
      String[] login = url.login().split(":", 2);
      return basic(login[0], login.length > 1 ? login[1] : password);
    }
    if (!key.isEmpty()) {
      if (!key.matches("[\\x21-\\x7e]+")) {
        throw new InputException(API_KEY + " has a space or a character that no API key has");
      }
      String encoded = key.contains(":") ? base64(key) : key;
      return new Credentials("ApiKey " + encoded, List.of(encoded, key));
    }
    if (user.isEmpty() != password.isEmpty()) {
      throw new InputException("set both " + USER + " and " + PASSWORD + ", or neither");
    }
    return user.isEmpty() ? new Credentials("", List.of()) : basic(user, password);
  }

  boolean areGiven() {
    return !header.isEmpty();
  }

  void sign(URLConnection request) {
    if (areGiven()) {
      request.setRequestProperty("Authorization", header);
    }
  }

  /** For what a server says, which may repeat what it was sent. */
  String hideIn(String text) {
    return secrets.stream().reduce(text, (shown, secret) -> shown.replace(secret, "***"));
  }

  private static Credentials basic(String user, String password) {
    String encoded = base64(user + ":" + password);
    return new Credentials("Basic " + encoded, List.of(encoded, password));
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
