package dev.shardlab.input;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A table's separator and header, judged from its first rows. */
record CsvLayout(
    char separator, long headerLine, List<String> columns, int rowsAbove, Dialect dialect) {
  private static final CsvFactory FACTORY =
      CsvFactory.builder().enable(CsvParser.Feature.TRIM_SPACES).build();
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int SAMPLE_ROWS = 100;

  /**
   * They go before the rest of a file, since the parser tells an encoding by the first four bytes.
   */
  private static final byte[] BLANK_LINES = {'\n', '\n', '\n', '\n'};

  /** A row's cells without the space around them, and the line on which the row starts. */
  record Row(List<String> cells, long line) {
    long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  static CsvLayout of(DataFile file) {
    char separator = ',';
    List<Row> sample = List.of();
    long bestScore = -1;
    InputException failure = null;
    for (char candidate : SEPARATORS) {
      List<Row> rows = new ArrayList<>();
      try (InputStream in = file.open("", Progress.SILENT)) {
        scan(
            file,
            in,
            LineStart.FIRST,
            candidate,
            row -> rows.add(row) && rows.size() < SAMPLE_ROWS);
      } catch (IOException e) {
        throw file.at(0).error(e);
      } catch (InputException e) {
        // Quotes that break under one separator may be sound under another.
        failure = failure == null ? e : failure;
      }
      long score = score(rows);
      if (score > bestScore) {
        separator = candidate;
        sample = rows;
        bestScore = score;
      }
    }
    if (sample.isEmpty()) {
      throw failure != null ? failure : file.at(0).error("there are no documents in it");
    }
    int header = findHeader(sample);
    List<String> columns = sample.get(header).cells();
    Dialect dialect =
        KibanaCsv.isExport(columns, sample)
            ? Dialect.KIBANA_CSV
            : separator == ';' ? Dialect.SEMICOLON_CSV : Dialect.CSV;
    return new CsvLayout(separator, sample.get(header).line(), columns, header, dialect);
  }

  /** Hands over each row that has something in it, for as long as the visitor returns true. */
  static void scan(
      DataFile file, InputStream in, LineStart from, char separator, Predicate<Row> visitor) {
    long linesAbove = from.offset() == 0 ? 0 : from.line() - 1 - BLANK_LINES.length;
    long line = from.line();
    try (CsvParser parser = FACTORY.createParser(from.offset() == 0 ? in : rest(in, from))) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
      while (parser.nextToken() == JsonToken.START_ARRAY) {
        List<String> cells = new ArrayList<>();
        boolean blank = true;
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
          if (cells.isEmpty()) {
            line = linesAbove + parser.currentTokenLocation().getLineNr();
          }
          String cell = parser.getText().strip();
          blank &= cell.isEmpty();
          cells.add(cell);
        }
        if (!blank && !visitor.test(new Row(cells, line))) {
          return;
        }
      }
    } catch (CharConversionException e) {
      throw file.at(0).error(e);
    } catch (IOException e) {
      throw file.at(line).error(e);
    }
  }

  private static InputStream rest(InputStream in, LineStart from) throws IOException {
    in.skipNBytes(from.offset());
    return new SequenceInputStream(new ByteArrayInputStream(BLANK_LINES), in);
  }

  /** The right separator gives the header and the most rows one width, and then the widest. */
  private static long score(List<Row> rows) {
    if (rows.isEmpty()) {
      return 0;
    }
    int width = rows.get(findHeader(rows)).cells().size();
    long fitting = rows.stream().filter(row -> row.cells().size() == width).count();
    return width == 1 ? 1 : fitting * Short.MAX_VALUE + width;
  }

  /** A title or a note above the table fills fewer cells than the table's rows do. */
  private static int findHeader(List<Row> rows) {
    long[] filled = rows.stream().mapToLong(Row::filled).sorted().toArray();
    long typical = filled[filled.length * 3 / 4];
    return IntStream.range(0, rows.size())
        .filter(
            index ->
                rows.get(index).filled() >= typical
                    || namesColumnsAfterAnIndex(rows.get(index), typical))
        .findFirst()
        .orElse(0);
  }

  /** pandas and R leave the first column, the row number, without a name. */
  private static boolean namesColumnsAfterAnIndex(Row row, long typical) {
    return row.cells().get(0).isEmpty() && row.filled() == typical - 1;
  }
}
