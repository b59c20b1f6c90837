package dev.shardlab.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.report.html.Chart;
import dev.shardlab.report.html.PageBlock;
import dev.shardlab.report.html.Section;
import dev.shardlab.report.html.Sheet;
import dev.shardlab.text.Table;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.workload.Fault;
import dev.shardlab.workload.RequestCounts;
import dev.shardlab.workload.WorkloadReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A workload on the page: its tables, and each client's latency and trouble over time. */
final class WorkloadSection {
  private static final int MOST_RUNS_DRAWN = 8;

  private record Quantity(String name, ToDoubleFunction<RequestCounts> value) {}

  private static final Quantity P99 =
      new Quantity("99th percentile", counts -> counts.latency().p99());
  private static final List<Quantity> LATENCIES =
      List.of(
          P99,
          new Quantity("95th percentile", counts -> counts.latency().p95()),
          new Quantity("Median", counts -> counts.latency().p50()));
  private static final List<Quantity> TROUBLES =
      List.of(
          new Quantity(
              "Partial or failed", counts -> (double) (counts.partial() + counts.failed())),
          new Quantity("Failed", counts -> (double) counts.failed()),
          new Quantity("Timed out", counts -> (double) counts.timedOut()),
          new Quantity("429", counts -> (double) counts.rejected()));

  private WorkloadSection() {}

  static Section of(List<WorkloadReport> runs) {
    WorkloadText text = new WorkloadText(runs);
    List<PageBlock> blocks = new ArrayList<>(List.of(PageBlock.Grid.of(text.clients())));
    List<WorkloadReport> drawn = runs.stream().limit(MOST_RUNS_DRAWN).toList();
    List<Chart.Mark> marks = new ArrayList<>();
    for (Fault.Scheduled due : text.faults()) {
      String number = String.valueOf(marks.size() + 1);
      marks.add(new Chart.Mark(due.at().toMillis() / 1e3, number));
      blocks.add(new PageBlock.Note("Fault " + number + ". " + WorkloadText.fault(due)));
    }
    for (int client = 0; client < runs.get(0).clients().size(); client++) {
      blocks.addAll(charts(drawn, client, marks));
    }
    if (drawn.size() < runs.size()) {
      blocks.add(
          new PageBlock.Note(
              "The charts show " + drawn.size() + " of " + Words.count(runs.size(), "run") + "."));
    }
    addTable(blocks, "Caches, and the best hit rate of any policy", text.caches());
    addTable(blocks, "Modelled cost", text.costs());
    addTable(blocks, "Partial answers against the truth", text.partialErrors());
    addTable(blocks, "Errors", text.errors());
    return new Section(
        "Workload",
        text.heading(),
        Tone.PLAIN,
        blocks,
        runs.stream().map(WorkloadSection::timeline).toList());
  }

  private static void addTable(List<PageBlock> blocks, String heading, Table table) {
    if (!table.isEmpty()) {
      blocks.addAll(List.of(new PageBlock.Heading(heading), PageBlock.Grid.of(table)));
    }
  }

  private static List<Chart> charts(List<WorkloadReport> runs, int client, List<Chart.Mark> marks) {
    Chart latency =
        chart(runs, client, "modelled latency", Chart.Unit.MILLISECONDS, LATENCIES, marks);
    boolean healthy =
        runs.stream()
            .map(run -> run.clients().get(client).total())
            .allMatch(total -> total.whole() == total.requests());
    return healthy
        ? List.of(latency)
        : List.of(
            latency,
            chart(runs, client, "requests in trouble", Chart.Unit.NUMBER, TROUBLES, marks));
  }

  /** Several runs leave room for the first quantity only. */
  private static Chart chart(
      List<WorkloadReport> runs,
      int client,
      String what,
      Chart.Unit unit,
      List<Quantity> quantities,
      List<Chart.Mark> marks) {
    WorkloadReport first = runs.get(0);
    boolean single = runs.size() == 1;
    List<Chart.Line> lines =
        single
            ? quantities.stream()
                .map(quantity -> line(quantity.name(), first, client, quantity))
                .toList()
            : runs.stream().map(run -> line(label(run), run, client, quantities.get(0))).toList();
    return new Chart.Lines(
        first.clients().get(client).name() + ": " + what,
        Chart.Axis.of("Modelled time", Chart.Unit.SECONDS),
        Chart.Axis.of(
            single
                ? Character.toUpperCase(what.charAt(0)) + what.substring(1)
                : quantities.get(0).name(),
            unit),
        lines,
        marks);
  }

  private static Chart.Line line(String name, WorkloadReport run, int client, Quantity quantity) {
    List<RequestCounts> timeline = run.clients().get(client).timeline();
    double seconds = run.workload().window().toNanos() / 1e9;
    return new Chart.Line(
        name,
        IntStream.range(0, timeline.size())
            .mapToObj(
                step ->
                    Chart.Point.of(
                        (step + 0.5) * seconds, quantity.value().applyAsDouble(timeline.get(step))))
            .toList());
  }

  private static String label(WorkloadReport run) {
    return run.variables()
        .propertyStream()
        .map(variable -> variable.getKey() + " " + SweepTable.label(variable.getValue()))
        .collect(Collectors.joining(", "));
  }

  private static Sheet timeline(WorkloadReport run) {
    List<ObjectNode> rows = new ArrayList<>();
    for (Map.Entry<String, JsonNode> client : run.toJson().path("clients").properties()) {
      for (JsonNode window : client.getValue().path("timeline")) {
        ObjectNode row =
            run.variables().deepCopy().put("client", client.getKey()).setAll((ObjectNode) window);
        window
            .path("modelled_ms")
            .forEachEntry((name, millis) -> row.set("modelled_ms_" + name, millis));
        rows.add(row.without("modelled_ms"));
      }
    }
    return new Sheet("timeline", rows);
  }
}
