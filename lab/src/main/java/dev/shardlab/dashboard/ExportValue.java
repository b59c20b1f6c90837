package dev.shardlab.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value in an export, which knows the way to itself so that it can be corrected. A string that
 * holds JSON, as Kibana's {@code visState} does, is entered like the JSON itself. Asking for what
 * is not there gives a missing value, never an error.
 */
public final class ExportValue {
  private final ExportFile file;
  private final ExportFile.Root root;
  private final @Nullable ExportValue parent;
  private final String key;
  private final JsonNode json;
  private @Nullable JsonNode tree;

  ExportValue(
      ExportFile file,
      ExportFile.Root root,
      @Nullable ExportValue parent,
      String key,
      JsonNode json) {
    this.file = file;
    this.root = root;
    this.parent = parent;
    this.key = key;
    this.json = json;
  }

  /** For a value that is part of no file that could be corrected. */
  public static ExportValue detached(JsonNode json, Place place) {
    return new ExportValue(
        new ExportFile(place.file(), ""), new ExportFile.Root(0, place.line()), null, "", json);
  }

  public ExportValue at(String... keys) {
    ExportValue value = this;
    for (String step : keys) {
      value = value.child(step, value.tree().path(step));
    }
    return value;
  }

  /** The elements of an array, or the values of an object. */
  public List<ExportValue> list() {
    JsonNode all = tree();
    return all.isArray()
        ? IntStream.range(0, all.size())
            .mapToObj(index -> child(Integer.toString(index), all.get(index)))
            .toList()
        : all.propertyStream().map(entry -> child(entry.getKey(), entry.getValue())).toList();
  }

  public String key() {
    return key;
  }

  /** As it is written. Do not modify. */
  public JsonNode json() {
    return json;
  }

  /** The JSON inside it if it is such a string, or else itself. Do not modify. */
  public JsonNode tree() {
    if (tree == null) {
      String text = json.isTextual() ? json.asText().stripLeading() : "";
      tree = text.startsWith("{") || text.startsWith("[") ? ExportFile.parseOrMissing(text) : json;
    }
    return tree;
  }

  /** Whether it is neither missing, null nor the empty string. */
  public boolean exists() {
    return json.isContainerNode() || !text().isEmpty();
  }

  public ExportValue or(ExportValue other) {
    return exists() ? this : other;
  }

  public String text() {
    return json.asText("");
  }

  public String text(String fallback) {
    return text().isEmpty() ? fallback : text();
  }

  /** The tools write a switch as {@code true}, 1 or {@code "1"}. */
  public boolean flag(boolean fallback) {
    return exists() ? text().equals("true") || text().equals("1") : fallback;
  }

  public long number(long fallback) {
    return json.asLong(fallback);
  }

  /** Copies those of its keys that exist. */
  public ObjectNode copyTo(ObjectNode options, String... keys) {
    Stream.of(keys)
        .map(this::at)
        .filter(ExportValue::exists)
        .forEach(value -> options.set(value.key, value.json.deepCopy()));
    return options;
  }

  /** The line on which its outermost value starts. */
  public Place place() {
    return new Place(file.name(), root.line());
  }

  public ExportFile file() {
    return file;
  }

  /** Tells it from every other value of its file. */
  public String address() {
    return root.offset() + " " + path();
  }

  int rootOffset() {
    return root.offset();
  }

  List<String> path() {
    List<String> path = new ArrayList<>();
    for (ExportValue value = this; value.parent != null; value = value.parent) {
      path.add(0, value.key);
    }
    return path;
  }

  private ExportValue child(String step, JsonNode value) {
    return new ExportValue(file, root, this, step, value);
  }
}
