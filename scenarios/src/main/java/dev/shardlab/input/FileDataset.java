package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The documents of a file, cut down to what a request reads and spelled as the engine wants. */
public final class FileDataset implements Dataset {
  private final DataFile file;
  private final DocumentReader reader;
  private final FieldSelection selection;
  private final Inference.Findings findings;
  private final IndexDefinition definition;
  private final List<String> notes = new ArrayList<>();

  /**
   * JSON that comes with a mapping goes to the engine as it is. Anything else is surveyed first.
   */
  public FileDataset(
      DataFile file,
      @Nullable IndexDefinition mapping,
      RequestFields request,
      Hints hints,
      Progress progress) {
    IndexDefinition given =
        (mapping == null ? IndexDefinition.EMPTY : mapping).withTypes(hints.types());
    this.file = file;
    this.reader = file.holdsJson() ? new JsonReader(file) : new CsvReader(file);
    this.selection = request.selection(given);
    if (mapping != null && reader instanceof JsonReader) {
      findings = Inference.Findings.NONE;
    } else {
      Inference inference = new Inference(file, request, hints, given);
      notes.addAll(read(file, reader, selection, "Reading", progress, inference::add));
      findings = inference.finish(reader);
      notes.addAll(findings.notes());
    }
    this.definition = given.withFields(findings.fields());
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public IndexDefinition definition() {
    return definition;
  }

  @Override
  public List<String> notes() {
    return List.copyOf(notes);
  }

  @Override
  public List<String> pathsSeen() {
    return selection.pathsSeen();
  }

  @Override
  public Map<String, String> inferredTypes() {
    Map<String, String> types = new TreeMap<>();
    findings.fields().forEach((path, field) -> types.put(path, field.path("type").asText()));
    return types;
  }

  @Override
  public void forEach(Consumer<Document> consumer, Progress progress) {
    read(
        file,
        reader,
        selection,
        "Indexing",
        progress,
        document -> {
          if (!findings.readings().isEmpty()) {
            respell("", document.fields());
          }
          consumer.accept(document);
        });
  }

  private static List<String> read(
      DataFile file,
      DocumentReader reader,
      FieldSelection selection,
      String verb,
      Progress progress,
      Consumer<Document> consumer) {
    try (InputStream in = file.open(verb + " " + file.name(), progress)) {
      return reader.read(in, selection, consumer);
    } catch (IOException e) {
      throw file.at(0).error(e);
    }
  }

  private JsonNode respell(String path, JsonNode value) {
    if (value instanceof ObjectNode object) {
      for (Map.Entry<String, JsonNode> field : object.properties()) {
        field.setValue(
            respell(
                path.isEmpty() ? field.getKey() : path + "." + field.getKey(), field.getValue()));
      }
      return object;
    }
    if (value instanceof ArrayNode array) {
      for (int index = 0; index < array.size(); index++) {
        array.set(index, respell(path, array.get(index)));
      }
      return array;
    }
    Reading reading = findings.readings().get(path);
    if (reading == null || value.isNull()) {
      return value;
    }
    // The survey saw every value, so only the markers of a gap are left unreadable.
    return Objects.requireNonNullElse(reading.read(value), NullNode.getInstance());
  }
}
