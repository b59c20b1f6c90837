package dev.shardlab.input;

import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One file format. */
interface DocumentReader {
  Dialect dialect();

  /** Empty where the format has no header. */
  default List<String> columns() {
    return List.of();
  }

  /** The paths that the file shows to be multi-fields, such as {@code city.raw}. */
  default Set<String> multiFields() {
    return Set.of();
  }

  /** How many lines come before the first that may hold a document. */
  default long headerLines() {
    return 0;
  }

  /** A scanner for one thread, or null if none can read this file. */
  @Nullable LineScanner scanner(FieldSelection selection, DocumentBlock block);

  /**
   * Streams the selected fields of each document, and returns notes on what was skipped.
   *
   * @param from the first line, or that at which a scanner stopped
   */
  List<String> read(
      InputStream in, LineStart from, FieldSelection selection, Consumer<InputDocument> consumer);

  /** The notes on a file that scanners took to its end. */
  default List<String> notesOfScan() {
    return List.of();
  }
}
