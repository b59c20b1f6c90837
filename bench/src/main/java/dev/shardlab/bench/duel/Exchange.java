package dev.shardlab.bench.duel;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A request and both replies. It can be judged only while its bout is open. */
final class Exchange {
  /** What differs for no known reason, and the rules that explain the rest. */
  record Verdict(Optional<Difference> unexplained, Set<Explanation> explanations) {}

  private static final int REPEATS = 4;

  private final Bout bout;
  private final Request request;
  private final Reply expected;
  private final Reply actual;
  private final List<List<Difference>> repeats = new ArrayList<>();

  Exchange(Bout bout, Request request, Reply expected, Reply actual) {
    this.bout = bout;
    this.request = request;
    this.expected = expected;
    this.actual = actual;
  }

  Bout bout() {
    return bout;
  }

  Request request() {
    return request;
  }

  Reply expected() {
    return expected;
  }

  Reply actual() {
    return actual;
  }

  /** Every difference needs an explanation of its own, so that one cannot hide another. */
  Verdict judge() {
    Set<Explanation> explanations = EnumSet.noneOf(Explanation.class);
    if (actual.status() >= 500 && !expected.outcome().equals(actual.outcome())) {
      return new Verdict(Comparison.between(expected, actual).stream().findFirst(), explanations);
    }
    for (Difference difference : Comparison.between(expected, actual)) {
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
            .filter(smaller -> bout.askShardlab(smaller).gist().equals(actual.gist()))
            .anyMatch(smaller -> bout.askPeer(smaller).outcome().equals(actual.outcome()));
  }

  /** Whether the peer, asked again without its cache, answers otherwise at that place. */
  boolean peerVariesAt(Difference difference) {
    if (!request.endpoint().startsWith("/_search")) {
      return false;
    }
    String uncached =
        request.endpoint() + (request.endpoint().contains("?") ? "&" : "?") + "request_cache=false";
    for (int i = 0; i < REPEATS; i++) {
      if (i == repeats.size()) {
        repeats.add(
            Comparison.between(
                expected, bout.askPeer(new Request("GET", uncached, request.body()))));
      }
      if (repeats.get(i).stream().anyMatch(difference::overlaps)) {
        return true;
      }
    }
    return false;
  }
}
