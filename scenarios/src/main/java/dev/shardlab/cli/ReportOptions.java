package dev.shardlab.cli;

import dev.shardlab.report.FolderReport;
import dev.shardlab.report.Report;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where results go besides the terminal. */
final class ReportOptions {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Also write report.html, report.json and CSV files into this directory.")
  @Nullable Path directory;

  Report around(Report printed, Terminal terminal, boolean everyRow) {
    return directory == null
        ? printed
        : new FolderReport(printed, directory, everyRow, terminal.err());
  }
}
