package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportFolderTest {
  private static final String TOP_TWO =
      "{\"aggs\": {\"best\": {\"terms\": {\"field\": \"product\", \"size\": 2, \"shard_size\": 2}}}}";
  private static final String SALES = " two-shards.csv --query - --shards 2 --out ";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          measure                | Reported against true, Shard by term
          measure --trials 5     | Reported against true, Advice, Sweep, Shard by term
          measure --reduce exact | Reported against true
          advise                 | Reported against true, Advice, Sweep, Shard by term
          explain --key oil      | Reported against true, Shard by term
          """)
  void aCommandsPage_tellsTheWholeStory_andItsJsonIsWhatWasPrinted(String command, String sections)
      throws IOException {
    Invocation run =
        Invocation.of(directory, TOP_TWO, command + SALES + directory + " --format json");

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(String.join(", ", sections(directory))).isEqualTo(sections);
    assertThat(directory.resolve("report.json")).hasContent(run.out());
  }

  @Test
  void theSheets_holdEveryValue_unrounded() throws IOException {
    Invocation.of(directory, TOP_TWO, "measure" + SALES + directory);

    assertThat(Files.readAllLines(directory.resolve("values.csv")))
        .containsExactly(
            "section,aggregation,key,value,reported,true,error,relative_error,bound,true_rank,bucket",
            "1,best,tea,doc_count,5,5,0,0,4,3,\"does not belong\"",
            "1,best,fig,doc_count,4,4,0,0,4,4,\"does not belong\"",
            "1,best,oil,doc_count,,6,,,,1,missing",
            "1,best,rye,doc_count,,5,,,,2,missing");
    assertThat(Files.readAllLines(directory.resolve("shards.csv")))
        .contains("2,best,oil,data,0,3,3,4,4,0,3");
  }

  @Test
  void hostileText_isEscapedInThePage_andDisarmedInTheSheets() throws IOException {
    Path folder = HostileReport.write(directory);

    String page = Files.readString(folder.resolve("report.html"));
    assertThat(page.substring(0, page.indexOf("</main>")))
        .doesNotContain("<script", "<img", "<i ", "://")
        .contains("&lt;script&gt;");
    assertThat(sections(folder))
        .containsExactly(
            "Reported against true", "Shard by term", "Sweep", "Advice", "Console", "Expectations");
    for (String sheet : List.of("values", "shards", "runs", "advice")) {
      assertThat(Files.readString(folder.resolve(sheet + ".csv")))
          .doesNotContainPattern("(?m)(^|,)\"?([=@+]|-[^\\d])");
    }
    assertThat(Files.readString(folder.resolve("values.csv")))
        .contains("'=1+1", "'@SUM(A1)", "'-a");
  }

  @Test
  void aSearchWithoutAList_getsAPageWithoutThePicture() throws IOException {
    Invocation.of(
        directory,
        "{\"aggs\": {\"n\": {\"value_count\": {\"field\": \"product\"}}}}",
        "measure" + SALES + directory);

    assertThat(sections(directory)).containsExactly("Reported against true");
  }

  @Test
  void aFileInTheWay_isRefusedBeforeAnyWork() throws IOException {
    Files.createFile(directory.resolve("taken"));

    Invocation run = Invocation.of(directory, TOP_TWO, "measure" + SALES + "taken");

    run.assertRefused("taken: cannot write the report there: it is a file");
    assertThat(run.out()).isEmpty();
  }

  private static List<String> sections(Path folder) throws IOException {
    return Pattern.compile("\"kind\">\\d+ · ([^<]*)")
        .matcher(Files.readString(folder.resolve("report.html")))
        .results()
        .map(kind -> kind.group(1))
        .toList();
  }
}
