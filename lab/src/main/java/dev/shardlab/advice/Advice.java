package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.question.Outline;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.Rate;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What to change in a request so that its answer meets a target.
 *
 * @param assumptions sentences on what the advice takes for granted
 * @param items one for each approximate aggregation, parents first
 * @param request the user's request with the advised settings
 * @param whole how often all of that request meets the target at once, or null if one item says it
 * @param overflow null unless the engine refuses the request for its number of buckets
 */
public record Advice(
    ImaginedCluster setup,
    AccuracyTarget target,
    List<String> assumptions,
    List<Item> items,
    ObjectNode request,
    @Nullable Rate whole,
    @Nullable Overflow overflow) {

  /**
   * The same settings in this search, where they were found without its query or with a fixed
   * {@code now}.
   */
  public Advice forRequest(JsonNode written) {
    ObjectNode own = written.deepCopy();
    for (Item item : items) {
      ObjectNode advised = SearchBodies.options(request, item.path(), item.outline()).deepCopy();
      SearchBodies.options(own, item.path(), item.outline())
          .setAll(advised.retain(item.setting(), "tdigest", "hdr"));
    }
    Function<Item, Item> rewritten =
        item ->
            new Item(
                item.path(),
                item.outline(),
                item.finding(),
                item.setting(),
                item.current(),
                item.advised(),
                item.terms(),
                item.remedies().stream().map(remedy -> remedy.withQueryOf(written)).toList());
    return new Advice(
        setup, target, assumptions, items.stream().map(rewritten).toList(), own, whole, overflow);
  }

  public enum Finding {
    /** The request's own setting meets the target, and is left alone. */
    ENOUGH,
    RAISE,
    /** No cut is safe: the setting must cover every term. */
    EVERY_TERM,
    /** Even the highest setting misses the target. */
    UNREACHABLE,
    /** On a real cluster: no setting could be shown to work within the limits of its searches. */
    UNKNOWN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * @param path the names that lead to the aggregation, its own last
   * @param setting the engine's name for it, such as {@code shard_size}
   * @param current its value in the request, or the engine's default
   * @param advised the smallest value that meets the target, or the highest if none does
   * @param terms how many different terms there are, or 0 for a sketch
   * @param remedies the request as written, then the advised setting, then the other ways
   */
  public record Item(
      List<String> path,
      Outline outline,
      Finding finding,
      String setting,
      long current,
      long advised,
      long terms,
      List<Remedy> remedies) {}

  /**
   * @param limit the value of {@code search.max_buckets}
   * @param complete false if counting stopped at {@code needed}, and there are more
   */
  public record Overflow(int limit, long needed, boolean complete) {}
}
