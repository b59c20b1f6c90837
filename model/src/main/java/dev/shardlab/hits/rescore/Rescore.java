package dev.shardlab.hits.rescore;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.hits.explain.PlanExplainer;
import dev.shardlab.hits.explain.ScoreExplainer;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.json.Options;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.registry.Queries;
import dev.shardlab.settings.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.util.FixedBitSet;

/** An entry of {@code rescore}. */
public record Rescore(int window, Query query, float queryWeight, float rescoreWeight, Mode mode) {
  private static final int DEFAULT_WINDOW = 10;
  private static final int MAX_RESCORERS = 100;

  public enum Mode {
    TOTAL,
    MULTIPLY,
    AVG,
    MAX,
    MIN
  }

  public static List<Rescore> parseAll(List<JsonNode> entries, ParseContext context) {
    if (entries.size() > MAX_RESCORERS) {
      throw EngineException.illegalArgument(
          "[rescore] takes at most [" + MAX_RESCORERS + "] entries");
    }
    return entries.stream()
        .map(
            entry ->
                Options.read("rescore", Options.PARSING, entry, options -> parse(options, context)))
        .toList();
  }

  private static Rescore parse(Options entry, ParseContext context) {
    entry.unsupported("learning_to_rank", "script");
    int window = entry.integer("window_size", DEFAULT_WINDOW);
    if (!entry.has("query")) {
      throw entry.error("missing rescore type");
    } else if (window < 0) {
      throw EngineException.illegalArgument("[window_size] must not be negative");
    }
    return Options.read(
        "query",
        Options.X_CONTENT,
        entry.required("query"),
        options ->
            new Rescore(
                window,
                Queries.parse(options, options.required("rescore_query"), context),
                (float) options.number("query_weight", 1),
                (float) options.number("rescore_query_weight", 1),
                options.string("score_mode", "").equalsIgnoreCase("sum")
                    ? Mode.TOTAL
                    : options.choice("score_mode", Mode.TOTAL)));
  }

  /** Refuses what does not suit the shard, even if it has no hits. */
  public void check(ShardContext context) {
    int allowed = context.reader().settings().integer(Setting.MAX_RESCORE_WINDOW);
    if (window > allowed) {
      throw EngineException.illegalArgument(
          "Rescore window [%d] is too large. It must be less than [%d]. This limit can be set by changing the [%s] index level setting."
              .formatted(window, allowed, Setting.MAX_RESCORE_WINDOW.key()));
    }
    context.queries().plan(query);
  }

  /** Takes and gives hits in order of score. Those past the window only get the query's weight. */
  public List<RankedDoc> apply(List<RankedDoc> ranked, ShardContext context) {
    Map<Integer, Scored> bySegment = scoreWindow(ranked, context);
    List<RankedDoc> rescored = new ArrayList<>();
    for (RankedDoc hit : ranked) {
      float score = hit.score() * queryWeight;
      Scored second = rescored.size() < window ? bySegment.get(hit.segment()) : null;
      if (second != null && second.docs().get(hit.doc())) {
        score = combine(score, second.score(hit.doc()) * rescoreWeight);
      }
      rescored.add(
          new RankedDoc(
              hit.segment(),
              hit.doc(),
              RankedDoc.scored(hit.segment(), hit.doc(), score).values(),
              hit.group()));
    }
    rescored.sort(
        Comparator.comparingDouble((RankedDoc hit) -> -hit.score())
            .thenComparingInt(RankedDoc::segment)
            .thenComparingInt(RankedDoc::doc));
    return rescored;
  }

  /** {@code before} are the hits that {@link #apply} was given, and {@code first} explains them. */
  public ScoreExplainer explainer(
      ScoreExplainer first, List<RankedDoc> before, ShardContext context) {
    Set<List<Integer>> inWindow =
        before.stream()
            .limit(window)
            .map(hit -> List.of(hit.segment(), hit.doc()))
            .collect(Collectors.toSet());
    ScoreExplainer second = new PlanExplainer(context, query);
    return (segment, doc) -> {
      Explanation primary = weighted(first.explain(segment, doc), queryWeight, "primaryWeight");
      Explanation found =
          inWindow.contains(List.of(segment, doc)) ? second.explain(segment, doc) : null;
      if (found == null || !found.isMatch()) {
        return primary;
      }
      Explanation secondary = weighted(found, rescoreWeight, "secondaryWeight");
      String name =
          mode == Mode.TOTAL
              ? "sum"
              : mode == Mode.MULTIPLY ? "product" : mode.name().toLowerCase(Locale.ROOT);
      return Explanation.match(
          combine(primary.getValue().floatValue(), secondary.getValue().floatValue()),
          name + " of:",
          primary,
          secondary);
    };
  }

  /** Scripts run on the window's documents alone. */
  private Map<Integer, Scored> scoreWindow(List<RankedDoc> ranked, ShardContext context) {
    Map<Integer, FixedBitSet> docs = new TreeMap<>();
    ranked.stream()
        .limit(window)
        .forEach(
            hit ->
                docs.computeIfAbsent(
                        hit.segment(), segment -> MatchAllOrNone.NONE.docs(context, segment))
                    .set(hit.doc()));
    Map<Integer, Scored> scores = new HashMap<>();
    docs.forEach(
        (segment, candidates) ->
            scores.put(
                segment,
                context
                    .queries()
                    .scoredAmong(context.queries().plan(query), segment, 1, candidates)));
    return scores;
  }

  private float combine(float primary, float secondary) {
    return switch (mode) {
      case TOTAL -> primary + secondary;
      case MULTIPLY -> primary * secondary;
      case AVG -> (primary + secondary) / 2;
      case MAX -> Math.max(primary, secondary);
      case MIN -> Math.min(primary, secondary);
    };
  }

  private static Explanation weighted(Explanation score, float weight, String name) {
    return Explanation.match(
        score.getValue().floatValue() * weight,
        "product of:",
        score,
        Explanation.match(weight, name));
  }
}
