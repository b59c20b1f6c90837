package dev.shardlab.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileDatasetTest {
  private static final String TERMS_OF_V = "{'aggs':{'a':{'terms':{'field':'v'}}}}";
  private static final String SUM_OF_V = "{'aggs':{'a':{'sum':{'field':'v'}}}}";
  private static final String DAYS_OF_V =
      "{'aggs':{'a':{'date_histogram':{'field':'v','calendar_interval':'day'}}}}";

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'v':'a','x':1}\n{'v':'b'}\n",
        "\uFEFF{'v':'a'}\r\n\r\n{'v':'b'}",
        "[{'v':'a'},\n {'v':'b'},]",
        "{\n 'v': 'a'\n}\n# a comment\n{\n 'v': 'b'\n}",
        "{'index':{}}\n{'v':'a'}\n{'create':{'_index':'i'}}\n{'v':'b'}\n",
        "{'_source':{'v':'a','x':1}}\n{'_source':{'v':'b'}}",
        "{'hits':{'hits':[{'_source':{'v':'a'}},{'_source':{'v':'b'}}]}}",
        "v\na\nb\n",
        "x,v\n1,a\n2,b",
        "\uFEFFv;x\r\na;1,5\r\n\r\n;\r\nb;2,5\r\n",
        "x\tv\n\ta\n1, 2\tb\n",
        "x|v\r1|a\r2|b\r",
        "x, v\n1, 'a'\n2, b \n",
        "sep=;\nx;v\n1;a\n2;b\n",
        "Sales report,,\nExported by,me,\n,,\nx,v,y\n1,a,1\n2,b,2\nTotal,,3\n",
        "x,v,y\n---,---,---\n1,a,1\n# a comment\nx,v,y\n2,b,2,\n",
        ",v,x\n0,a,1\n1,b,2\n"
      })
  void everyLayout_givesTheSameDocuments(String content) throws IOException {
    assertThat(documents(open(content, TERMS_OF_V)))
        .extracting(document -> document.fields().toString())
        .containsExactly("{\"v\":\"a\"}", "{\"v\":\"b\"}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "zstd", "bzip2", "xz"})
  void compression_isKnownByItsContent(String kind) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (String part : List.of("v\na\n", "b\n")) { // As parallel compressors write it.
      try (OutputStream out =
          new CompressorStreamFactory().createCompressorOutputStream(kind, packed)) {
        out.write(bytes(part));
      }
    }
    byte[] whole = packed.toByteArray();
    assertThat(values(open(whole, TERMS_OF_V, null, Hints.NONE))).containsExactly("a", "b");
    assertThatThrownBy(
            () -> open(Arrays.copyOf(whole, whole.length - 6), TERMS_OF_V, null, Hints.NONE))
        .hasMessageContaining("cut short");
  }

  @ParameterizedTest
  @CsvSource({
    "tar, a.csv, a tar archive",
    "zip, a.csv, a zip archive",
    "zip, [Content_Types].xml, a spreadsheet"
  })
  void archive_isNamedAsWhatItIs(String kind, String entry, String description) throws IOException {
    Path file = Files.writeString(directory.resolve("inside"), "v\na\n");
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (ArchiveOutputStream<ArchiveEntry> out =
        new ArchiveStreamFactory().createArchiveOutputStream(kind, new GZIPOutputStream(packed))) {
      out.putArchiveEntry(out.createArchiveEntry(file, entry));
      out.write(file);
      out.closeArchiveEntry();
    }
    assertThatThrownBy(() -> open(packed.toByteArray(), TERMS_OF_V, null, Hints.NONE))
        .hasMessageContaining("this is " + description);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      1.10 & 1.1   | {'query':{'term':{'v':'1.1'}}}                                  | keyword
      19.90 & 5.00 | {'query':{'term':{'v':19.9}}}                                   | double
      19.90 & 5.00 | {'aggs':{'a':{'terms':{'field':'v','order':{'_key':'asc'}}}}}   | double
      1.10 & 1.1   | {'aggs':{'a':{'sum':{'field':'v'}},'b':{'terms':{'field':'v'}}}} | double
      80331 & 1067 | {'query':{'prefix':{'v':'80'}}}                                 | keyword
      10.0.0.0/8   | {'query':{'term':{'v':'10.0.0.0/8'}}}                           | keyword
      10.0.0.1 & - | {'query':{'term':{'v':'10.0.0.0/8'}}}                           | ip
      1772323200   | {'query':{'range':{'v':{'gte':'now-1d'}}}}                      | date
      a b & c      | {'query':{'match':{'v':'a'}},'sort':'v'}                        | keyword and text
      """)
  void type_followsWhatTheRequestDoes(String cells, String search, String type) throws IOException {
    assertThat(open(column(cells), search).inferredTypes()).isEqualTo(Map.of("v", type));
  }

  @ParameterizedTest
  @CsvSource({
    "2026-07-01 12:00, 2026-07-01T10:00:00Z",
    "2026-01-01T12:00:00, 2026-01-01T11:00:00Z",
    "2026-07-01T12:00:00Z, 2026-07-01T12:00:00Z",
    "2026-07-01 12:00 UTC, 2026-07-01T12:00:00Z"
  })
  void timeZone_appliesToBareTimesAlone(String written, String expected) throws IOException {
    Hints hints =
        new Hints(
            Hints.Decimal.AUTO,
            Hints.DateOrder.AUTO,
            ZoneId.of("Europe/Paris"),
            Map.of(),
            Map.of());
    IndexDefinition mapping = IndexDefinition.EMPTY.withTypes(Map.of("v", "date"));
    assertThat(values(open(bytes(column(written)), DAYS_OF_V, null, hints)))
        .containsExactly(expected);
    assertThat(values(open(bytes("{'v':'" + written + "'}"), DAYS_OF_V, mapping, hints)))
        .containsExactly(expected);
  }

  @Test
  void otherEncodings_areReadOrRefusedByName() throws IOException {
    assertThat(
            values(
                open("x,v\n1,é\n".getBytes(StandardCharsets.UTF_16), TERMS_OF_V, null, Hints.NONE)))
        .containsExactly("é");
    assertThatThrownBy(
            () ->
                documents(
                    open(
                        "x,v\n1,café au lait\n".getBytes(StandardCharsets.ISO_8859_1),
                        TERMS_OF_V,
                        null,
                        Hints.NONE)))
        .hasMessageContaining("Save it as UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'index':{'_id':'7','routing':'r'}}\n{'v':1}",
        "{'_id':7,'_routing':'r','v':1}",
        "{'_id':'7','_routing':'r','_source':{'v':1}}",
        "_id,_routing,v\n7,r,1"
      })
  void idsAndRouting_areKeptApartFromTheFields(String content) throws IOException {
    InputDocument document = documents(open(content, TERMS_OF_V)).get(0);
    assertThat(List.of(document.id(), document.routing(), document.fields().toString()))
        .containsExactly("7", "r", "{\"v\":1}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      1 & -2                           | long    | 1 & -2
      1.5 & 2 & NA                     | double  | 1.5 & 2 & null
      12.345 & 1.2 & 3.0               | double  | 12.345 & 1.2 & 3.0
      1.10 & 1.2                       | keyword | 1.10 & 1.2
      +4712345678 & 12E3               | keyword | +4712345678 & 12E3
      1,234.50 & (3) & 4-              | double  | 1234.50 & -3 & -4
      1.234,5 & 2.000                  | double  | 1234.5 & 2000
      1,234 & 1,234,567                | long    | 1234 & 1234567
      1.234 & 1.234.567                | long    | 1234 & 1234567
      1 234 & −5                       | long    | 1234 & -5
      01234 & 12345                    | keyword | 01234 & 12345
      NA & US                          | keyword | NA & US
      1.10.12 & 1.2.10                 | keyword | 1.10.12 & 1.2.10
      12345678901234567890123 & 1      | keyword | 12345678901234567890123 & 1
      TRUE & false                     | boolean | true & false
      2016/01/02 00:30:04.91           | date    | 2016-01-02T00:30:04.910Z
      2024-01-02 03:04:05+0530         | date    | 2024-01-01T21:34:05Z
      2024-01-02T03:04:05+0530         | date    | 2024-01-02T03:04:05+0530
      2024-02-30T03:04:05Z             | keyword | 2024-02-30T03:04:05Z
      01/02/2024 & 13/02/2024          | date    | 2024-02-01T00:00:00Z & 2024-02-13T00:00:00Z
      1/2/24 1:05 PM & 2/13/24         | date    | 2024-01-02T13:05:00Z & 2024-02-13T00:00:00Z
      5 Jan 2024 & March 3rd, 2024     | date    | 2024-01-05T00:00:00Z & 2024-03-03T00:00:00Z
      Jan 5, 2024 @ 12:00:00.000       | date    | 2024-01-05T12:00:00Z
      10/Oct/2000:13:55:36 -0700       | date    | 2000-10-10T20:55:36Z
      """)
  void column_getsTheOneReadingThatFitsAllOfIt(String cells, String type, String expected)
      throws IOException {
    Dataset data = open(column(cells), TERMS_OF_V);
    assertThat(data.inferredTypes()).isEqualTo(Map.of("v", type));
    assertThat(String.join(" & ", values(data))).isEqualTo(expected);
  }

  @Test
  void ambiguousDate_isRefusedUntilTheOrderIsGiven() throws IOException {
    String content = column("01/01/2024 & 01/02/2024");
    assertThatThrownBy(() -> open(content, DAYS_OF_V))
        .hasMessageContainingAll(":3: v is \"01/02/2024\"", "--dates dmy");
    assertThat(
            values(
                open(
                    bytes(content),
                    DAYS_OF_V,
                    null,
                    new Hints(Hints.Decimal.AUTO, Hints.DateOrder.MDY, null, Map.of(), Map.of()))))
        .endsWith("2024-01-02T00:00:00Z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x,v\n1,'1,234'\n", "x;v\n1;1.234\n", "x,v\n1,1.234\n2,950\n"})
  void ambiguousNumber_isRefusedUntilTheMarkIsGiven(String content) throws IOException {
    assertThatThrownBy(() -> open(content, SUM_OF_V))
        .hasMessageContainingAll(":2: v is", "--decimal comma");
    Hints hints =
        new Hints(
            content.contains("1,234") ? Hints.Decimal.POINT : Hints.Decimal.COMMA,
            Hints.DateOrder.AUTO,
            null,
            Map.of(),
            Map.of());
    assertThat(values(open(bytes(content), SUM_OF_V, null, hints))).startsWith("1234");
  }

  @Test
  void epochs_areToldApartByTheirSize() throws IOException {
    assertThat(values(open("{'v':1700000000}", DAYS_OF_V))).containsExactly("1700000000000");
    assertThat(values(open("{'v':1700000000000}", DAYS_OF_V))).containsExactly("1700000000000");
    assertThatThrownBy(() -> open("{'v':45123}", DAYS_OF_V))
        .hasMessageContaining("v has to be a date");
  }

  @Test
  void jsonStrings_areNumbersOnlyWhereTheRequestComputes() throws IOException {
    assertThat(open("{'v':'7'}", TERMS_OF_V).inferredTypes()).containsEntry("v", "keyword");
    assertThat(open("{'v':'7'}", SUM_OF_V).inferredTypes()).containsEntry("v", "long");
  }

  @Test
  void request_settlesTheTypesThatValuesCannot() throws IOException {
    Dataset data =
        open(
            "{'at':{'lat':1,'lon':2},'ip':'10.0.0.1','note':'a b','items':[{'n':1,'x':2}],'job':'QA','other':1}",
            """
        {'query':{'match':{'note':'a'}},'aggs':{'g':{'geohash_grid':{'field':'at'}},'i':{'ip_range':{'field':'ip','ranges':[{}]}},
         'j':{'terms':{'field':'job.keyword'}},'n':{'nested':{'path':'items'},'aggs':{'s':{'sum':{'field':'items.n'}}}}}}""");
    assertThat(data.inferredTypes())
        .isEqualTo(
            Map.of(
                "at",
                "geo_point",
                "ip",
                "ip",
                "note",
                "text",
                "items",
                "nested",
                "items.n",
                "long",
                "job",
                "keyword"));
    assertThat(data.definition().fields()).containsKey("job.keyword");
  }

  @Test
  void mapping_decidesHowCellsAreRead() throws IOException {
    IndexDefinition keyword = IndexDefinition.EMPTY.withTypes(Map.of("v", "keyword"));
    assertThat(values(open(bytes(column("1,234")), TERMS_OF_V, keyword, Hints.NONE)))
        .containsExactly("1,234");
    assertThat(values(open(bytes("{'v':1.10}"), TERMS_OF_V, keyword, Hints.NONE)))
        .containsExactly("1.10");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'v':1}~{'v':2~{'v':3}          | :2: Unexpected character
      {'v':1}~~{'v':2,'x':oops}       | :3: Unrecognized token 'oops'
      {'v':1}~{'v':                   | :2: the file ends in the middle
      {'v':1}~17                      | :2: a document must be a JSON object
      {'v':1}~{'v':1,'v':2}           | :2: the key "v" is there twice
      {'v':1}~{'v':Infinity}          | :2: Infinity cannot be indexed
      {'index':{}}~{'v':1}~{'v':2}    | :3: expected an action
      {'index':{}}~{'v':1}~{'index':{}} | :3: this action has no document
      {'delete':{'_id':1}}            | :1: a data file takes only index and create
      x,v~1,2~1,2~1,2~1,2~1,2,3       | :6: this row has 3 cells
      x,v~'a~b',2~~1,12 kg            | :5: v has to be a number, but here it is "12 kg"
      x,v~1,2~1,'open~1,2             | :3: Missing closing quote
      v,v~1,2                         | :1: two columns are named "v"
      ~~                              | : there are no documents
      """)
  void brokenFile_isRefusedWithItsLineAndCause(String content, String message) {
    assertThatThrownBy(() -> documents(open(content.replace('~', '\n'), SUM_OF_V)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("data" + message);
  }

  @Test
  void skippedLines_areToldToTheUser() throws IOException {
    assertThat(open("Report\nx,v,y\n1,2,3\n1,N/A,3\n1,2\n1,2,3\nTotal,6,9\n", SUM_OF_V).notes())
        .containsExactly(
            "Took line 2 as the header, and skipped the text above it.",
                "Skipped line 7, a row of totals.",
            "Read rows that are shorter than the header as ending in empty cells: line 5.",
                "v: read markers such as N/A as no value: line 4.");
  }

  private static String column(String cells) {
    return Stream.of(cells.split(" & ", -1))
        .map(cell -> "0,'" + cell + "'\n")
        .collect(Collectors.joining("", "x,v\n", ""));
  }

  private static byte[] bytes(String content) {
    return content.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
  }

  @Test
  void anExponentBeyondAnyNumber_isRefusedWithItsLine() {
    assertThatThrownBy(() -> open("{'v':1}\n{'v':1e12345678901}\n", SUM_OF_V))
        .isInstanceOf(InputException.class)
        .hasMessageEndingWith(":2: \"1e12345678901\" cannot be indexed: its exponent is too large");
  }

  private Dataset open(String content, String search) throws IOException {
    return open(bytes(content), search, null, Hints.NONE);
  }

  private Dataset open(byte[] content, String search, IndexDefinition mapping, Hints hints)
      throws IOException {
    DataFile file = DataFile.of(Files.write(directory.resolve("data"), content));
    return new FileDataset(
        file, mapping, RequestReadsTest.reads(Json.parse(bytes(search))), hints, Progress.SILENT);
  }

  private static List<InputDocument> documents(Dataset data) {
    List<InputDocument> documents = new ArrayList<>();
    data.forEach(documents::add, Progress.SILENT);
    return documents;
  }

  private static List<String> values(Dataset data) {
    return documents(data).stream().map(document -> document.fields().path("v").asText()).toList();
  }
}
