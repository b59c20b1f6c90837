package dev.shardlab.aggregation.terms;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.terms.Significance.Share;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.SliceTraits;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.field.ValueType;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.registry.Queries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code significant_terms} and {@code significant_text}: the terms that are more common among the
 * matches than in the background. A shard that does not send a term adds nothing to its background
 * count either, so scores come out too high.
 *
 * @param offersInOrder whether the engines score a keyword's terms in order, and not as first seen.
 *     A tie goes to the first.
 */
public record SignificantTerms(
    ValuesSource values,
    Reading reading,
    TermFilter filter,
    TermLimits limits,
    Significance significance,
    @Nullable Query background,
    @Nullable String executionHint,
    boolean offersInOrder,
    Aggregations children)
    implements Aggregation<SignificantTerms.Partial> {
  private static final int DEFAULT_MIN_DOC_COUNT = 3;

  /** Where the terms come from. */
  public enum Reading {
    DOC_VALUES,
    TEXT,
    TEXT_WITHOUT_DUPLICATES
  }

  /**
   * Each term's {@code extra} is its count in the background.
   *
   * @param backgroundInGap what stands for {@code backgroundSize} in a histogram's gap
   */
  public record Partial(
      KeyStyle style, List<Term> terms, long matches, long backgroundSize, long backgroundInGap) {}

  static SignificantTerms parse(Options options, Definition definition) {
    options.mayNameAPlugIn();

    options.unsupported("script");
    return parse(options, definition, ValuesSource.parse(options, definition), Reading.DOC_VALUES);
  }

  static SignificantTerms parseText(Options options, Definition definition) {
    options.mayNameAPlugIn();
    options.unsupported("source_fields");
    Reading reading =
        options.flag("filter_duplicate_text", false)
            ? Reading.TEXT_WITHOUT_DUPLICATES
            : Reading.TEXT;
    return parse(
        options,
        definition,
        ValuesSource.ofField(definition.type(), options.requiredString("field")),
        reading);
  }

  private static SignificantTerms parse(
      Options options, Definition definition, ValuesSource values, Reading reading) {
    JsonNode background = options.node("background_filter");
    String hint = reading == Reading.DOC_VALUES ? options.string("execution_hint") : null;
    TermFilter filter = TermFilter.parse(options, definition);
    return new SignificantTerms(
        values,
        reading,
        filter,
        TermLimits.parse(
            options,
            definition,
            DEFAULT_MIN_DOC_COUNT,
            size -> 2 * TermLimits.suggestedShardSize(size)),
        Significance.parse(options),
        background == null ? null : Queries.parse(options, background, definition.context()),
        hint,
        reading == Reading.DOC_VALUES
            && definition.hasOneOwner()
            && definition.children().aggregations().isEmpty()
            && filter.equals(TermFilter.NONE)
            && !"map".equals(hint),
        definition.children());
  }

  @Override
  public boolean allowsSlices(ShardContext shard) {
    return (!shard.engine().has(SliceTraits.PARALLEL_COLLECTION) || reading != Reading.DOC_VALUES)
        && children().allowSlices(shard);
  }

  @Override
  public List<Query> queries() {
    return background == null || reading != Reading.DOC_VALUES ? List.of() : List.of(background);
  }

  @Override
  public boolean defersChildren(ShardContext shard) {
    return true;
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.concat(
        values.reads(reading == Reading.DOC_VALUES ? FieldRead.Use.GROUP : FieldRead.Use.WORDS),
        Stream.ofNullable(background).flatMap(Query::reads));
  }

  @Override
  public Collector<Partial> collector(ShardContext shard, int owners) {
    Field runtime =
        values.field() == null ? null : shard.reader().mapping().runtimeField(values.field());
    if (runtime != null && (runtime.isDerived() || reading != Reading.DOC_VALUES)) {
      throw EngineException.illegalArgument(
          "["
              + values.aggregation()
              + "] needs an indexed field, and ["
              + runtime.path()
              + "] is computed by a script");
    }
    Values bound =
        reading != Reading.DOC_VALUES
            ? values.bindAnalysed(shard)
            : values.bind(shard, ValueType.STRING, ValueType.TERMS);
    if (background != null && bound.isMapped()) {
      shard.queries().checkAside(background);
    }
    if (bound.encoding().isFloatingPoint()) {
      throw EngineException.illegalArgument("No support for examining floating point numerics");
    }
    Terms.checkExecutionHint(executionHint, bound);
    return new SignificanceCollector(this, shard, owners, new TermSource.Single(bound));
  }

  @Override
  public Partial reduce(List<Partial> partials, Reduction reduction) {
    boolean sameShard = reduction.phase() == Reduction.Phase.SLICES;
    KeyStyle style =
        partials.stream().map(Partial::style).reduce(KeyStyle.UNMAPPED, KeyStyle::join);
    long matches = partials.stream().mapToLong(Partial::matches).sum();
    long backgroundSize =
        partials.stream()
            .limit(sameShard ? 1 : partials.size())
            .mapToLong(reduction.isInGap() ? Partial::backgroundInGap : Partial::backgroundSize)
            .sum();
    long inGap = reduction.exact() ? backgroundSize : partials.get(0).backgroundInGap();
    Partial totals = new Partial(style, List.of(), matches, backgroundSize, inGap);

    // The engines break ties of score by the order of just such a map, which is repeatable.
    boolean probes =
        !reduction.exact() && reduction.engine().has(TermsTraits.SIGNIFICANCE_TIES_BY_PROBING);
    Map<String, List<Term>> byLabel = probes ? new LinkedHashMap<>() : new HashMap<>();
    for (Partial partial : partials) {
      for (Term term : Term.restyle(partial.terms(), partial.style(), style)) {
        // Not computeIfAbsent, which orders colliding keys otherwise.
        String label = style.label(term.key());
        byLabel.putIfAbsent(label, new ArrayList<>());
        requireNonNull(byLabel.get(label)).add(term);
      }
    }
    TermLimits.Keep keep = limits.in(reduction);
    BestScores<Term> best =
        new BestScores<>(
            reduction.exact() ? byLabel.size() : Math.min(keep.size(), byLabel.size()),
            reduction.engine());
    for (String label :
        probes
            ? ProbingTable.order(byLabel.keySet(), partials.get(0).terms().size())
            : byLabel.keySet()) {
      List<Term> same = requireNonNull(byLabel.get(label));
      Term term =
          Term.sum(
              same, same.stream().limit(sameShard ? 1 : same.size()).mapToLong(Term::extra).sum());
      double score = score(term, totals);
      if (term.docCount() >= keep.minDocCount() && (score > 0 || !reduction.isFinal())) {
        best.offer(term, score);
      }
    }
    return new Partial(
        style,
        best.bestFirst().stream().map(term -> term.reduceChildren(children, reduction)).toList(),
        matches,
        backgroundSize,
        inGap);
  }

  @Override
  public Result finish(Partial reduced, Reduction reduction) {
    KeyStyle style = reduced.style();
    ObjectNode header = Json.object();
    if (style.kind() != KeyStyle.Kind.UNMAPPED) {
      header.put("doc_count", reduced.matches()).put("bg_count", reduced.backgroundSize());
    }
    return Term.show(
        "sig" + style.prefix() + "terms",
        header,
        reduced.terms(),
        limits.size(),
        style,
        reduction,
        (term, step) ->
            term.finish(style, children, step, fields -> describe(term, reduced, fields)));
  }

  private void describe(Term term, Partial totals, ObjectNode fields) {
    if (totals.style().kind() == KeyStyle.Kind.UNSIGNED_LONG) {
      fields.set("key_as_string", fields.path("key"));
      fields.put(
          "key",
          fields.path("key").bigIntegerValue().longValue()); // The engines show its bits, signed.
    } else if (fields.has("key_as_string")) {
      // A boolean is unquoted, unlike in terms.
      fields.set(
          "key_as_string", totals.style().format().typed(fields.path("key_as_string").asText()));
    }
    fields.put("score", score(term, totals)).put("bg_count", term.extra());
  }

  private double score(Term term, Partial totals) {
    return significance.score(
        Share.of(term.docCount(), totals.matches()),
        Share.of(term.extra(), totals.backgroundSize()));
  }
}
