package dev.shardlab.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.engine.EngineException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpRequest;
import org.jspecify.annotations.Nullable;

/**
 * Where an HTTP endpoint listens, and whom it lets in. Web pages are always kept out. Loopback
 * alone would not do that, since the user's browser can reach it.
 */
public final class AccessControl {
  /** Where the command line takes the password from. */
  public static final String PASSWORD_VARIABLE = "SHARDLAB_HTTP_PASSWORD";

  public static final AccessControl LOOPBACK =
      new AccessControl(InetAddress.getLoopbackAddress(), null);

  /** A page can point its own name at 127.0.0.1, but the browser then sends that name. */
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile(
          "(localhost\\.?|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)])(:\\d+)?",
          Pattern.CASE_INSENSITIVE);

  private static final String BASIC = "Basic ";

  /** The last host that passed. A client sends the same with every request. */
  private volatile String acceptedHost = "localhost";

  private final InetAddress address;
  private final @Nullable String password;

  /** Without a password, only a loopback address is taken. */
  public AccessControl(InetAddress address, @Nullable String password) {
    if (password == null && !address.isLoopbackAddress()) {
      throw EngineException.illegalArgument(
          "other machines can reach "
              + address.getHostAddress()
              + ", so it needs a password in "
              + PASSWORD_VARIABLE);
    }
    if (password != null && password.isBlank()) {
      throw EngineException.illegalArgument("the password is empty");
    }
    this.address = address;
    this.password = password;
  }

  InetAddress address() {
    return address;
  }

  /** The address as a URL has it. */
  String host() {
    String literal = address.getHostAddress();
    return address instanceof Inet6Address ? "[" + literal + "]" : literal;
  }

  /** Throws a 401 or 403 for a request that may not pass. An address typed into a browser may. */
  void check(HttpRequest request) {
    // This server has no pages, so every origin is foreign. Images and scripts name only the site.
    String site = Headers.first(request, "Sec-Fetch-Site");
    if (request.containsHeader("Origin") || !(site.isEmpty() || site.equals("none"))) {
      throw refusal(403, "requests from web pages are refused");
    }
    if (password == null) {
      checkHost(request);
    } else if (!MessageDigest.isEqual(offeredPassword(request), password.getBytes(UTF_8))) {
      throw refusal(401, "this server needs its password, by basic authentication");
    }
  }

  private void checkHost(HttpRequest request) {
    for (Header host : request.getHeaders("Host")) {
      if (!acceptedHost.equals(host.getValue())) {
        if (!LOOPBACK_HOST.matcher(host.getValue()).matches()) {
          throw refusal(
              403, "the host [" + host.getValue() + "] is refused: use localhost or 127.0.0.1");
        }
        acceptedHost = host.getValue();
      }
    }
  }

  /** The user's name is not looked at. */
  private static byte[] offeredPassword(HttpRequest request) {
    String header = Headers.first(request, "Authorization");
    if (!header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
      return new byte[0];
    }
    try {
      String pair = new String(Base64.getDecoder().decode(header.substring(BASIC.length())), UTF_8);
      return pair.substring(pair.indexOf(':') + 1).getBytes(UTF_8);
    } catch (IllegalArgumentException e) {
      return new byte[0];
    }
  }

  private static EngineException refusal(int status, String reason) {
    return new EngineException(status, "security_exception", reason);
  }
}
