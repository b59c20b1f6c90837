package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.Mapping;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The documents of files, cut down to what a request reads and spelled as the engine wants. */
public final class FileDataset implements Dataset {
  private static final int MOST_INDICES = 1_000;

  private final DataFiles files;
  private final List<DocumentReader> readers = new ArrayList<>();
  private final Map<String, IndexDefinition> definitions = new HashMap<>();

  /** Whether each file is the index that the mapping has under its name. */
  private final boolean filesAreIndices;

  private final FieldSelection selection;
  private final Set<String> nestedPaths;
  private final Inference.Findings findings;
  private final IndexDefinition definition;
  private final @Nullable ZoneId zone;
  private final Predicate<String> searchesWords;
  private final List<String> notes = new ArrayList<>();
  private final SortedSet<String> indices = new TreeSet<>();

  /** Null if the documents are needed whole, are too many to keep, or have been taken. */
  private @Nullable RawColumns columns;

  public FileDataset(
      DataFile file,
      @Nullable IndexDefinition mapping,
      RequestReads request,
      Hints hints,
      Progress progress) {
    this(
        DataFiles.of(file),
        mapping == null ? null : new MappingFile(mapping, Map.of()),
        request,
        hints,
        progress);
  }

  /**
   * Reads the files. JSON that comes with a mapping keeps its spelling, and nothing is inferred of
   * it.
   */
  public FileDataset(
      DataFiles files,
      @Nullable MappingFile mapping,
      RequestReads reads,
      Hints hints,
      Progress progress) {
    IndexDefinition given =
        (mapping == null ? IndexDefinition.EMPTY : mapping.merged()).withTypes(hints.types());
    RequestReads request = reads.plus(reads.resolvedIn(given));
    Map<String, IndexDefinition> byIndex = mapping == null ? Map.of() : mapping.byIndex();
    this.files = files;
    this.zone = hints.zone();
    this.searchesWords = path -> request.usesOf(path).has(FieldRead.Use.WORDS);
    this.selection = request.selection(given);
    this.nestedPaths = request.nestedPaths(given);
    this.filesAreIndices =
        files.all().stream().map(DataFiles::stemOf).allMatch(byIndex::containsKey);
    notes.addAll(files.notes());
    for (DataFile file : files.all()) {
      readers.add(
          file.holdsJson() ? new JsonReader(file) : new CsvReader(file, given, request, hints));
      if (readers.get(readers.size() - 1).dialect() != readers.get(0).dialect()) {
        throw file.at(0)
            .error("this file has another format or separator than " + files.all().get(0).name());
      }
    }
    requireOneSpellingOfEachColumn();
    boolean isJson = readers.get(0).dialect() == Dialect.JSON;
    if (isJson && !hints.split().isEmpty()) {
      throw files.at(0).error("only the cells of a table can be split: JSON has arrays");
    }
    boolean isLeftAsItIs = mapping != null && isJson;
    Inference inference =
        new Inference(
            files,
            readers.get(0),
            isLeftAsItIs ? RequestReads.of(Stream.empty()) : request,
            hints,
            given);
    columns = request.readsSource() ? null : new RawColumns(nestedPaths);
    if (isLeftAsItIs && zone == null) {
      findings = Inference.Findings.NONE;
      if (filesAreIndices || files.all().stream().anyMatch(JsonReader::namesIndices)) {
        scan(inference, progress, this::noteIndices);
      } else if (columns != null) {
        scanForColumns(inference, given.fields(), progress);
      }
    } else {
      notes.addAll(
          scan(
              inference,
              progress,
              (block, index) -> {
                noteIndices(block, index);
                inference.add(block);
              }));
      findings = isLeftAsItIs ? inference.finish().datesOnly() : inference.finish();
      notes.addAll(findings.notes());
    }
    this.definition = request.restrict(given.withFields(findings.fields()));
    byIndex.forEach(
        (index, own) ->
            definitions.put(
                index,
                request.restrict(own.withTypes(hints.types()).withFields(findings.fields()))));
    if (!byIndex.isEmpty() && (indices.isEmpty() || !byIndex.keySet().containsAll(indices))) {
      notes.add(
          "Documents of none of the mapping's indices get the settings of its last, and each field as the last that has it maps it.");
    }
  }

  @Override
  public IndexDefinition definition(String index) {
    return definitions.getOrDefault(indices.size() == 1 ? indices.first() : index, definition);
  }

