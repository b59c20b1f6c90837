package dev.shardlab.report;

import dev.shardlab.cache.Lookups;
import dev.shardlab.print.Labels;
import dev.shardlab.query.MissReason;
import dev.shardlab.text.Table;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.time.Durations;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Value;
import dev.shardlab.workload.ClientReport;
import dev.shardlab.workload.ClusterCounters;
import dev.shardlab.workload.Fault;
import dev.shardlab.workload.PartialAnswerErrors;
import dev.shardlab.workload.RequestCounts;
import dev.shardlab.workload.WorkloadReport;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The tables and sentences of a workload. In a sweep, each row starts with its run's values. */
final class WorkloadText {
  private static final List<String> COUNTS =
      List.of("Requests", "Partial", "Failed", "Timed out", "429");
  private static final List<String> TIMES = List.of("p50 ms", "p95 ms", "p99 ms", "Max ms");

  private final List<WorkloadReport> runs;
  private final List<String> variables;

  WorkloadText(List<WorkloadReport> runs) {
    this.runs = runs;
    this.variables = runs.get(0).variables().propertyStream().map(Map.Entry::getKey).toList();
  }

  void print(PrintWriter out) {
    out.println(heading());
    if (runs.size() > 1) {
      faults().forEach(due -> out.println("  " + fault(due)));
    }
    List<Table> tables = new ArrayList<>(List.of(clients()));
    if (runs.size() == 1) {
      runs.get(0).clients().forEach(client -> tables.add(timeline(runs.get(0), client)));
    }
    tables.addAll(List.of(caches(), costs(), partialErrors(), errors()));
    for (Table table : tables) {
      if (!table.isEmpty()) {
        out.println();
        table.print(out, "  ");
      }
    }
  }

  String heading() {
    List<String> facts = new ArrayList<>();
    shared(run -> Durations.print(run.workload().length()))
        .ifPresent(length -> facts.add(" of " + length));
    shared(
            run ->
                Words.count(run.cluster().nodes(), "node")
                    + " with "
                    + Words.count(run.cluster().cores(), "core"))
        .ifPresent(nodes -> facts.add(" on " + nodes));
    return "Workload"
        + String.join("", facts)
        + (variables.isEmpty() ? "" : ", sweep of " + Words.list(variables))
        + ". All times are modelled, not measured.";
  }

  /** Those of all runs, each once. */
  List<Fault.Scheduled> faults() {
    Set<String> seen = new HashSet<>();
    return runs.stream()
        .flatMap(run -> run.workload().faults().stream())
        .filter(due -> seen.add(fault(due)))
        .toList();
  }

  static String fault(Fault.Scheduled due) {
    return "At " + seconds(due.at()) + ", " + due.fault().description() + ".";
  }

  Table clients() {
    Table table = table("<>>>>>>>>>", concat(List.of("Client"), COUNTS, TIMES));
    eachClient(
        (run, client) ->
            table.row(
                row(run, concat(List.of(Words.key(client.name())), cells(client.total()))),
                tone(client.total())));
    return table;
  }

  /** By the time at which requests were sent, with each fault above the window that it falls in. */
  static Table timeline(WorkloadReport run, ClientReport client) {
    Table table =
        new Table("<>>>>>>>>>", concat(List.of(Words.key(client.name()) + " from"), COUNTS, TIMES));
    Duration window = run.workload().window();
    for (int step = 0; step < client.timeline().size(); step++) {
      for (Fault.Scheduled due : run.workload().faults()) {
        if (due.at().dividedBy(window) == step) {
          table.text("-- " + fault(due));
        }
      }
      RequestCounts counts = client.timeline().get(step);
      table.row(concat(List.of(seconds(window.multipliedBy(step))), cells(counts)), tone(counts));
    }
    return table;
  }

  Table caches() {
    Table table = table("<>>><", List.of("Cache", "Look-ups", "Hits", "Best possible", "Misses"));
    for (WorkloadReport run : runs) {
      addCache(table, run, "request", run.caches().requests());
      addCache(table, run, "query", run.caches().queries());
    }
    return table;
  }

  Table costs() {
    Table table =
        table(">>>>", List.of("Search CPU ms", "Write CPU ms", "kB between nodes", "Failovers"));
    for (WorkloadReport run : runs) {
      ClusterCounters counters = run.counters();
      table.row(
          row(
              run,
              List.of(
                  count(counters.searchTime().toMillis()),
                  count(counters.writeTime().toMillis()),
                  count(counters.bytesSent() / 1000),
                  count(counters.failovers()))));
    }
    return table;
  }

