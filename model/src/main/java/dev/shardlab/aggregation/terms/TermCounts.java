package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.SegmentScanner;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Dictionary;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.query.MatchSet;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IntsRef;
import org.jspecify.annotations.Nullable;

/**
 * Counts a shard's documents by term, and lists each owner's candidates for the top terms. A
 * candidate is a bucket's number or, if negative, a term of the shard that the owner has no
 * document with.
 */
final class TermCounts {

  private final ShardContext shard;
  private final TermSource source;
  private final BucketCollector buckets;
  private final @Nullable Predicate<Object> filter;
  private final @Nullable Values values;
  private long @Nullable [] allTerms;

  TermCounts(
      ShardContext shard,
      TermSource source,
      BucketCollector buckets,
      @Nullable Predicate<Object> filter) {
    this.values = source instanceof TermSource.Single single ? single.values() : null;
    this.shard = shard;
    this.source = source;
    this.buckets = buckets;
    this.filter = filter;
  }

  /**
   * Counts other documents than the query's by the same terms, as owner 0.
   *
   * @param byRoot whether the nested documents of one top-level document count as one
   */
  TermCounts countAmong(IntFunction<@Nullable FixedBitSet> docs, boolean byRoot) {
    BucketCollector plain =
        new BucketCollector(Aggregations.NONE, shard, 1, source.min(), source.max());
    TermCounts counts =
        new TermCounts(
            shard,
            byRoot ? new FilteredTerms(source, new OncePerRoot(shard)) : source,
            plain,
            null);
    SegmentScanner scanner = new SegmentScanner(shard);
    List<Collector<?>> collector =
        List.of(counts.collector(Aggregation.UNBOUNDED, owners -> List.of()));
    MatchSet.ofEach(shard.reader().snapshot(), docs)
        .forEach(matches -> scanner.collect(collector, matches));
    return counts;
  }

  /**
   * Counts every term, and leaves it to {@code cut} to keep at most {@code kept} for each owner.
   */
  <P> Collector<P> collector(int kept, Function<int[], List<P>> cut) {
    Collector<P> plain =
        new Collector<>() {
          @Override
          public void collect(RowBlock block) {
            add(block);
          }

          @Override
          public List<P> partials(int[] owners) {
            return cut.apply(owners);
          }
        };
    return values == null
        ? plain
        : new SegmentTermCounts<>(
            new BlockTermCounts<>(plain, values, buckets), shard, values, buckets, kept);
  }

  void add(RowBlock block) {
    RowBlock rows = source.read(block);
    buckets.add(rows, source.terms());
  }

  /** The counts of all the owner's candidates in order of key, if a table holds just those. */
  @Nullable IntsRef countsByKey(int owner) {
    return filter == null && listsInKeyOrder() ? buckets.countsByKey(owner) : null;
  }

  /** The owner's buckets that pass {@code include} and {@code exclude}. */
  int[] filled(int owner) {
    int[] filled = buckets.filled(owner);
    return filter == null ? filled : passing(filled, filter);
  }

  /** The same, and every other term of the shard that passes, deleted documents' too. */
  int[] filledOrNot(int owner) {
    long[] terms = allTerms();
    int[] all = new int[terms.length];
    Arrays.setAll(
        all,
        i -> {
          int number = buckets.find(owner, terms[i]);
          return number == BucketCollector.NONE ? ~i : number;
        });
    return all;
  }

  /** Whether candidates are listed in ascending order of key. */
  private boolean listsInKeyOrder() {
    return buckets.listsKeysInOrder()
        && values != null
        && (values.dictionary() != null || values.encoding().isNumber());
  }

  long docCount(int candidate) {
    return buckets.docCount(candidate);
  }

  long docCountOf(long term) {
    return buckets.docCount(buckets.find(0, term));
  }

  long term(int candidate) {
    return candidate < 0 ? allTerms()[~candidate] : buckets.key(candidate);
  }

  Object key(int candidate) {
    return source.key(term(candidate));
  }

  int compareKeys(int left, int right) {
    return source.compare(term(left), term(right));
  }

  int[] sortedByFilling(int[] candidates) {
    return buckets.sortedByFilling(candidates);
  }

  boolean hasNoOrdinals() {
    return (source.max() < source.min() || shard.reader().segmentCount() == 0)
        && source.style().kind() == KeyStyle.Kind.STRING;
  }

  KeyStyle style() {
    return source.style();
  }

  IntToDoubleFunction sortValues(List<String> path) {
    return buckets.sortValues(path);
  }

  /** The chosen candidates of each owner as terms, in the order given. Call it once. */
  List<List<Term>> build(List<int[]> chosen) {
    List<int[]> numbers = new ArrayList<>(chosen.size());
    for (int[] some : chosen) {
      int[] ofOwner = new int[some.length];
      Arrays.setAll(ofOwner, i -> Math.max(some[i], BucketCollector.NONE));
      numbers.add(ofOwner);
    }
    List<List<BucketCollector.Collected>> built = buckets.build(numbers);
    List<List<Term>> owners = new ArrayList<>(chosen.size());
    for (int owner = 0; owner < chosen.size(); owner++) {
      List<Term> terms = new ArrayList<>(chosen.get(owner).length);
      for (BucketCollector.Collected bucket : built.get(owner)) {
        terms.add(
            new Term(
                key(chosen.get(owner)[terms.size()]),
                bucket.docCount(),
                0,
                List.of(bucket.children())));
      }
      owners.add(terms);
    }
    return owners;
  }

  /** Walks the dictionary where that costs less than testing each bucket's term. */
  private int[] passing(int[] filled, Predicate<Object> test) {
    Dictionary terms = values == null ? null : values.dictionary();
    FixedBitSet passing =
        terms != null
                && test instanceof TermFilter.Bound bound
                && bound.searchesDictionary()
                && shard
                    .shortcuts()
                    .take(
                        Shortcut.TERM_FILTER_WALK,
                        filled.length > terms.size() / Shortcuts.WALKED_TERMS_PER_TEST)
            ? bound.passing(terms)
            : null;
    int count = 0;
    for (int number : filled) {
      if (passing == null ? test.test(key(number)) : passing.get((int) term(number))) {
        filled[count++] = number;
      }
    }
    return Arrays.copyOf(filled, count);
  }

  private long[] allTerms() {
    if (allTerms == null) {
      TermCounts all = countAmong(segment -> null, false);
      int[] filled = all.filled(0);
      allTerms =
          Arrays.stream(filter == null ? filled : all.passing(filled, filter))
              .mapToLong(all::term)
              .toArray();
    }
    return allTerms;
  }
}
