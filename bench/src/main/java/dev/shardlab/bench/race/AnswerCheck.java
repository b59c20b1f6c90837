package dev.shardlab.bench.race;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.duel.Answers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks that a time is for the same answer. Each check returns the first difference, if any. */
final class AnswerCheck {
  /** SQL adds floats up in another order, and prints them with other digits. */
  private static final double SQL_TOLERANCE = 1e-6;

  private AnswerCheck() {}

  /** Engines differ among themselves, so it is enough to answer as one of them does. */
  static Optional<String> withPeers(RaceSearch search, JsonNode ours, Map<String, JsonNode> peers) {
    return peers.entrySet().stream()
        .map(
            peer ->
                Answers.differences(peer.getValue(), ours, search.tolerance()).stream()
                    .map(difference -> difference + " by " + peer.getKey())
                    .toList())
        .min(comparingInt(List::size))
        .flatMap(differences -> differences.stream().findFirst());
  }

  /** Rows have another shape than a response, so each cell need only occur somewhere in it. */
  static Optional<String> withSql(RaceSearch search, JsonNode ours, JsonNode cells) {
    if (cells.isEmpty()) {
      return Optional.of("the SQL selects nothing");
    }
    List<JsonNode> values = leaves(ours).toList();
    return cells
        .valueStream()
        .filter(cell -> !search.estimates())
        .filter(cell -> values.stream().noneMatch(value -> isSame(cell, value)))
        .findFirst()
        .map(cell -> "the SQL selects " + cell + ", which the answer lacks");
  }

  private static Stream<JsonNode> leaves(JsonNode tree) {
    return tree.isContainerNode()
        ? tree.valueStream().flatMap(AnswerCheck::leaves)
        : Stream.of(tree);
  }

  private static boolean isSame(JsonNode cell, JsonNode value) {
    return (cell.isNumber() && value.isNumber())
        ? Answers.isClose(cell.asDouble(), value.asDouble(), SQL_TOLERANCE)
        : cell.equals(value);
  }
}
