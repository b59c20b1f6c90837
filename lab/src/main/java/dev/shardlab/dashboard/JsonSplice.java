package dev.shardlab.dashboard;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** The replacement of some characters that sets one value of a JSON text. */
record JsonSplice(int start, int end, String text) {

  /**
   * @param offset where the outermost value starts
   * @param path keys and positions. It may lead into strings that hold JSON, and past what exists.
   */
  static JsonSplice setting(String json, int offset, List<String> path, JsonNode value) {
    try (JsonParser parser = ExportFile.JSON.createParser(json.substring(offset))) {
      parser.nextToken();
      JsonSplice found = find(parser, json.substring(offset), path, value);
      return new JsonSplice(found.start + offset, found.end + offset, found.text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonSplice find(JsonParser parser, String json, List<String> path, JsonNode value)
      throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    if (!path.isEmpty() && parser.currentToken().isStructStart()) {
      int end = start + 1;
      while (!parser.nextToken().isStructEnd()) {
        boolean inObject = parser.hasToken(JsonToken.FIELD_NAME);
        JsonStreamContext array = parser.getParsingContext();
        String key =
            inObject
                ? parser.currentName()
                : Integer.toString(
                    (parser.currentToken().isStructStart() ? array.getParent() : array)
                        .getCurrentIndex());
        if (inObject) {
          parser.nextToken();
        }
        if (key.equals(path.get(0))) {
          return find(parser, json, path.subList(1, path.size()), value);
        }
        end = endOfValue(parser);
      }
      String entry = wrapped(path, value).toString();
      return new JsonSplice(
          end, end, (end == start + 1 ? "" : ",") + entry.substring(1, entry.length() - 1));
    }
    if (!path.isEmpty()
        && parser.hasToken(JsonToken.VALUE_STRING)
        && ExportFile.parseOrMissing(parser.getText()).isContainerNode()) {
      JsonSplice inner = setting(parser.getText(), 0, path, value);
      return new JsonSplice(
          skipCharacters(json, start + 1, inner.start),
          skipCharacters(json, start + 1, inner.end),
          String.valueOf(JsonStringEncoder.getInstance().quoteAsString(inner.text)));
    }
    return new JsonSplice(start, endOfValue(parser), wrapped(path, value).toString());
  }

  private static int endOfValue(JsonParser parser) throws IOException {
    parser.skipChildren();
    parser.finishToken();
    return (int) parser.currentLocation().getCharOffset();
  }

  /** The position after so many characters of a string, each of which may be an escape. */
  private static int skipCharacters(String json, int from, int count) {
    int position = from;
    for (int skipped = 0; skipped < count; skipped++) {
      position += json.charAt(position) != '\\' ? 1 : json.charAt(position + 1) == 'u' ? 6 : 2;
    }
    return position;
  }

  private static JsonNode wrapped(List<String> path, JsonNode value) {
    return path.isEmpty()
        ? value
        : Dsl.of(path.get(0), wrapped(path.subList(1, path.size()), value));
  }
}
