package dev.shardlab.input;

import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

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

  /** Streams the selected fields of each document, and returns notes on what was skipped. */
  List<String> read(InputStream in, FieldSelection selection, Consumer<InputDocument> consumer);
}
