package dev.shardlab.bench.duel;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A request and both replies. It can be judged only while its index exists. */
final class Exchange {
  /** What differs for no known reason, and the rules that explain the rest. */
  record Verdict(Optional<Difference> unexplained, Set<Explanation> explanations) {}

  /**
   * A shard that matches nothing sends no answer if another has answered first, which is a race.
   */
  private static final List<Integer> SHARDS_AT_ONCE =
      List.of(5, 5, 5, 5, 1, 20, 5, 5, 5, 5, 1, 20, 5, 5, 5, 5);

  private final DuelIndex duelIndex;
  private final DuelRequest request;
  private final DuelResponse expected;
  private final DuelResponse actual;
  private final List<List<Difference>> repeats = new ArrayList<>();

  Exchange(DuelIndex duelIndex, DuelRequest request, DuelResponse expected, DuelResponse actual) {
    this.duelIndex = duelIndex;
    this.request = request;
    this.expected = expected;
    this.actual = actual;
  }

  DuelIndex duelIndex() {
    return duelIndex;
  }

  DuelRequest request() {
    return request;
  }

  DuelResponse expected() {
    return expected;
  }

  DuelResponse actual() {
    return actual;
  }

  /** Every difference needs an explanation of its own, so that one cannot hide another. */
  Verdict judge() {
    Set<Explanation> explanations = EnumSet.noneOf(Explanation.class);
    if (actual.status() >= 500 && !expected.outcome().equals(actual.outcome())) {
      return new Verdict(ResponseDiff.between(expected, actual).stream().findFirst(), explanations);
    }
    for (Difference difference : ResponseDiff.between(expected, actual)) {
      Optional<Explanation> explanation = Explanation.of(this, difference);
      if (explanation.isEmpty()) {
        return new Verdict(Optional.of(difference), explanations);
      }
      explanations.add(explanation.get());
    }
    return new Verdict(Optional.empty(), explanations);
  }

  /** Whether, with one part removed, Shardlab's refusal stands and the peer's becomes the same. */
  boolean peerAgreesWithOneKeyLess() {
    return request.onlyReads()
        && expected.refused()
        && actual.refused()
        && Shrinker.removals(request.body()).stream()
            .map(request::withBody)
            .filter(
                smaller ->
                    duelIndex.askShardlab(smaller).errorSummary().equals(actual.errorSummary()))
            .anyMatch(smaller -> duelIndex.askPeer(smaller).outcome().equals(actual.outcome()));
  }

  /** Whether the peer, asked again without its cache, answers otherwise at that place. */
  boolean peerVariesAt(Difference difference) {
    if (!request.isSearch()) {
      return false;
    }
    String uncached =
        request.endpoint() + (request.endpoint().contains("?") ? "&" : "?") + "request_cache=false";
    for (int i = 0; i < SHARDS_AT_ONCE.size(); i++) {
      if (i == repeats.size()) {
        String endpoint = uncached + "&max_concurrent_shard_requests=" + SHARDS_AT_ONCE.get(i);
        repeats.add(
            ResponseDiff.between(
                expected, duelIndex.askPeer(new DuelRequest("GET", endpoint, request.body()))));
      }
      if (repeats.get(i).stream().anyMatch(difference::overlaps)) {
        return true;
      }
    }
    return false;
  }
}
