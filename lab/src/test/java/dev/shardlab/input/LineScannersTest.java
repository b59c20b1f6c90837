package dev.shardlab.input;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Duels the scanners with the readers whose fast paths they are. */
class LineScannersTest {
  private static final int FILES = Integer.getInteger("mangled.rounds", 1) * 400;
  private static final List<String> KEYS =
      List.of("v", "w", "x", "o", "o.v", "p", "_id", "_index", "é", "\\u0076", "");
  private static final List<String> JSON_VALUES =
      List.of(
          "'a'",
          "''",
          "'é€😀'",
          "'a longer string than a word'",
          "'\\n\\u00e9\\'\\\\'",
          "'\\ud800'",
          "0",
          "-0",
          "-12",
          "1.50",
          "1e2",
          "1E0",
          "2e-300",
          "1e12345678901",
          "12345678901234567890",
          "true",
          "false",
          "null",
          "NaN",
          "[]",
          "[1, 'a',]",
          "[[2],null]",
          "{}",
          "{ }");
  private static final List<String> CELLS =
      List.of(
          "a",
          "",
          " b ",
          "é€😀",
          "\u3000c\u2003",
          "'q'",
          " 'q;,' ",
          "'a''b'",
          "''",
          "a'b",
          "-5",
          "---",
          "#",
          "Total",
          "v",
          "1.50",
          "a\tb",
          "a longer cell than a word");
  private static final byte[] DAMAGE =
      "\"\\\n\r\t ,:{}[]0-e.#/\0\37\200\303\355\377".getBytes(StandardCharsets.ISO_8859_1);

  @TempDir Path directory;

  private final Random random = new Random(Long.getLong("mangled.seed", 1));

  @Test
  void ndjson_givesTheReadersValuesAndErrors() throws IOException {
    for (int file = 0; file < FILES; file++) {
      String space = pick(List.of("", " "));
      duel("data.ndjson", damaged("{'x':1}\n" + lines(() -> object(space, 0))));
    }
  }

  @Test
  void csv_givesTheReadersValuesNotesAndErrors() throws IOException {
    for (int file = 0; file < FILES; file++) {
      String separator = pick(List.of(",", ";", "\t", "|"));
      String top = pick(List.of("", "\uFEFF", "A title\n\n")) + "v,x,w\n" + "1,2,3\n".repeat(12);
      duel(
          "data.csv",
          damaged(
              top.replace(",", separator)
                  + lines(
                      () ->
                          Stream.generate(() -> pick(CELLS))
                              .limit(random.nextInt(20) > 0 ? 3 : random.nextInt(6))
                              .collect(Collectors.joining(separator)))));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "data.ndjson|{'x':0}|{'v':'é%d', 'x':[{'y':1.5}]}|{'v':1,}",
        "data.ndjson|{'x':0}|{'v':%d}|{'v':}",
        "data.csv|v,x|%d,'a, b'|Total,3",
        "data.csv|v,x|%d,é|1,2,3"
      })
  void aFileOfManyChunks_isScannedUpToItsOddLastLine(
      String name, String first, String usual, String last) throws IOException {
    int count = ParallelScan.CHUNK_BYTES / 6;
    String text =
        first
            + "\n"
            + IntStream.range(0, count)
                .mapToObj(line -> usual.formatted(line) + "\r\n")
                .collect(Collectors.joining());
    DataFile file = duel(name, bytes(text));
    assertThat(read(file, reader -> new Partial(reader, true, false))).hasSizeGreaterThan(count);
    duel(name, bytes(text + last));
  }

