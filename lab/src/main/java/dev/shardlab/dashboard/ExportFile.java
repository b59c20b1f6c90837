package dev.shardlab.dashboard;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardlab.input.Place;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** A file of one JSON value or several, kept as it was written. */
public final class ExportFile {
  /** Unlike the engines, the tools let a repeated key pass. */
  static final JsonFactory JSON =
      Json.FACTORY.rebuild().disable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  /** Where an outermost value starts. */
  record Root(int offset, long line) {}

  private final String name;
  private final String text;

  public ExportFile(String name, String text) {
    this.name = name;
    this.text = text;
  }

  public String name() {
    return name;
  }

  /** The outermost values. Refuses a text that is not JSON. */
  public List<ExportValue> values() {
    List<ExportValue> values = new ArrayList<>();
    // A space in place of the byte-order mark keeps every offset.
    try (JsonParser parser = JSON.createParser(text.replaceFirst("^\uFEFF", " "))) {
      while (parser.nextToken() != null) {
        JsonLocation start = parser.currentTokenLocation();
        Root root = new Root((int) start.getCharOffset(), start.getLineNr());
        values.add(new ExportValue(this, root, null, "", Json.read(parser)));
      }
    } catch (IOException e) {
      JsonLocation at = e instanceof JsonProcessingException syntax ? syntax.getLocation() : null;
      throw new Place(name, at == null ? 0 : at.getLineNr()).error(e);
    }
    return values;
  }

  /** The text with these edits, and every other character as it was. */
  public String corrected(List<ExportEdit> edits) {
    Map<String, ExportEdit> strongest = new LinkedHashMap<>();
    for (ExportEdit edit : edits) {
      strongest.merge(
          edit.target().address(),
          edit,
          BinaryOperator.maxBy(Comparator.comparingLong(ExportEdit::strength)));
    }
    StringBuilder corrected = new StringBuilder(text);
    strongest.values().stream()
        .map(
            edit ->
                JsonSplice.setting(
                    text, edit.target().rootOffset(), edit.target().path(), edit.value()))
        .sorted(Comparator.comparingInt(JsonSplice::start).reversed())
        .forEach(splice -> corrected.replace(splice.start(), splice.end(), splice.text()));
    return corrected.toString();
  }

  /** Missing unless the text is one JSON value. */
  public static JsonNode parseOrMissing(String text) {
    try (JsonParser parser = JSON.createParser(text)) {
      JsonNode value = parser.nextToken() == null ? MissingNode.getInstance() : Json.read(parser);
      return parser.nextToken() == null ? value : MissingNode.getInstance();
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }
}
