package dev.shardlab.input;

import dev.shardlab.column.ByteWords;
import dev.shardlab.json.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Scans the rows of a table, for as long as each is a line of data that fills the header. */
final class CsvLineScanner implements LineScanner {
  private final byte separator;
  private final int width;
  private final byte[] firstName;
  private final Predicate<List<String>> isData;
  private final DocumentBlock block;
  private final int[] positions;
  private final RawValues[] columns;

  /**
   * Where each cell's text starts and ends. One more than the header has room for a separator at
   * the end.
   */
  private final int[] starts;

  private final int[] ends;

  /** Whether a quoted cell of this row has doubled quotes. */
  private boolean hasEscapes;

  /**
   * @param selected by position, the fields to keep
   * @param isData false for the cells of what may be a comment, a rule, a header or the totals
   */
  CsvLineScanner(
      CsvLayout layout,
      SortedMap<Integer, String> selected,
      Predicate<List<String>> isData,
      DocumentBlock block) {
    this.separator = (byte) layout.separator();
    this.width = layout.columns().size();
    this.firstName = layout.columns().get(0).getBytes(StandardCharsets.UTF_8);
    this.isData = isData;
    this.block = block;
    this.positions = selected.keySet().stream().mapToInt(Integer::intValue).toArray();
    this.columns = selected.values().stream().map(block::topLevel).toArray(RawValues[]::new);
    this.starts = new int[width + 1];
    this.ends = new int[width + 1];
  }

  @Override
  public int scan(byte[] bytes, int start, int line) {
    hasEscapes = false;
    int cells = 0;
    int at = start - 1;
    do {
      at = cells > width ? STOP : cell(bytes, at + 1, cells++);
      if (at == STOP) {
        return STOP;
      }
    } while (bytes[at] == separator);
    int next = LineScanner.afterLineEnd(bytes, at);
    if (next == STOP || (cells > width && starts[width] < ends[width])) {
      return STOP;
    }
    if (cells < width || !startsAsData(bytes)) {
      List<String> texts = IntStream.range(0, cells).mapToObj(cell -> text(bytes, cell)).toList();
      if (texts.stream().allMatch(String::isEmpty)) {
        return next;
      }
      if (cells < width || !isData.test(texts)) {
        return STOP;
      }
    }
    for (int column = 0; column < positions.length; column++) {
      copy(bytes, positions[column], columns[column]);
    }
    block.endDocument(line);
    return next;
  }

  /** Notes the cell's text, and returns where the cell ends. */
  private int cell(byte[] bytes, int start, int cell) {
    int first = afterSpace(bytes, start);
    if (bytes[first] != '"') {
      starts[cell] = first;
      ends[cell] = find(bytes, first, separator);
      return ends[cell];
    }
    int close = find(bytes, first + 1, (byte) '"');
    while (close != STOP && bytes[close] == '"' && bytes[close + 1] == '"') {
      hasEscapes = true;
      close = find(bytes, close + 2, (byte) '"');
    }
    starts[cell] = first + 1;
    ends[cell] = close;
    return close == STOP || bytes[close] != '"' ? STOP : afterSpace(bytes, close + 1);
  }

  /**
   * The place of the mark or the line's end. Stops at other control characters, and malformed
   * UTF-8.
   */
  private static int find(byte[] bytes, int start, byte mark) {
    for (int at = start; ; ) {
      long word = ByteWords.at(bytes, at);
      long special = ByteWords.equalTo(word, mark) | ByteWords.controlOrWide(word);
      if (special == 0) {
        at += Long.BYTES;
        continue;
      }
      at += ByteWords.first(special);
      if (bytes[at] == mark || bytes[at] == '\n' || bytes[at] == '\r') {
        return at;
      }
      int length = bytes[at] == '\t' ? 1 : Utf8.sequenceLength(bytes, at, bytes.length);
      if (length == 0) {
        return STOP;
      }
      at += length;
    }
  }

  /** Tells most rows of data by their first cell, without making strings. */
  private boolean startsAsData(byte[] bytes) {
    int from = starts[0];
    int to = ends[0];
    if (!isAsWritten(bytes, from, to)) {
      return false;
    }
    int first = bytes[from] | ' '; // In lower case.
    int last = bytes[to - 1] | ' ';
    boolean mayBeTotal =
        (first == 't' || first == 'g' || first == 's')
            && (last == 'l' || last == 's' || last == 'm');
    boolean mayBeRule = "-=_+:".indexOf(bytes[to - 1]) >= 0;
    return !mayBeTotal
        && !mayBeRule
        && bytes[from] != '#'
        && (to - from != firstName.length
            || !Arrays.equals(bytes, from, to, firstName, 0, firstName.length));
  }

  private void copy(byte[] bytes, int cell, RawValues into) {
    if (isAsWritten(bytes, starts[cell], ends[cell])) {
      into.add(true, bytes, starts[cell], ends[cell]);
    } else if (starts[cell] < ends[cell]) {
      byte[] text = text(bytes, cell).getBytes(StandardCharsets.UTF_8);
      if (text.length > 0) {
        into.add(true, text, 0, text.length);
      }
    }
  }

  /** Whether there is text, with no quotes to undouble and surely no white space to strip. */
  private boolean isAsWritten(byte[] bytes, int from, int to) {
    return from < to
        && !hasEscapes
        && (bytes[from] < 0 ? !leadsWideSpace(bytes[from]) : bytes[from] > ' ')
        && (bytes[to - 1] < 0
            ? to - from < 3 || !leadsWideSpace(bytes[to - 3])
            : bytes[to - 1] > ' ');
  }

  /** Beyond ASCII, all white space lies between U+1000 and U+3FFF. */
  private static boolean leadsWideSpace(byte lead) {
    return lead >= (byte) 0xE1 && lead <= (byte) 0xE3;
  }

  private String text(byte[] bytes, int cell) {
    String text =
        new String(bytes, starts[cell], ends[cell] - starts[cell], StandardCharsets.UTF_8);
    boolean isQuoted = starts[cell] > 0 && bytes[starts[cell] - 1] == '"';
    return (isQuoted ? text.replace("\"\"", "\"") : text).strip();
  }

  private int afterSpace(byte[] bytes, int start) {
    int at = start;
    while (bytes[at] == ' ' || (bytes[at] == '\t' && separator != '\t')) {
      at++;
    }
    return at;
  }
}