  /** Keeps a reader from using its scanner, or from going on after it. */
  private record Partial(DocumentReader whole, boolean scans, boolean reads)
      implements DocumentReader {
    @Override
    public Dialect dialect() {
      return whole.dialect();
    }

    @Override
    public long headerLines() {
      return whole.headerLines();
    }

    @Override
    public @Nullable LineScanner scanner(FieldSelection selection, DocumentBlock block) {
      return scans ? whole.scanner(selection, block) : null;
    }

    @Override
    public List<String> read(
        InputStream in,
        LineStart from,
        FieldSelection selection,
        Consumer<InputDocument> consumer) {
      assertThat(reads).as("the scanner stopped at %s", from).isTrue();
      return whole.read(in, from, selection, consumer);
    }
  }

  private DataFile duel(String name, byte[] content) throws IOException {
    DataFile file = DataFile.of(Files.write(directory.resolve(name), content));
    assertThat(read(file, reader -> reader))
        .as(() -> new String(content, 0, Math.min(content.length, 1_000), StandardCharsets.UTF_8))
        .isEqualTo(read(file, reader -> new Partial(reader, false, true)));
    return file;
  }

  /** A line for each document, and then the notes and the keys, or the error. */
  private static List<String> read(DataFile file, UnaryOperator<DocumentReader> wrapper)
      throws IOException {
    List<String> read = new ArrayList<>();
    FieldSelection selection =
        FieldSelection.of(Set.of("v", "w", "o.v", "p", "é", "_id"), Set.of());
    try {
      DocumentReader reader =
          file.holdsJson()
              ? new JsonReader(file)
              : new CsvReader(file, IndexDefinition.EMPTY, RequestReads.EVERYTHING, Hints.NONE);
      read.addAll(
          new BlockReader(
                  wrapper.apply(reader),
                  selection,
                  () -> new DocumentBlock("p"::equals, Set.of("o")))
              .read(file, 0, Progress.SILENT, block -> read.addAll(describe(block))));
      read.addAll(selection.pathsSeen());
    } catch (InputException e) {
      // The library finds bad UTF-8 a buffer ahead, so the documents before an error may differ.
      return List.of(String.valueOf(e.getMessage()));
    }
    return read;
  }

  private static List<String> describe(DocumentBlock block) {
    Set<Integer> nested =
        IntStream.range(0, block.nested.size())
            .mapToObj(block.nested::doc)
            .collect(Collectors.toSet());
    List<String> documents =
        IntStream.range(0, block.size())
            .mapToObj(doc -> "line " + block.position(doc))
            .collect(Collectors.toCollection(ArrayList::new));
    for (RawValues values :
        block.met().stream().sorted(Comparator.comparing(RawValues::path)).toList()) {
      for (int index = 0; index < values.size(); index++) {
        JsonNode value = RawValue.node(values.get(index, new BytesRef()));
        int doc = values.doc(index);
        while (!values.path().startsWith("o.")
            && !values.equals(block.nested)
            && nested.contains(doc)) {
          doc++;
        }
        documents.set(
            doc, documents.get(doc) + " " + values.path() + " " + value.asToken() + " " + value);
      }
    }
    return documents;
  }

  private String object(String space, int depth) {
    List<String> keys = new ArrayList<>(KEYS);
    if (random.nextInt(3) == 0) {
      Collections.shuffle(keys, random);
    }
    return keys.stream()
        .limit(random.nextInt(5))
        .map(
            key ->
                "'"
                    + key
                    + "':"
                    + space
                    + (depth < 2 && random.nextInt(4) == 0
                        ? object(space, depth + 1)
                        : pick(JSON_VALUES)))
        .collect(Collectors.joining("," + space, "{", "}"));
  }

  private String lines(Supplier<String> line) {
    return Stream.generate(line)
        .limit(6)
        .collect(
            Collectors.joining(
                pick(List.of("\n", "\r\n", "\n\n", " \n")), "", pick(List.of("", "\n"))));
  }

  private byte[] damaged(String text) {
    byte[] bytes = bytes(text);
    if (random.nextBoolean()) {
      bytes[random.nextInt(bytes.length)] = DAMAGE[random.nextInt(DAMAGE.length)];
    }
    return bytes;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static byte[] bytes(String text) {
    return text.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
  }
}
