package dev.shardlab.search;

import static java.util.Objects.requireNonNull;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Aggregations.Named;
import dev.shardlab.aggregation.terms.TermCountBounds;
import dev.shardlab.aggregation.terms.Terms;
import dev.shardlab.aggregation.terms.TermsRound;
import dev.shardlab.engine.EngineException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One round of a search under a {@link TermsReduce}. Immutable. Send {@link #request} to every
 * shard; if this {@link #isLast}, reduce the results with that request, and otherwise go on to
 * {@link #next}. Every round must read the same snapshots, in the same order.
 *
 * <p>The rounds determine the top-level terms that are ordered by count. Everything else, beside
 * and below those, is left to the last round, where nothing is cut or estimated.
 */
public final class ReduceRounds {
  private final SearchRequest asked;
  private final Map<String, TermCountBounds> allBounds;
  private final SearchRequest request;
  private final Stage stage;

  private enum Stage {
    /** Runners-up will be asked for, unless the best prove to be enough. */
    BEST,
    BEFORE_LAST,
    LAST
  }

  private ReduceRounds(
      SearchRequest asked,
      Map<String, TermCountBounds> allBounds,
      SearchRequest request,
      Stage stage) {
    this.asked = asked;
    this.allBounds = allBounds;
    this.request = request;
    this.stage = stage;
  }

  /** The first round. Refuses a request with terms that rounds cannot settle. */
  public static ReduceRounds start(SearchRequest request, TermsReduce way) {
    if (way == TermsReduce.STOCK) {
      return new ReduceRounds(request, Map.of(), request, Stage.LAST);
    }
    Map<String, TermCountBounds> allBounds = new LinkedHashMap<>();
    for (Named<Aggregation<?>> named : request.aggregations().aggregations()) {
      if (named.step() instanceof Terms terms && terms.order().isByCountDescending()) {
        allBounds.put(named.name(), new TermCountBounds(named.name(), terms));
      } else {
        refuseTermsIn(named, "is not ordered by descending count or by key");
      }
    }
    if (allBounds.isEmpty()) {
      throw EngineException.unsupported(
          "[terms_reduce] on a search without a top-level [terms] that is ordered by count");
    }
    Stage stage = way == TermsReduce.EXACT ? Stage.BEST : Stage.BEFORE_LAST;
    return new ReduceRounds(
        request, allBounds, counting(request, allBounds, TermCountBounds::best), stage);
  }

  public SearchRequest request() {
    return request;
  }

  public boolean isLast() {
    return stage == Stage.LAST;
  }

  /** Takes every shard's result. None may be missing or have timed out. */
  public ReduceRounds next(List<ShardResult> results) {
    Map<String, TermCountBounds> updated = new LinkedHashMap<>();
    allBounds.forEach(
        (name, bounds) -> updated.put(name, bounds.plus(column(results, updated.size()))));
    if (stage == Stage.BEST
        && !updated.values().stream().allMatch(TermCountBounds::hasSeenEveryWinner)) {
      return new ReduceRounds(
          asked, updated, counting(asked, updated, TermCountBounds::runnersUp), Stage.BEFORE_LAST);
    }
    List<Named<Aggregation<?>>> all =
        asked.aggregations().aggregations().stream()
            .map(
                named -> {
                  TermCountBounds bounds = updated.get(named.name());
                  return bounds == null ? named : replace(named, bounds.finalists());
                })
            .toList();
    SearchRequest last = asked.uncut(new Aggregations(all, asked.aggregations().pipelines()));
    return new ReduceRounds(asked, updated, last, Stage.LAST);
  }

  private static SearchRequest counting(
      SearchRequest asked,
      Map<String, TermCountBounds> allBounds,
      Function<TermCountBounds, TermsRound> round) {
    List<Named<Aggregation<?>>> rounds =
        asked.aggregations().aggregations().stream()
            .filter(named -> allBounds.containsKey(named.name()))
            .map(named -> replace(named, round.apply(requireNonNull(allBounds.get(named.name())))))
            .toList();
    return asked.uncut(new Aggregations(rounds, List.of())).withoutHits();
  }

  private static Named<Aggregation<?>> replace(Named<Aggregation<?>> named, TermsRound round) {
    return new Named<>(named.name(), named.type(), round, named.meta());
  }

  private static List<Terms.Partial> column(List<ShardResult> results, int position) {
    return results.stream()
        .map(result -> (Terms.Partial) requireNonNull(result.partials()).values().get(position))
        .toList();
  }

  /** Such a list could be made right only by sending every term, which {@code size} can do. */
  private static void refuseTermsIn(Named<Aggregation<?>> named, String reason) {
    if (named.step() instanceof Terms terms && !terms.order().isByKey()) {
      throw EngineException.unsupported(
          "[terms_reduce] on [" + named.name() + "], which " + reason + ",");
    }
    for (Named<Aggregation<?>> child : named.step().children().aggregations()) {
      refuseTermsIn(child, "is inside the " + named.type() + " [" + named.name() + "]");
    }
  }
}
