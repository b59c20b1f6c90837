package dev.shardlab.bench.race;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.support.MarkdownTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Runs the contenders side by side, and prints the tables. A ratio above 1 favours Shardlab. */
final class RaceRunner {
  private final Contender shardlab;
  private final List<Contender> peers;
  private final @Nullable Contender sql;
  private final List<Contender> all = new ArrayList<>();
  private final PrintWriter out;

  RaceRunner(Contender shardlab, List<Contender> peers, @Nullable Contender sql, PrintWriter out) {
    this.shardlab = shardlab;
    this.peers = peers;
    this.sql = sql;
    this.out = out;
    all.add(shardlab);
    all.addAll(peers);
    if (sql != null) {
      all.add(sql);
    }
  }

  void load(List<RaceIndex> indices) throws IOException {
    MarkdownTable table = table("Load, thousand documents a second", "Ratio to fastest peer");
    for (RaceIndex index : indices) {
      List<Contender> loading = all.stream().filter(contender -> contender.needs(index)).toList();
      if (loading.isEmpty()) {
        continue;
      }
      Map<Contender, Double> seconds = new LinkedHashMap<>();
      try (BulkFiles bulks = BulkFiles.generate(index)) {
        for (Contender contender : loading) {
          seconds.put(contender, contender.load(index, bulks));
        }
      }
      table.row(
          index.name() + " (" + index.documents() + ")",
          cells(times(seconds).map(time -> index.documents() / time / 1e3), ratio(seconds, peers)));
    }
  }

  /** Returns the disagreements. A peer's cell is blank where it could not answer. */
  List<String> search(List<RaceSearch> searches, Stopwatch stopwatch) {
    MarkdownTable table = table("Median milliseconds", "Ratio to fastest peer", "Ratio to DuckDB");
    Map<String, Ratios> groups = new TreeMap<>();
    List<String> disagreements = new ArrayList<>();
    for (RaceSearch search : searches) {
      Map<Contender, JsonNode> answers = new LinkedHashMap<>();
      Map<Contender, Runnable> runners = new LinkedHashMap<>();
      for (Contender contender : all) {
        contender
            .prepare(search)
            .ifPresent(
                entry -> {
                  answers.put(contender, entry.answer());
                  runners.put(contender, entry.repeat());
                });
      }
      check(search, answers).forEach(fault -> disagreements.add(search.label() + ": " + fault));
      Map<Contender, Double> millis = stopwatch.medians(runners);
      double toPeers = ratio(millis, peers);
      double toSql = ratio(millis, sql == null ? List.of() : List.of(sql));
      table.row(search.label(), cells(times(millis), toPeers, toSql));
      addRatio(groups, search.group() + ", to the fastest peer", search, toPeers);
      addRatio(groups, search.group() + ", to DuckDB", search, toSql);
    }
    Ratios.print(groups, out);
    return disagreements;
  }

  private List<String> check(RaceSearch search, Map<Contender, JsonNode> answers) {
    JsonNode ours = answers.get(shardlab);
    if (ours == null) {
      return List.of("Shardlab does not answer");
    }
    Map<String, JsonNode> theirs = new LinkedHashMap<>();
    peers.stream()
        .filter(answers::containsKey)
        .forEach(peer -> theirs.put(peer.name(), requireNonNull(answers.get(peer))));
    List<String> faults = new ArrayList<>();
    AnswerCheck.withPeers(search, ours, theirs).ifPresent(faults::add);
    JsonNode cells = answers.get(sql);
    if (cells != null) {
      AnswerCheck.withSql(search, ours, cells).ifPresent(faults::add);
    }
    return faults;
  }

  private static void addRatio(
      Map<String, Ratios> groups, String group, RaceSearch search, double ratio) {
    if (!Double.isNaN(ratio)) {
      groups.computeIfAbsent(group, name -> new Ratios()).add(search.name(), ratio);
    }
  }

  /** The fastest rival's time over Shardlab's, or NaN without either. */
  private double ratio(Map<Contender, Double> times, List<Contender> others) {
    double fastest =
        others.stream().filter(times::containsKey).mapToDouble(times::get).min().orElse(Double.NaN);
    return fastest / times.getOrDefault(shardlab, Double.NaN);
  }

  private DoubleStream times(Map<Contender, Double> times) {
    return all.stream().mapToDouble(contender -> times.getOrDefault(contender, Double.NaN));
  }

  private MarkdownTable table(String corner, String... ratios) {
    List<String> headings = new ArrayList<>(all.stream().map(Contender::name).toList());
    headings.addAll(List.of(ratios));
    return new MarkdownTable(out, corner, headings);
  }

  private static List<String> cells(DoubleStream figures, double... ratios) {
    return DoubleStream.concat(figures, DoubleStream.of(ratios))
        .mapToObj(MarkdownTable::figure)
        .toList();
  }
}