  @Override
  public Place at(long line) {
    return files.at(line);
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
    return files.name();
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
  public @Nullable DocumentColumns takeColumns(Mapping mapping) {
    RawColumns taken = columns;
    columns = null;
    return taken == null ? null : taken.build(mapping, findings.readings(), zone);
  }

  @Override
  public void forEach(Consumer<InputDocument> consumer, Progress progress) {
    columns = null;
    for (int number = 0; number < readers.size(); number++) {
      DataFile file = files.all().get(number);
      long start = DataFiles.position(number, 0);
      String index = indexOf(file);
      try (InputStream in = file.open("Indexing " + file.name(), progress)) {
        readers
            .get(number)
            .read(
                in,
                LineStart.FIRST,
                selection,
                own -> {
                  if (!findings.readings().isEmpty()) {
                    respell("", own.fields());
                  }
                  consumer.accept(
                      new InputDocument(
                          own.index() == null ? index : own.index(),
                          own.id(),
                          own.routing(),
                          own.fields(),
                          start + own.line()));
                });
      } catch (IOException e) {
        throw file.at(0).error(e);
      }
    }
  }

  private @Nullable String indexOf(DataFile file) {
    return filesAreIndices ? DataFiles.stemOf(file) : null;
  }

  /**
   * @param usual the index of the documents that name none
   */
  private void noteIndices(DocumentBlock block, @Nullable String usual) {
    if (usual != null && block.indices.size() < block.roots()) {
      noteIndex(usual, block.position(0));
    }
    BytesRef raw = new BytesRef();
    for (int named = 0; named < block.indices.size(); named++) {
      noteIndex(
          RawValue.text(block.indices.get(named, raw)).utf8ToString(),
          block.indices.position(named));
    }
  }

  private void noteIndex(String index, long position) {
    if (indices.add(index) && indices.size() > MOST_INDICES) {
      throw files.at(position).error("the documents name more than " + MOST_INDICES + " indices");
    }
  }

  /** Stops at the first sign that the documents must be indexed one by one. */
  private void scanForColumns(
      Inference inference, Map<String, JsonNode> declared, Progress progress) {
    try {
      scan(
          inference,
          progress,
          (block, index) -> {
            if (columns == null
                || block.met().stream()
                    .anyMatch(
                        values -> !block.isMetadata(values) && needsDocuments(values, declared))) {
              throw new CancellationException();
            }
          });
    } catch (InputException | CancellationException e) {
      // An error is left for indexing to report, because the engine may refuse an earlier line.
      columns = null;
    }
  }

  private static boolean needsDocuments(RawValues values, Map<String, JsonNode> declared) {
    JsonNode field = declared.get(values.path());
    return field == null ? !values.hadObjects() : field.has("copy_to");
  }

  /**
   * Fills the columns, and shows each block with the index of its file. Returns notes on what was
   * skipped.
   */
  private List<String> scan(
      Inference inference,
      Progress progress,
      BiConsumer<DocumentBlock, @Nullable String> observer) {
    List<String> skipped = new ArrayList<>();
    for (int number = 0; number < readers.size(); number++) {
      DataFile file = files.all().get(number);
      String index = indexOf(file);
      Consumer<DocumentBlock> consumer =
          block -> {
            observer.accept(block, index);
            if (columns != null && (indices.size() > 1 || !columns.add(block))) {
              columns = null;
            }
          };
      try {
        new BlockReader(
                readers.get(number),
                selection,
                () -> new DocumentBlock(inference::takesObjects, nestedPaths))
            .read(file, DataFiles.position(number, 0), progress, consumer)
            .forEach(note -> skipped.add(readers.size() == 1 ? note : file.name() + ": " + note));
      } catch (IOException e) {
        throw file.at(0).error(e);
      }
    }
    return skipped;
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
    return reading == null ? value : reading.respell(value, zone);
  }

  /** Two spellings would be two fields, and each would lack the rows of the other files. */
  private void requireOneSpellingOfEachColumn() {
    Map<String, String> spellings = new HashMap<>();
    for (int file = 0; file < readers.size(); file++) {
      List<String> columns = readers.get(file).columns();
      for (String column : columns) {
        String earlier =
            spellings.computeIfAbsent(column.toLowerCase(Locale.ROOT), unused -> column);
        if (!columns.contains(earlier)
            && (selection.child(earlier) != null || selection.child(column) != null)) {
          throw files
              .all()
              .get(file)
              .at(0)
              .error(
                  "the column %s is %s in an earlier file. Give them one letter case"
                      .formatted(InputException.quote(column), InputException.quote(earlier)));
        }
      }
    }
  }
}
