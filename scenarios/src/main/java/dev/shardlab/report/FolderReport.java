package dev.shardlab.report;

import dev.shardlab.audit.Audit;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.lab.Load;
import dev.shardlab.print.Labels;
import dev.shardlab.print.MeasurementText;
import dev.shardlab.report.html.Page;
import dev.shardlab.report.html.Section;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.scenario.Scenario;
import dev.shardlab.text.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Passes everything on to another report, and in the end writes a page with its CSV and JSON. */
public final class FolderReport implements Report {
  /** The page of a single command goes from what is wrong, to what to do, to why. */
  private static final List<Class<?>> READING_ORDER =
      List.of(
          Outcome.Measured.class,
          Outcome.Predicted.class,
          Outcome.Alerted.class,
          Outcome.Compared.class,
          Outcome.Advised.class,
          Outcome.Swept.class,
          Outcome.Explained.class);

  private final StringWriter json = new StringWriter();
  private final List<Report> others;
  private final Path directory;
  private final boolean everyRow;
  private final PrintWriter err;
  private final List<String> titles = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Outcome> outcomes = new ArrayList<>();

  /** Makes the directory at once, so that a bad name does not cost a long run. */
  public FolderReport(Report printed, Path directory, boolean everyRow, PrintWriter err) {
    this.others = List.of(printed, new JsonReport(new PrintWriter(json)));
    this.directory = directory;
    this.everyRow = everyRow;
    this.err = err;
    try {
      Files.createDirectories(directory);
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  @Override
  public void begin(Scenario scenario) {
    others.forEach(report -> report.begin(scenario));
    titles.add(Objects.requireNonNullElse(scenario.title(), scenario.file()));
  }

  @Override
  public void add(Outcome outcome) {
    others.forEach(report -> report.add(outcome));
    outcomes.add(outcome);
    if (outcome instanceof Outcome.Loaded loaded) {
      notes.add(TextReport.loaded("Loaded", loaded.load()));
      notes.addAll(notesOf(loaded.load()));
    } else if (outcome instanceof Outcome.Reindexed reindexed) {
      notes.add(TextReport.loaded("Reindexed", reindexed.load()));
    }
  }

  @Override
  public void end(boolean passed) {
    others.forEach(report -> report.end(passed));
    // Advice follows the last verdict, and otherwise the steps keep their order.
    int lastVerdict =
        IntStream.range(0, outcomes.size())
            .filter(step -> outcomes.get(step) instanceof Outcome.Measured)
            .max()
            .orElse(0);
    outcomes
        .subList(0, Math.min(lastVerdict + 1, outcomes.size()))
        .sort(Comparator.comparing(Outcome.Advised.class::isInstance));
    write(
        titles.get(0)
            + (titles.size() == 1
                ? ""
                : " (and " + Words.count(titles.size() - 1, "more file") + ")"));
  }

  @Override
  public void single(Findings findings) {
    others.forEach(report -> report.single(findings));
    String source = findings.load().source();
    notes.add(
        source
            + ": "
            + TextReport.size(findings.load())
            + MeasurementText.asAnswered(findings.engine())
            + ".");
    for (Outcome outcome : findings.outcomes()) {
      if (outcome instanceof Outcome.Searched searched) {
        notes.add(searched.cost().sentence());
      } else if (outcome instanceof Outcome.OnlyForTheseDocuments) {
        notes.add(Outcome.OnlyForTheseDocuments.SENTENCE);
      }
    }
    if (findings.outcomes().get(0) instanceof Outcome.Audited audited) {
      Audit audit = audited.audit();
      notes.add(
          0,
          "Audited on "
              + Labels.time(audit.date().truncatedTo(ChronoUnit.MINUTES), ZoneOffset.UTC)
              + " UTC.");
      notes.addAll(AuditText.notes(audit));
      write(
          AuditSections.title(audit), AuditSections.of(audit, notesOf(findings.load()), everyRow));
      return;
    }
    notes.addAll(notesOf(findings.load()));
    Stream.concat(findings.outcomes().stream(), findings.background().get().stream())
        .sorted(Comparator.comparingInt(outcome -> READING_ORDER.indexOf(outcome.getClass())))
        .forEach(outcomes::add);
    write(source.substring(source.lastIndexOf('/') + 1));
  }

  private static List<String> notesOf(Load load) {
    return Stream.concat(
            load.inferredTypes().isEmpty()
                ? Stream.empty()
                : Stream.of(TextReport.inferredTypes(load)),
            load.notes().stream())
        .toList();
  }

  private void write(String title) {
    write(title, Sections.of(outcomes, everyRow));
  }

  private void write(String title, List<Section> sections) {
    try {
      err.println("Wrote " + new Page(title, notes, sections, json.toString()).write(directory));
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private RuntimeException unwritable(IOException failure) {
    String cause =
        failure instanceof FileAlreadyExistsException
            ? "it is a file, not a directory"
            : failure instanceof AccessDeniedException ? "no permission" : failure.getMessage();
    InputException error =
        Place.of(directory.toString()).error("cannot write the report there: " + cause);
    // A full disk is not the user's mistake. A failed write names no file, unlike a bad path.
    boolean badPath =
        failure instanceof FileSystemException path
            && !String.valueOf(path.getReason()).contains("space");
    return badPath ? error : new UncheckedIOException(error.getMessage(), failure);
  }
}
