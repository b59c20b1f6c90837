package dev.shardlab.input.remote;

import dev.shardlab.input.InputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The address of an index, such as {@code https://host:9200/flights}.
 *
 * @param cluster everything before the index's name, without a closing slash
 * @param index as the URL spells it
 * @param login the {@code user:password} that stood in it
 */
public record IndexUrl(String cluster, String index, @Nullable String login) {
  /** A password may hold any character, so it runs to the last at sign. */
  private static final Pattern PARTS = Pattern.compile("(?is)(https?://)(?:(.*)@)?(.*)");

  private static final Pattern PATH = Pattern.compile("([^?#]+?)/([^/?#_][^/?#]*)(/_search)?/?");

  /** As a mistaken file name, a URL has lost one of its two slashes, or never had a scheme. */
  private static final Pattern LOGIN_IN_TEXT =
      Pattern.compile("(?i)(https?:/+)\\S*@|(?<![^\\s\\['])[^\\s:/\\[']+:[^\\s/]+@");

  public static boolean isUrl(String text) {
    return PARTS.matcher(text).matches();
  }

  /** No refusal quotes the URL, since a malformed one cannot be cleared of secrets. */
  public static IndexUrl parse(String url) {
    Matcher parts = PARTS.matcher(url);
    Matcher path = PATH.matcher(parts.matches() ? parts.group(3) : "");
    try {
      if (!path.matches() || new URI(parts.group(1) + parts.group(3)).getRawAuthority() == null) {
        throw malformed();
      }
      String login = parts.group(2);
      return new IndexUrl(
          parts.group(1) + path.group(1),
          path.group(2),
          login == null
              ? null
              : URLDecoder.decode(login.replace("+", "%2B"), StandardCharsets.UTF_8));
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw malformed();
    }
  }

  /** The text without the user and password of a URL in it. */
  public static String withoutLogin(String text) {
    return LOGIN_IN_TEXT.matcher(text).replaceFirst("$1");
  }

  @Override
  public String toString() {
    return cluster + "/" + index;
  }

  private static InputException malformed() {
    return new InputException(
        "the URL must end with one index, as in https://host:9200/flights, and have no parameters, spaces or unescaped %");
  }
}
