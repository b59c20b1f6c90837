package dev.shardlab.requests;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.ExportFile;
import dev.shardlab.dashboard.PanelSource;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A browser's record of its requests. Of each, only the search, its index and its panel's title are
 * kept, so cookies, tokens and responses can reach no output, not even an error message.
 */
final class Har {
  private static final Pattern START = Pattern.compile("\\s*\\{\\s*\"log\"\\s*:\\s*\\{");
  private static final Pattern SEARCHES =
      Pattern.compile(
          "[^?#]*/(_(async_|m)?search|internal/(bsearch|search/[^/?#]+)|api/ds/query|metrics/vis/data|api/console/proxy)/?([?#].*)?");

  /** Without the path to its response, a streaming parser skips it whatever its size. */
  private static final Set<String> KEPT = Set.of("startedDateTime", "request");

  private Har() {}

  static boolean starts(String head) {
    return START.matcher(head).lookingAt();
  }

  static PanelSource read(String file, InputStream in) {
    CapturedRequests captured = new CapturedRequests(file);
    try (JsonParser parser = Json.FACTORY.createParser(in)) {
      parser.nextToken();
      if (!enter(parser, "log")
          || !enter(parser, "entries")
          || !parser.isExpectedStartArrayToken()) {
        throw Place.of(file).error("this HAR file has no [entries]");
      }
      while (parser.nextToken() == JsonToken.START_OBJECT) {
        Place place = new Place(file, parser.currentTokenLocation().getLineNr());
        ObjectNode entry = Json.object();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          String key = parser.currentName();
          parser.nextToken();
          if (KEPT.contains(key)) {
            entry.set(key, Json.read(parser));
          }
          parser.skipChildren();
        }
        add(entry, place, captured);
      }
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new Place(file, at == null ? 0 : at.getLineNr())
          .error("this HAR file is damaged, cut short or past a limit of JSON");
    } catch (IOException e) {
      throw Place.of(file).error(e);
    }
    return captured;
  }

  private static boolean enter(JsonParser parser, String key) throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      boolean found = parser.currentName().equals(key);
      parser.nextToken();
      if (found) {
        return true;
      }
      parser.skipChildren();
    }
    return false;
  }

  private static void add(JsonNode entry, Place place, CapturedRequests captured) {
    String address = entry.at("/request/url").asText();
    JsonNode text = entry.at("/request/postData/text");
    if (!SEARCHES.matcher(address).matches() || text.asText("").isBlank()) {
      return;
    }
    captured.sentAt(TimeValues.millisOf(entry.path("startedDateTime").asText()));
    try {
      captured.addHttp(
          title(entry.at("/request/headers")),
          address,
          CapturedRequests.bodiesIn(Snippet.of(text, place)),
          place);
    } catch (InputException unreadable) {
      captured.addUnreadable(place);
    }
  }

  private static String title(JsonNode headers) {
    for (JsonNode header : headers) {
      String name = header.path("name").asText().toLowerCase(Locale.ROOT);
      if (name.equals("x-kbn-context") || name.equals("x-panel-title")) {
        String value = decoded(header.path("value").asText());
        return name.equals("x-panel-title")
            ? value
            : CapturedRequests.titleIn(ExportFile.parseOrMissing(value), "");
      }
    }
    return "";
  }

  private static String decoded(String value) {
    try {
      return URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException plainText) {
      return value;
    }
  }
}
