package dev.shardlab.input.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.input.InputException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Who we are to a cluster. Not a record, whose {@code toString} would show the secret. */
final class Credentials {
  static final String API_KEY = "SHARDLAB_API_KEY";
  static final String USER = "SHARDLAB_USER";
  static final String PASSWORD = "SHARDLAB_PASSWORD";

  private static final String AWS_REGION = "SHARDLAB_AWS_REGION";
  private static final Pattern AWS_HOST =
      Pattern.compile(".*\\.([a-z0-9-]+)\\.(es|aoss?)\\.(amazonaws\\.com(\\.cn)?|on\\.aws)");

  private final String header;
  private final @Nullable AwsSigner aws;
  private final List<String> secrets;

  private Credentials(String header, List<String> secrets) {
    this(header, null, secrets);
  }

  private Credentials(String header, @Nullable AwsSigner aws, List<String> secrets) {
    this.header = header;
    this.aws = aws;
    this.secrets = secrets.stream().filter(secret -> !secret.isEmpty()).toList();
  }

  /** What the URL says comes before what the environment does. */
  static Credentials of(ClusterUrl url, Map<String, String> environment) {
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
    return user.isEmpty() ? awsOrNone(url, environment) : basic(user, password);
  }

  boolean areGiven() {
    return !header.isEmpty() || aws != null;
  }

  void sign(HttpURLConnection request, URI uri, byte[] body) {
    if (aws != null) {
      aws.headers(request.getRequestMethod(), uri, body)
          .forEach((name, values) -> request.setRequestProperty(name, String.join(",", values)));
    } else if (areGiven()) {
      request.setRequestProperty("Authorization", header);
    }
  }

  /** For what a server says, which may repeat what it was sent. */
  String hideIn(String text) {
    return secrets.stream().reduce(text, (shown, secret) -> shown.replace(secret, "***"));
  }

  /**
   * Many shells hold AWS keys, so they sign only for a host of that service, or where the user
   * asks.
   */
  private static Credentials awsOrNone(ClusterUrl url, Map<String, String> environment) {
    Matcher host = AWS_HOST.matcher(String.valueOf(URI.create(url.cluster()).getHost()));
    boolean isAws = host.matches();
    String region = environment.getOrDefault(AWS_REGION, isAws ? host.group(1) : "");
    String keyId = environment.getOrDefault("AWS_ACCESS_KEY_ID", "");
    String secret = environment.getOrDefault("AWS_SECRET_ACCESS_KEY", "");
    String token = environment.getOrDefault("AWS_SESSION_TOKEN", "");
    if (region.isEmpty() || keyId.isEmpty() || secret.isEmpty()) {
      if (environment.containsKey(AWS_REGION)) {
        throw new InputException(
            AWS_REGION + " needs a region, and AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
      }
      return new Credentials("", List.of());
    }
    String service =
        environment.getOrDefault(
            "SHARDLAB_AWS_SERVICE", isAws && host.group(2).equals("aoss") ? "aoss" : "es");
    return new Credentials(
        "", new AwsSigner(keyId, secret, token, region, service), List.of(secret, token));
  }

  private static Credentials basic(String user, String password) {
    String encoded = base64(user + ":" + password);
    return new Credentials("Basic " + encoded, List.of(encoded, password));
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
