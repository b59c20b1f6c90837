package dev.shardlab.input.remote;

import dev.shardlab.input.InputException;
import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The proxy that {@code https_proxy}, {@code http_proxy} and {@code no_proxy} choose, as curl reads
 * them.
 */
final class Proxies {
  private Proxies() {}

  static HttpURLConnection open(URI target, Map<String, String> environment) throws IOException {
    String name = target.getScheme().toLowerCase(Locale.ROOT) + "_proxy";
    String setting = read(name, environment);
    if (setting.isEmpty() || isExempt(target.getHost(), read("no_proxy", environment))) {
      return (HttpURLConnection) target.toURL().openConnection();
    }
    URI proxy = parse(name, setting);
    HttpURLConnection request =
        (HttpURLConnection)
            target
                .toURL()
                .openConnection(
                    new Proxy(
                        Proxy.Type.HTTP,
                        InetSocketAddress.createUnresolved(
                            proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort())));
    if (proxy.getUserInfo() != null) {
      String[] login =
          (proxy.getUserInfo() + (proxy.getUserInfo().contains(":") ? "" : ":")).split(":", 2);
      // By default the JDK sends a proxy no password for a tunnel.
      System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
      request.setAuthenticator(
          new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
              return getRequestorType() == RequestorType.PROXY
                  ? new PasswordAuthentication(login[0], login[1].toCharArray())
                  : null;
            }
          });
    }
    return request;
  }

  private static String read(String name, Map<String, String> environment) {
    return environment
        .getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""))
        .strip();
  }

  private static boolean isExempt(String host, String exemptions) {
    return Stream.of(exemptions.toLowerCase(Locale.ROOT).split("[,\\s]+", -1))
        .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
        .anyMatch(
            entry ->
                entry.equals("*") || ("." + host.toLowerCase(Locale.ROOT)).endsWith("." + entry));
  }

  /** The setting is never quoted, since it may hold a password. */
  private static URI parse(String name, String setting) {
    InputException malformed =
        new InputException(name + " must be an address such as http://proxy.example.org:3128");
    try {
      URI proxy = new URI(setting.contains("://") ? setting : "http://" + setting);
      if (proxy.getHost() == null || !proxy.getScheme().equals("http")) {
        throw malformed;
      }
      return proxy;
    } catch (URISyntaxException e) {
      throw malformed;
    }
  }
}
