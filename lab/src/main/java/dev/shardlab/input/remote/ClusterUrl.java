package dev.shardlab.input.remote;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.input.InputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The address of a cluster and of something to search in it, such as {@code
 * https://host:9200/logs-*}.
 *
 * @param cluster everything before the index's name, without a closing slash
 * @param index an index, a list, a pattern, an alias or a data stream; empty for the cluster alone
 * @param login the {@code user:password} that stood in it
 */
public record ClusterUrl(String cluster, String index, @Nullable String login) {
  /** A password may hold any character, so it runs to the last at sign. */
  private static final Pattern PARTS = Pattern.compile("(?is)(https?://)(?:(.*)@)?(.*)");

  private static final Pattern PATH =
      Pattern.compile("([^?#]+?)(?:/(_all|[^/?#_][^/?#]*)(?:/_search)?)?/?");

  /** As a mistaken file name, a URL has lost one of its two slashes, or never had a scheme. */
  private static final Pattern LOGIN_IN_TEXT =
      Pattern.compile("(?i)(https?:/+)\\S*@|(?<![^\\s\\['])[^\\s:/\\[']+:[^\\s/]+@");

  public static boolean isUrl(String text) {
    return PARTS.matcher(text).matches();
  }

  /** No refusal quotes the URL, since a malformed one cannot be cleared of secrets. */
  public static ClusterUrl parse(String url) {
    Matcher parts = PARTS.matcher(url);
    Matcher path = PATH.matcher(parts.matches() ? parts.group(3) : "");
    try {
      if (!path.matches()
          || path.group(1).contains("/_")
          || new URI(parts.group(1) + parts.group(3)).getRawAuthority() == null) {
        throw malformed();
      }
      String login = parts.group(2);
      return new ClusterUrl(
          parts.group(1) + path.group(1),
          decode(requireNonNullElse(path.group(2), "")),
          login == null ? null : decode(login));
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw malformed();
    }
  }

  public String requireIndex() {
    if (index.isEmpty()) {
      throw malformed();
    }
    return index;
  }

  /** The text without the user and password of a URL in it. */
  public static String withoutLogin(String text) {
    return LOGIN_IN_TEXT.matcher(text).replaceFirst("$1");
  }

  @Override
  public String toString() {
    return index.isEmpty() ? cluster : cluster + "/" + index;
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  private static InputException malformed() {
    return new InputException(
        "the URL must end with what to search, as in https://host:9200/logs-*, and have no parameters, spaces or unescaped %");
  }
}
