package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The documents of a file, cut down to what a request reads and spelled as the engine wants. */
public final class FileDataset implements Dataset {
  private static final int MOST_INDICES = 1_000;

  private final DataFile file;
  private final DocumentReader reader;
  private final FieldSelection selection;
  private final Inference.Findings findings;
  private final IndexDefinition definition;
  private final @Nullable ZoneId zone;
  private final Predicate<String> searchesWords;
  private final List<String> notes = new ArrayList<>();
  private final SortedSet<String> indices = new TreeSet<>();

  /**
   * JSON that comes with a mapping goes to the engine as it is. Anything else is read once first.
   */
  public FileDataset(
      DataFile file,
      @Nullable IndexDefinition mapping,
      RequestReads request,
      Hints hints,
      Progress progress) {
    IndexDefinition given =
        (mapping == null ? IndexDefinition.EMPTY : mapping).withTypes(hints.types());
    boolean isJson = file.holdsJson();
    if (isJson && !hints.split().isEmpty()) {
      throw file.at(0).error("only the cells of a table can be split: JSON has arrays");
    }
    this.file = file;
    this.zone = hints.zone();
    this.searchesWords = path -> request.usesOf(path).has(FieldRead.Use.WORDS);
    this.reader = isJson ? new JsonReader(file) : new CsvReader(file, given, request, hints);
    this.selection = request.selection(given);
    boolean isLeftAsItIs = mapping != null && isJson;
    if (isLeftAsItIs && zone == null) {
      findings = Inference.Findings.NONE;
      if (JsonReader.namesIndices(file)) {
        read(file, reader, selection, "Reading", progress, this::noteIndex);
      }
    } else {
      Inference inference =
          new Inference(
              file, reader, isLeftAsItIs ? RequestReads.of(Stream.empty()) : request, hints, given);
      notes.addAll(
          read(
              file,
              reader,
              selection,
              "Reading",
              progress,
              document -> {
                noteIndex(document);
                inference.add(document);
              }));
      findings = isLeftAsItIs ? inference.finish().datesOnly() : inference.finish();
      notes.addAll(findings.notes());
    }
    this.definition = request.restrict(given.withFields(findings.fields()));
  }

  @Override
  public List<String> indices() {
    return List.copyOf(indices);
  }

  @Override
  public @Nullable ZoneId zone() {
    return zone;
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
    findings
        .fields()
        .forEach(
            (path, field) ->
                types.put(
                    path,
                    field.path("type").asText()
                        + (field.path("fields").has(Field.WORDS) && searchesWords.test(path)
                            ? " and text"
                            : "")));
    return types;
  }

  @Override
  public void forEach(Consumer<InputDocument> consumer, Progress progress) {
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

  private void noteIndex(InputDocument document) {
    if (document.index() != null
        && indices.add(document.index())
        && indices.size() > MOST_INDICES) {
      throw file.at(document.line())
          .error("the documents name more than " + MOST_INDICES + " indices");
    }
  }

  private static List<String> read(
      DataFile file,
      DocumentReader reader,
      FieldSelection selection,
      String verb,
      Progress progress,
      Consumer<InputDocument> consumer) {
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
    ValueReading reading = findings.readings().get(path);
    if (reading == null || value.isNull()) {
      return value;
    }
    // The summary saw every value, so only the markers of a gap are left unreadable.
    return Objects.requireNonNullElse(reading.read(value, zone), NullNode.getInstance());
  }
}
