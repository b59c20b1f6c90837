package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Makes a finding smaller, keeping each step after which both sides still differ alike. */
final class Shrinker {
  /** Keys under which an aggregation or a query may stand in for its parent. */
  private static final Set<String> QUERY_HOLDERS =
      Set.of("query", "filter", "must", "should", "must_not", "queries");

  private static final int MAX_SEARCHES = 250;

  private final DuelServers servers;
  private Finding best;
  private int loadsLeft;

  private Shrinker(DuelServers servers, Finding finding, int loads) {
    this.servers = servers;
    best = finding;
    loadsLeft = loads;
  }

  /** Shrinks a read against the index that it was found on, which is cheap. */
  static Finding shrinkRequest(Finding finding, DuelIndex duelIndex) {
    Finding best = finding;
    List<JsonNode> candidates = smaller(best.request().body(), true);
    int next = 0;
    int failuresInARow = 0;
    for (int searches = 0;
        searches < MAX_SEARCHES && failuresInARow < candidates.size();
        searches++) {
      next %= candidates.size();
      Optional<Finding> found =
          Finding.in(
              finding.writes(), duelIndex.send(best.request().withBody(candidates.get(next))));
      if (found.filter(finding::resembles).isPresent()) {
        best = found.get();
        candidates = smaller(best.request().body(), true);
        failuresInARow = 0;
      } else {
        next++;
        failuresInARow++;
      }
    }
    return best;
  }

  /** Shrinks the index. Each try creates one on the peer, so there are at most {@code loads}. */
  static Finding shrinkIndex(Finding finding, DuelServers servers, int loads) {
    Shrinker shrinker = new Shrinker(servers, finding, loads);
    String mentions =
        finding.request().onlyReads()
            ? finding.request().payload() + finding.difference().path()
            : finding.summary();
    shrinker.tryEach(step -> step.withFields(FieldTemplates.neededBy(mentions)));
    shrinker.tryEach(Shrinker::withOneShard);
    shrinker.dropWrites();
    return shrinker.best;
  }

  /** Every tree that lacks one key or one element, the largest removals first. */
  static List<JsonNode> removals(JsonNode tree) {
    return smaller(tree, false);
  }

  /**
   * With {@code hoisting}, also those in which an aggregation or a query replaces its parent, and
   * none with an object emptied, which tends to be another fault.
   */
  private static List<JsonNode> smaller(JsonNode tree, boolean hoisting) {
    List<JsonNode> found = new ArrayList<>();
    if (tree instanceof ObjectNode object) {
      if (object.size() > 1 || !hoisting) {
        object.fieldNames().forEachRemaining(key -> found.add(object.deepCopy().without(key)));
      }
      if (hoisting) {
        object.forEachEntry(
            (key, value) ->
                replacements(key, value)
                    .forEach(part -> found.add(object.deepCopy().set(key, part))));
      }
      object.forEachEntry(
          (key, value) ->
              smaller(value, hoisting)
                  .forEach(part -> found.add(object.deepCopy().set(key, part))));
    } else if (tree instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        if (array.size() > 1) {
          ArrayNode shorter = array.deepCopy();
          shorter.remove(i);
          found.add(shorter);
        }
        for (JsonNode part : smaller(array.get(i), hoisting)) {
          ArrayNode changed = array.deepCopy();
          changed.set(i, part);
          found.add(changed);
        }
      }
    }
    return found;
  }

  private static List<JsonNode> replacements(String key, JsonNode value) {
    if (key.equals("aggs")) {
      return value.findValues("aggs");
    }
    return !QUERY_HOLDERS.contains(key)
        ? List.of()
        : QUERY_HOLDERS.stream()
            .sorted()
            .flatMap(holder -> value.findValues(holder).stream())
            .flatMap(held -> held.isArray() ? held.valueStream() : List.of(held).stream())
            .filter(JsonNode::isObject)
            .toList();
  }

  /** Drops all the writes, then halves, then quarters, and so on. */
  private void dropWrites() {
    for (int run = writes().size();
        run > 0 && loadsLeft > 0;
        run = run == 1 ? 0 : (Math.min(run, writes().size()) + 1) / 2) {
      int from = 0;
      while (from < writes().size() && loadsLeft > 0) {
        List<JsonNode> dropped = writes().subList(from, Math.min(from + run, writes().size()));
        from += tryEach(step -> without(step, dropped)) ? 0 : run;
      }
    }
  }

  private List<JsonNode> writes() {
    return steps().stream()
        .filter(DuelRequest::isBulk)
        .flatMap(bulk -> bulk.body().valueStream())
        .toList();
  }

  private List<DuelRequest> steps() {
    List<DuelRequest> steps = new ArrayList<>(best.writes());
    steps.add(best.request());
    return steps;
  }

  private boolean tryEach(UnaryOperator<DuelRequest> change) {
    List<DuelRequest> steps = steps().stream().map(change).toList();
    if (steps.equals(steps()) || loadsLeft-- <= 0) {
      return false;
    }
    try (DuelIndex duelIndex = new DuelIndex(servers)) {
      steps.subList(0, steps.size() - 1).stream()
          .filter(step -> !step.body().isEmpty())
          .forEach(duelIndex::send);
      Optional<Finding> found =
          Finding.in(duelIndex.history(), duelIndex.send(steps.get(steps.size() - 1)))
              .filter(best::resembles);
      best = found.orElse(best);
      return found.isPresent();
    }
  }

  private static DuelRequest without(DuelRequest step, List<JsonNode> dropped) {
    return step.isBulk()
        ? step.withBody(
            Json.array()
                .addAll(
                    step.body().valueStream().filter(write -> !dropped.contains(write)).toList()))
        : step;
  }

  private static DuelRequest withOneShard(DuelRequest step) {
    JsonNode body = step.body().deepCopy();
    if (body.path("settings") instanceof ObjectNode settings) {
      settings.put("number_of_shards", 1);
    }
    return step.withBody(body);
  }
}
