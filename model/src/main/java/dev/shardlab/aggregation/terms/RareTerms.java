package dev.shardlab.aggregation.terms;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.field.ValueType;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code rare_terms}: the terms of at most {@code max_doc_count} documents, rarest first. */
public record RareTerms(
    ValuesSource values,
    TermFilter filter,
    long maxDocCount,
    double precision,
    Aggregations children)
    implements Aggregation<RareTerms.Partial> {
  private static final int HIGHEST_MAX_DOC_COUNT = 100;

  private static final double FINEST_PRECISION = 0.00001;

  /** The engines remember this many common terms exactly, and more in a cuckoo filter. */
  private static final int EXACT_COMMON_TERMS = 10_000;

  /** With this many terms in it, such a filter errs at the rate {@code precision}. */
  private static final double FILTER_CAPACITY = 1_000_000;

  /**
   * @param common the keys that are known not to be rare
   * @param maxDocCount the limit that was applied. A reduction takes the first partial's.
   */
  public record Partial(KeyStyle style, List<Term> rare, List<Object> common, long maxDocCount) {}

  static RareTerms parse(Options options, Definition definition) {
    long maxDocCount = options.wholeNumber("max_doc_count", 1);
    double precision = options.number("precision", 0.001);
    if (maxDocCount < 1 || maxDocCount > HIGHEST_MAX_DOC_COUNT) {
      throw options.invalid("max_doc_count", "a number from 1 to " + HIGHEST_MAX_DOC_COUNT);
    }
    if (precision < FINEST_PRECISION) {
      throw options.invalid("precision", "at least 0.00001");
    }
    return new RareTerms(
        ValuesSource.parse(options, definition),
        TermFilter.parse(options, definition),
        maxDocCount,
        precision,
        definition.children());
  }

  @Override
  public boolean defersChildren(ShardContext shard) {
    return true;
  }

  @Override
  public boolean followsNumbering() {
    return !children.aggregations().isEmpty();
  }

  @Override
  public Stream<FieldRead> reads() {
    return values.reads(FieldRead.Use.GROUP);
  }

  @Override
  public Collector<Partial> collector(ShardContext shard, int owners) {
    Values bound = values.bind(shard, ValueType.STRING, ValueType.TERMS);
    if (bound.encoding().isFloatingPoint()) {
      throw EngineException.illegalArgument(
          "RareTerms aggregation does not support floating point fields.");
    }
    TermSource source = source(bound, shard);
    BucketCollector buckets =
        BucketCollector.cutting(
            children, shard, owners, source.min(), source.max(), Set.of(), null);
    if (!bound.encoding().hasDictionary() && !shard.exact()) {
      buckets.countRepeats(); // The engines count a number as often as a document has it.
    }
    TermCounts counts = new TermCounts(shard, source, buckets, filter.bind(source.style(), shard));
    long limit = limitOn(shard);
    boolean maySwap = owners > 1 && !shard.exact() && followsNumbering();
    if (maySwap) {
      buckets.noteFirstRows();
    }
    return counts.collector(
        UNBOUNDED, chosen -> split(counts, chosen, limit, maySwap ? buckets : null));
  }

  @Override
  public Partial reduce(List<Partial> partials, Reduction reduction) {
    KeyStyle style =
        partials.stream().map(Partial::style).reduce(KeyStyle.UNMAPPED, KeyStyle::join);
    Map<Object, List<Term>> byKey = new LinkedHashMap<>();
    Set<Object> common = new LinkedHashSet<>();
    for (Partial partial : partials) {
      partial.common().forEach(key -> common.add(style.adopt(key, partial.style())));
      for (Term term : Term.restyle(partial.rare(), partial.style(), style)) {
        byKey.computeIfAbsent(term.key(), key -> new ArrayList<>()).add(term);
      }
    }
    // The engines' empty answer has the limit 0, which hides every term if it comes first.
    long limit =
        reduction.isInGap() && !reduction.exact()
            ? 0
            : partials.stream()
                .filter(partial -> partial.style().kind() != KeyStyle.Kind.UNMAPPED)
                .findFirst()
                .orElse(partials.get(0))
                .maxDocCount();
    List<Term> rare = new ArrayList<>();
    for (List<Term> same : byKey.values()) {
      Term term = Term.sum(same, 0);
      if (term.docCount() > limit) {
        common.add(term.key());
      } else if (!common.contains(term.key())) {
        rare.add(term.reduceChildren(children, reduction));
      }
    }
    Comparator<Object> keyOrder =
        isSigned(style, reduction)
            ? Comparator.comparingLong(key -> (Long) key ^ Long.MIN_VALUE)
            : KeyStyle::compare;
    rare.sort(Comparator.comparingLong(Term::docCount).thenComparing(Term::key, keyOrder));
    if (reduction.isFinal() && !reduction.exact() && common.size() > EXACT_COMMON_TERMS) {
      SplittableRandom chance = new SplittableRandom(reduction.seed());
      rare.removeIf(term -> chance.nextDouble() < precision * common.size() / FILTER_CAPACITY);
    }
    return new Partial(style, rare, new ArrayList<>(common), limit);
  }

  @Override
  public Result finish(Partial reduced, Reduction reduction) {
    KeyStyle style = reduced.style();
    return Term.show(
        style.kind() == KeyStyle.Kind.UNMAPPED ? "sterms" : style.prefix() + "rareterms",
        Json.object(),
        reduced.rare(),
        reduction.exact()
            ? (int) reduced.rare().stream().filter(term -> term.docCount() <= maxDocCount).count()
            : Integer.MAX_VALUE,
        style,
        reduction,
        (term, step) ->
            term.finish(style, children, step, fields -> describe(style, step, fields)));
  }

  private long limitOn(ShardContext shard) {
    if (shard.exact()) {
      return Long.MAX_VALUE; // A common term that is reported as rare has a true count too.
    }
    // The engines' copy of a rewritten request has lost its limit.
    return children.areRewritten(shard) ? 1 : maxDocCount;
  }

  /** The terms, without those that the engine's loop over a document's values misses. */
  private TermSource source(Values bound, ShardContext shard) {
    TermSource all = new TermSource.Single(bound);
    if (shard.exact()) {
      return all;
    }
    Field field = values.field() == null ? null : shard.reader().field(values.field());
    if (shard.engine().has(TermsTraits.RARE_TERMS_READ_HALF_A_TEXT)
        && field != null
        && field.supports(Capability.FULL_TEXT)
        && values.script() == null
        && values.missing() == null) {
      return new FilteredTerms(all, (rows, terms, row, first, end) -> row - first < end - row);
    }
    long greatest = bound.encoding().equals(Encoding.UNSIGNED_LONG) ? -1 : Long.MAX_VALUE;
    return shard.engine().has(TermsTraits.RARE_TERMS_SKIP_GREATEST_LONG)
            && !bound.encoding().hasDictionary()
            && all.max() >= greatest
        ? new FilteredTerms(
            all,
            (rows, terms, row, first, end) ->
                row > first || terms[row] != greatest || terms[end - 1] != greatest)
        : all;
  }

  private static boolean isSigned(KeyStyle style, Reduction reduction) {
    return style.kind() == KeyStyle.Kind.UNSIGNED_LONG
        && reduction.engine().has(TermsTraits.RARE_TERMS_ARE_SIGNED);
  }

  private static void describe(KeyStyle style, Reduction reduction, ObjectNode fields) {
    if (style.kind() == KeyStyle.Kind.UNSIGNED_LONG) {
      fields.putIfAbsent("key_as_string", TextNode.valueOf(fields.path("key").asText()));
    }
    if (isSigned(style, reduction)) {
      fields.put("key", fields.path("key").longValue());
    }
  }

  private static List<Partial> split(
      TermCounts counts, int[] owners, long limit, @Nullable BucketCollector swapping) {
    List<int[]> rare = new ArrayList<>();
    List<List<Object>> common = new ArrayList<>();
    for (int owner : owners) {
      int[] filled = counts.filled(owner);
      rare.add(Arrays.stream(filled).filter(term -> counts.docCount(term) <= limit).toArray());
      common.add(
          Arrays.stream(filled)
              .filter(term -> counts.docCount(term) > limit)
              .mapToObj(counts::key)
              .toList());
    }
    List<Partial> partials = new ArrayList<>();
    for (List<Term> terms :
        swapping != null && common.stream().allMatch(List::isEmpty)
            ? withSwappedChildren(counts, swapping, rare)
            : counts.build(rare)) {
      partials.add(new Partial(counts.style(), terms, common.get(partials.size()), limit));
    }
    return partials;
  }

  /**
   * The engines number the rare terms again, owner by owner. If a shard has no other terms, they
   * forget to do so for the children, which stay numbered as their buckets were first filled.
   */
  private static List<List<Term>> withSwappedChildren(
      TermCounts counts, BucketCollector buckets, List<int[]> rare) {
    List<int[]> renumbered = rare.stream().map(buckets::sortedByFilling).toList();
    List<List<Term>> built = counts.build(renumbered);
    List<Term> all = built.stream().flatMap(List::stream).toList();
    Iterator<Term> asFilled =
        Arrays.stream(
                buckets.inOrderOfFilling(
                    renumbered.stream().flatMapToInt(Arrays::stream).toArray()))
            .mapToObj(all::get)
            .iterator();
    List<List<Term>> swapped = new ArrayList<>();
    for (List<Term> terms : built) {
      List<Term> ofOwner = new ArrayList<>();
      terms.forEach(
          term ->
              ofOwner.add(
                  new Term(term.key(), term.docCount(), term.extra(), asFilled.next().parts())));
      swapped.add(ofOwner);
    }
    return swapped;
  }
}
