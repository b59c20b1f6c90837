package dev.shardlab.aggregation.terms;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.BucketNumbering;
import dev.shardlab.aggregation.BucketOrder;
import dev.shardlab.aggregation.CollectMode;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.Slicing;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.SliceTraits;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.field.ValueType;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code terms}, and with several sources {@code multi_terms}. Each shard sends its best {@code
 * shard_size} terms, so a term loses its documents on the shards where it ranks lower.
 */
public record Terms(
    List<Source> sources,
    TermLimits limits,
    BucketOrder order,
    boolean showsBucketErrors,
    @Nullable CollectMode collectMode,
    @Nullable String executionHint,
    Aggregations children)
    implements Aggregation<Terms.Partial> {

  /** A bound that the engines do not compute. */
  static final long UNKNOWN_ERROR = -1;

  private static final String ERROR_FIELD = "doc_count_error_upper_bound";
  private static final int MAX_SOURCES = 100;

  public record Source(ValuesSource values, TermFilter filter) {}

  /**
   * @param terms in order of key from a shard; after a cut, in the request's order
   * @param otherDocs the documents of the terms that were cut
   * @param error how many documents a term that is not here may have, if {@code reduced}
   */
  public record Partial(
      KeyStyle style, List<Term> terms, long otherDocs, long error, Origin origin) {
    public boolean reduced() {
      return origin == Origin.REDUCTION;
    }
  }

  public enum Origin {
    SHARD,
    /** A shard that would collect ordinals, and has none. */
    VALUELESS_SHARD,
    REDUCTION
  }

  static Terms parse(Options options, Definition definition) {
    options.unsupported("exclude_deleted_docs");
    return parse(options, definition, List.of(source(options, definition)));
  }

  static Terms parseMulti(Options options, Definition definition) {
    List<Source> sources =
        options.list("terms").stream()
            .map(
                term ->
                    options.parsing(
                        () ->
                            Options.read(
                                "terms",
                                Options.X_CONTENT,
                                term,
                                part -> source(part, definition))))
            .toList();
    if (sources.size() < 2 || sources.size() > MAX_SOURCES) {
      throw options.invalid(
          "terms", "from 2 to " + MAX_SOURCES + " sources; for one, use the terms aggregation");
    }
    return parse(options, definition, sources);
  }

  /** The engines read the hint only where the terms are strings. */
  static void checkExecutionHint(@Nullable String hint, Values values) {
    if (hint != null
        && values.isMapped()
        && values.encoding().hasDictionary()
        && !hint.equals("map")
        && !hint.equals("global_ordinals")) {
      throw EngineException.illegalArgument(
          "Unknown `execution_hint`: [" + hint + "], expected any of [map, global_ordinals]");
    }
  }

  boolean usesOrdinals() {
    return sources.size() == 1 && !"map".equals(executionHint);
  }

  private static Source source(Options options, Definition definition) {
    ValuesSource values =
        definition.type().equals("terms")
            ? ValuesSource.parse(options, definition)
            : ValuesSource.parseZoned(options, definition);
    return new Source(values, TermFilter.parse(options, definition));
  }

  private static Terms parse(Options options, Definition definition, List<Source> sources) {
    CollectMode mode = collectMode(options);
    BucketOrder order = BucketOrder.parse(options, definition, BucketOrder.COUNT_DESCENDING);
    TermLimits limits =
        TermLimits.parse(
                options,
                definition,
                1,
                size -> order.isByKey() ? size : TermLimits.suggestedShardSize(size))
            .reconciled();
    return new Terms(
        sources,
        limits,
        order,
        options.flag("show_term_doc_count_error", false),
        mode,
        sources.size() == 1 ? options.string("execution_hint") : null,
        definition.children());
  }

  private static @Nullable CollectMode collectMode(Options options) {
    try {
      return options.has("collect_mode")
          ? options.choice("collect_mode", CollectMode.DEPTH_FIRST)
          : null;
    } catch (EngineException e) {
      throw EngineException.badRequest("parse_exception", e.reason());
    }
  }

  @Override
  public boolean needsEveryShard() {
    return limits.minDocCount() == 0 || children.needsEveryShard();
  }

  /** Elasticsearch slices only where that cannot cut a list by count, and costs little. */
  @Override
  public boolean allowsSlices(ShardContext shard) {
    long most = order.isByKey() ? Slicing.MOST_TERMS_BY_KEY : limits.shardSize() - 1;
    return (!shard.engine().has(SliceTraits.PARALLEL_COLLECTION)
            || (usesOrdinals() && sources.get(0).values().knownCardinality(shard) <= most))
        && children.allowSlices(shard);
  }

  @Override
  public boolean defersChildren(ShardContext shard) {
    boolean breadthFirst =
        collectMode == null ? picksBreadthFirst(shard) : collectMode == CollectMode.BREADTH_FIRST;
    return breadthFirst && order.children().size() < children.aggregations().size();
  }

  /** The engines do, unless ordinals show that no term will be cut. */
  private boolean picksBreadthFirst(ShardContext shard) {
    return sources.size() == 1
        && limits.shardSize() < Integer.MAX_VALUE
        && (!usesOrdinals() || sources.get(0).values().ordinalCount(shard) > limits.shardSize());
  }

  @Override
  public Stream<FieldRead> reads() {
    Stream<FieldRead.Use> uses =
        order.isByKey()
            ? Stream.of(FieldRead.Use.GROUP, FieldRead.Use.SORT)
            : Stream.of(FieldRead.Use.GROUP);
    return uses.flatMap(use -> sources.stream().flatMap(source -> source.values().reads(use)));
  }

  @Override
  public Collector<Partial> collector(ShardContext shard, int owners) {
    TermCounts counts = counts(shard, owners);
    return counts.collector(limits.shardSize(), new ShardTopTerms(this, shard, counts)::partials);
  }

  TermCounts counts(ShardContext shard, int owners) {
    List<TermSource> parts = new ArrayList<>(sources.size());
    for (Source each : sources) {
      Values values = each.values().bind(shard, ValueType.STRING, ValueType.TERMS);
      checkExecutionHint(executionHint, values);
      parts.add(new TermSource.Single(values));
    }
    TermSource source = parts.size() == 1 ? parts.get(0) : new MultiTermsSource(parts, shard);
    BucketCollector buckets =
        BucketCollector.cutting(
            children, shard, owners, source.min(), source.max(), order.children(), collectMode);
    if (children.followNumbering() && !shard.exact()) {
      buckets.noteFirstRows();
      buckets.numbered(
          defersChildren(shard) ? BucketNumbering.AS_BUILT : BucketNumbering.BUILT_BY_RANK);
    }
    return new TermCounts(shard, source, buckets, filter(source.style(), shard));
  }

  @Override
  public Partial reduce(List<Partial> partials, Reduction reduction) {
    return new TermsReducer(this, reduction).reduce(partials);
  }

  @Override
  public Result finish(Partial reduced, Reduction reduction) {
    boolean unsigned =
        reduced.style().kind() == KeyStyle.Kind.UNSIGNED_LONG
            && reduction.engine().has(TermsTraits.UNSIGNED_TERMS_TYPE);
    String type =
        sources.size() > 1 ? "multi_terms" : (unsigned ? "ul" : reduced.style().prefix()) + "terms";
    ObjectNode header =
        Json.object()
            .put(ERROR_FIELD, reduced.error())
            .put("sum_other_doc_count", reduced.otherDocs());
    return Term.show(
        type,
        header,
        reduction.isInGap() ? List.of() : reduced.terms(), // Not even with a min_doc_count of 0.
        limits.size(),
        reduced.style(),
        reduction,
        (term, step) -> bucket(term, reduced.style(), step));
  }

  /** Tests keys of this style against the sources' filters, or is null if all pass. */
  private @Nullable Predicate<Object> filter(KeyStyle style, ShardContext shard) {
    if (style.kind() != KeyStyle.Kind.TUPLE) {
      return sources.get(0).filter().bind(style, shard);
    }
    Predicate<Object> all = null;
    for (int i = 0; i < sources.size(); i++) {
      int index = i;
      Predicate<Object> part = sources.get(i).filter().bind(style.parts().get(i), shard);
      if (part != null) {
        Predicate<Object> own = tuple -> part.test(((List<?>) tuple).get(index));
        all = all == null ? own : all.and(own);
      }
    }
    return all;
  }

  private Bucket bucket(Term term, KeyStyle style, Reduction reduction) {
    return term.finish(
        style,
        children,
        reduction,
        fields -> {
          if (showsBucketErrors) {
            fields.put(ERROR_FIELD, term.extra());
          }
        });
  }
}
