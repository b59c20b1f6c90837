package dev.shardlab.input;

import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;

/** One file format. */
interface DocumentReader {
  /** Streams the selected fields of each document, and returns notes on what was skipped. */
  List<String> read(InputStream in, FieldSelection selection, Consumer<Document> consumer);
}