  Table partialErrors() {
    Table table =
        table(
            "<>>>><",
            List.of(
                "Client", "Partial answers", "Wrong", "Wrong buckets", "Median error", "Worst"));
    eachClient(
        (run, client) -> {
          PartialAnswerErrors partialErrors = client.partialErrors();
          if (partialErrors.answers() > 0) {
            table.row(
                row(
                    run,
                    List.of(
                        Words.key(client.name()),
                        count(partialErrors.answers()),
                        count(partialErrors.wrong())
                            + (partialErrors.unchecked() == 0
                                ? ""
                                : " (" + count(partialErrors.unchecked()) + " unchecked)"),
                        count(partialErrors.wrongBuckets()),
                        Labels.relativeError(partialErrors.medianError()),
                        worst(partialErrors.worst()))),
                Tone.of(
                    partialErrors.unchecked() + partialErrors.wrong() + partialErrors.wrongBuckets()
                        == 0));
          }
        });
    return table;
  }

  Table errors() {
    Table table = table("<><<", List.of("Client", "Requests", "Error", "First reason"));
    eachClient(
        (run, client) ->
            client
                .errors()
                .forEach(
                    kind ->
                        table.row(
                            row(
                                run,
                                List.of(
                                    Words.key(client.name()),
                                    count(kind.requests()),
                                    kind.type(),
                                    Words.key(kind.firstReason()))))));
    return table;
  }

  /** A cache that was off throughout gets no row. */
  private void addCache(Table table, WorkloadReport run, String name, Lookups lookups) {
    if (lookups.total() > lookups.misses().getOrDefault(MissReason.TURNED_OFF, 0L)) {
      String reasons =
          lookups.misses().entrySet().stream()
              .sorted(Map.Entry.<MissReason, Long>comparingByValue().reversed())
              .map(miss -> count(miss.getValue()) + " " + describe(miss.getKey()))
              .collect(Collectors.joining(", "));
      table.row(
          row(
              run,
              List.of(
                  name,
                  count(lookups.total()),
                  rate(lookups.hitRate()),
                  rate(lookups.bestHitRate()),
                  reasons)));
    }
  }

  private Table table(String alignments, List<String> headings) {
    return new Table("<".repeat(variables.size()) + alignments, concat(variables, headings));
  }

  private static List<String> row(WorkloadReport run, List<String> cells) {
    return concat(run.variables().valueStream().map(SweepTable::label).toList(), cells);
  }

  private void eachClient(BiConsumer<WorkloadReport, ClientReport> action) {
    runs.forEach(run -> run.clients().forEach(client -> action.accept(run, client)));
  }

  private Optional<String> shared(Function<WorkloadReport, String> fact) {
    List<String> all = runs.stream().map(fact).distinct().toList();
    return all.size() == 1 ? Optional.of(all.get(0)) : Optional.empty();
  }

  /** Trouble that did not happen stays blank, so a healthy run has no columns for it. */
  private static List<String> cells(RequestCounts counts) {
    RequestCounts.Latency latency = counts.latency();
    return concat(
        List.of(count(counts.requests())),
        LongStream.of(counts.partial(), counts.failed(), counts.timedOut(), counts.rejected())
            .mapToObj(count -> count == 0 ? "" : count(count))
            .toList(),
        DoubleStream.of(latency.p50(), latency.p95(), latency.p99(), latency.max())
            .mapToObj(millis -> Words.number(millis, 2))
            .toList());
  }

  private static Tone tone(RequestCounts counts) {
    return counts.whole() == counts.requests() ? Tone.PLAIN : Tone.BAD;
  }

  private static String worst(Differences.@Nullable Worst worst) {
    if (worst == null) {
      return "";
    }
    Value value = worst.value();
    return Words.key(String.join(" > ", worst.path()))
        + ": "
        + Words.number(value.reported())
        + " for "
        + Words.number(value.truth());
  }

  /** Rounded down, so that 100% means every look-up. */
  private static String rate(double share) {
    return Words.number(Math.floor(share * 1000 + 1e-9) / 10, 1) + "%";
  }

  private static String seconds(Duration time) {
    return Words.number(time.toMillis() / 1e3) + " s";
  }

  private static String count(long count) {
    return Words.number((double) count);
  }

  @SafeVarargs
  private static List<String> concat(List<String>... parts) {
    List<String> all = new ArrayList<>();
    for (List<String> part : parts) {
      all.addAll(part);
    }
    return all;
  }

  private static String describe(MissReason reason) {
    return reason == MissReason.FIRST_SIGHT
        ? "not asked before"
        : reason.toString().replace('_', ' ');
  }
}
