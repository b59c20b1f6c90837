package dev.shardlab.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Reads a file into {@link DocumentBlock}s: on all cores for as far as its scanner goes, and then
 * on one.
 */
record BlockReader(
    DocumentReader reader, FieldSelection selection, Supplier<DocumentBlock> blocks) {
  private static final int BLOCK_DOCUMENTS = 4_096;

  /**
   * Hands over the blocks in order, one at a time, and returns notes on what was skipped.
   *
   * @param start the position of the file, as {@link DataFiles} counts
   */
  List<String> read(DataFile file, long start, Progress progress, Consumer<DocumentBlock> consumer)
      throws IOException {
    String job = "Reading " + file.name();
    LineStart rest = LineStart.FIRST;
    if (reader.scanner(selection, blocks.get()) != null) {
      try (InputStream in = file.open(job, progress)) {
        rest =
            ParallelScan.run(
                in, Files.size(file.path()), reader.headerLines(), () -> worker(start, consumer));
      }
    }
    if (rest == null) {
      return reader.notesOfScan();
    }
    DocumentBlock block = blocks.get();
    try (InputStream in = file.open(job, progress)) {
      return reader.read(
          in,
          rest,
          selection,
          document -> {
            block.add(document);
            if (block.size() >= BLOCK_DOCUMENTS) {
              handOver(block, start, consumer);
            }
          });
    } finally {
      // After an error too, since a fault in an earlier document is the one to report.
      handOver(block, start, consumer);
    }
  }

  private ParallelScan.Worker worker(long start, Consumer<DocumentBlock> consumer) {
    DocumentBlock block = blocks.get();
    FieldSelection own = selection.copy();
    return new ParallelScan.Worker(
        requireNonNull(reader.scanner(own, block)),
        line -> {
          selection.learn(own);
          handOver(block, start + line, consumer);
        });
  }

  private static void handOver(
      DocumentBlock block, long position, Consumer<DocumentBlock> consumer) {
    block.place(position);
    try {
      consumer.accept(block);
    } finally {
      block.clear();
    }
  }
}
