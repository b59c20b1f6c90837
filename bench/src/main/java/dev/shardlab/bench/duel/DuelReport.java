package dev.shardlab.bench.duel;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The counts of a duel, and one example of each kind of difference. */
final class DuelReport {
  private final Map<Explanation, Integer> explained = new EnumMap<>(Explanation.class);
  private final Map<String, Integer> counts = new TreeMap<>();
  private final Map<String, Finding> examples = new TreeMap<>();
  private final Map<String, Integer> peerFailures = new TreeMap<>();
  private int compared;
  private int agreed;
  private int refusedAlike;

  /** A request that the peer has no module for is not counted as compared. */
  void addExplained(Exchange exchange, Exchange.Verdict verdict) {
    verdict.explanations().forEach(explanation -> explained.merge(explanation, 1, Integer::sum));
    compared += verdict.explanations().stream().anyMatch(Explanation::skipsRequest) ? 0 : 1;
    if (verdict.explanations().contains(Explanation.PEER_FAILED)) {
      peerFailures.merge(exchange.expected().errorSummary(), 1, Integer::sum);
    }
    if (verdict.explanations().isEmpty()) {
      agreed++;
      refusedAlike += exchange.expected().refused() ? 1 : 0;
    }
  }

  boolean knows(String kind) {
    return examples.containsKey(kind);
  }

  void add(String kind, Finding finding) {
    compared++;
    counts.merge(kind, 1, Integer::sum);
    examples.putIfAbsent(kind, finding);
  }

  int compared() {
    return compared;
  }

  int agreed() {
    return agreed;
  }

  int unexplained() {
    return counts.values().stream().mapToInt(Integer::intValue).sum();
  }

  List<Finding> examples() {
    return List.copyOf(examples.values());
  }

  /** Prints the report, and writes each kind's script into the directory. */
  void print(PrintStream out, Path directory, String name) throws IOException {
    int number = 0;
    for (Map.Entry<String, Finding> example : examples.entrySet()) {
      Finding finding = example.getValue();
      Path script = Files.createDirectories(directory).resolve(name + "-" + ++number + ".console");
      Files.writeString(script, finding.toConsole());
      out.printf("%d x %s%n%s", counts.get(example.getKey()), script, finding.summary());
      out.println(finding.request().onlyReads() ? finding.request().payload() + "\n" : "");
    }
    peerFailures.forEach(
        (errorSummary, count) -> out.printf("%6d x from the peer: %.150s%n", count, errorSummary));
    explained.forEach(
        (explanation, count) -> out.printf("%6d explained: %s%n", count, explanation.reason()));
    out.printf(
        "%d requests compared: %d agree (%d of them refusals), %d differ unexplained, in %d kinds%n",
        compared, agreed, refusedAlike, unexplained(), examples.size());
  }
}
