package dev.shardlab.report;

import dev.shardlab.audit.Audit;
import dev.shardlab.dashboard.ExportEdit;
import dev.shardlab.dashboard.ExportFile;
import dev.shardlab.text.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes each export again with its fixes, beside the report. */
public final class CorrectedExports {
  private CorrectedExports() {}

  /** {@code shop.ndjson} becomes {@code shop.corrected.ndjson}. */
  public static void write(List<ExportFile> exports, Audit audit, Path directory, PrintWriter err) {
    Set<String> taken = new HashSet<>();
    for (ExportFile export : exports) {
      String original =
          export.name().replaceFirst("^.*[/\\\\]", "").replaceFirst("\\.(gz|zst|zstd|bz2|xz)$", "");
      int dot = original.lastIndexOf('.');
      String stem = dot < 0 ? original : original.substring(0, dot);
      String ending = ".corrected" + (dot < 0 ? ".json" : original.substring(dot));
      String name = stem + ending;
      for (int number = 2; !taken.add(name); number++) {
        name = stem + "-" + number + ending;
      }
      List<ExportEdit> edits = audit.editsOf(export);
      Path file = directory.resolve(name);
      try {
        Files.writeString(file, export.corrected(edits));
      } catch (IOException e) {
        throw new UncheckedIOException(file + ": cannot write it: " + e.getMessage(), e);
      }
      long changes = edits.stream().map(edit -> edit.target().address()).distinct().count();
      err.println("Wrote " + file + ", with " + Words.count(changes, "change"));
    }
  }
}
