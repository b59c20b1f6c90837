package dev.shardlab.counts;

import com.carrotsearch.hppc.BitMixer;
import dev.shardlab.aggregation.AggregationStep;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketOrder;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Cut;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.aggregation.terms.KeyStyle;
import dev.shardlab.aggregation.terms.Term;
import dev.shardlab.aggregation.terms.Terms;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.question.Outline;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.truth.Truth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.LongHeap;
import org.jspecify.annotations.Nullable;

/**
 * One list by descending count, in layouts that are drawn from its counts. Trial number n is the
 * same on every call.
 */
public final class CountExperiment {
  /** The need of a layout in which a term that was not listed may be what pushes a true one out. */
  public static final int UNKNOWN = Integer.MAX_VALUE;

  private static final KeyStyle NUMBERED =
      new KeyStyle(KeyStyle.Kind.LONG, new ValueFormat.Raw(), List.of());

  private final Outline outline;
  private final Terms list;
  private final IndexTermCounts counts;
  private final ImaginedCluster setup;
  private final int slices;
  private final int[] trueList;
  private final BitSet belongs = new BitSet();

  /** By index, the positions of the true list's terms among its own. */
  private final List<int[]> truePositions;

  private volatile @Nullable Results rightAnswer;

  public CountExperiment(
      Outline outline, Terms list, IndexTermCounts counts, ImaginedCluster setup, int slices) {
    this.outline = new Outline(outline.name(), outline.kind(), outline.options(), List.of());
    this.list =
        new Terms(
            list.sources(),
            list.limits(),
            list.order(),
            true,
            null,
            list.executionHint(),
            Aggregations.NONE);
    this.counts = counts;
    this.setup = setup;
    this.slices = slices;
    this.trueList =
        IntStream.of(counts.leaders())
            .limit(list.limits().size())
            .filter(term -> counts.totals()[term] >= list.limits().minDocCount())
            .toArray();
    IntStream.of(trueList).forEach(belongs::set);
    this.truePositions =
        counts.indices().stream()
            .map(
                index ->
                    IntStream.range(0, index.terms().length)
                        .filter(i -> belongs.get(index.terms()[i]))
                        .toArray())
            .toList();
  }

  /** Whether counts alone decide what this list shows. */
  public static boolean canModel(@Nullable AggregationStep step) {
    return step instanceof Terms terms
        && terms.order().equals(BucketOrder.COUNT_DESCENDING)
        && terms.limits().minDocCount() > 0
        && terms.limits().shardMinDocCount() <= 1;
  }

  public CountExperiment in(ImaginedCluster other) {
    return new CountExperiment(outline, list, counts, other, slices);
  }

  public ImaginedCluster setup() {
    return setup;
  }

  public IndexTermCounts counts() {
    return counts;
  }

  public boolean layoutsDiffer() {
    return setup.mostShards() * slices > 1;
  }

  /** About how many draws it takes to find one layout's need. */
  public long work() {
    long[] draws = {0};
    need(0, visited -> draws[0] += visited);
    return draws[0];
  }

  /**
   * The least {@code shard_size} that makes the list right: the worst rank of a true term on any
   * shard or slice.
   */
  public int need(int trial) {
    return need(trial, visited -> {});
  }

  private int need(int trial, IntConsumer onDraw) {
    SplittableRandom random = random(trial);
    int need = list.limits().size();
    for (int index = 0; index < counts.indices().size() && need != UNKNOWN; index++) {
      need = Math.max(need, needIn(index, random, onDraw));
    }
    return need;
  }

  /** Whether the listed terms fill what each shard sends, so that the rest cannot matter. */
  public boolean coversShardSize() {
    int last = list.limits().shardSize() - 1;
    return IntStream.range(0, counts.indices().size())
        .allMatch(
            number -> {
              IndexTermCounts.Index index = counts.indices().get(number);
              int cells = setup.shards().get(number) * slices;
              return index.unlisted() == 0
                  || (last < index.counts().length
                      && !Multinomial.mayReach(
                          index.unlisted(), cells, Math.max(1, index.counts()[last] / cells)));
            });
  }

  public Truth truth() {
    IntFunction<Bucket> bucket =
        rank -> {
          int term = counts.leaders()[rank];
          return new Bucket(
              (long) term,
              counts.labels().apply(term),
              counts.totals()[term],
              Json.object(),
              Results.NONE);
        };
    List<Object> tail =
        IntStream.of(counts.leaders())
            .skip(trueList.length)
            .filter(term -> counts.totals()[term] >= list.limits().minDocCount())
            .<Object>mapToObj(term -> (long) term)
            .toList();
    Cut cut =
        new Cut(
            tail,
            position -> bucket.apply(trueList.length + position),
            tail.size(),
            counts.leaders().length < counts.termCount() || !counts.isComplete());
    Results results =
        Results.NONE.plus(
            outline.name(),
            new Result.Buckets(
                outline.kind(),
                Json.object(),
                IntStream.range(0, trueList.length).mapToObj(bucket).toList(),
                false,
                cut));
    return new Truth(List.of(outline), results, results);
  }

  /** What the engine reports for one layout, by the reduce of any other search. */
  public Results answer(int trial) {
    return reduce(draw(trial));
  }

  /**
   * The same but for the error bounds, which may be those of another layout if the list is right.
   * Most trials are then spared the reduce.
   */
  Results answerForOdds(int trial) {
    List<LongHeap[]> sent = draw(trial);
    if (slices > 1 || !sendsTrueListWhole(sent)) {
      return reduce(sent);
    }
    Results right = rightAnswer;
    if (right == null) {
      right = reduce(sent);
      rightAnswer = right;
    }
    return right;
  }

  /** By index, what each slice of each shard sends. */
  private List<LongHeap[]> draw(int trial) {
    SplittableRandom random = random(trial);
    return IntStream.range(0, counts.indices().size())
        .mapToObj(index -> topTerms(index, random))
        .toList();
  }

  private boolean sendsTrueListWhole(List<LongHeap[]> sent) {
    long missing = IntStream.of(trueList).mapToLong(term -> counts.totals()[term]).sum();
    for (LongHeap[] tops : sent) {
      for (LongHeap top : tops) {
        for (int i = 1; i <= top.size(); i++) {
          missing -= belongs.get(SortKeys.term(top.get(i))) ? SortKeys.count(top.get(i)) : 0;
        }
      }
    }
    return missing == 0;
  }

  private Results reduce(List<LongHeap[]> sent) {
    List<List<Terms.Partial>> byIndex = sent.stream().map(this::shardsOf).toList();
    List<Terms.Partial> shards =
        IntStream.range(0, setup.mostShards())
            .boxed()
            .flatMap(
                shard ->
                    byIndex.stream().filter(own -> shard < own.size()).map(own -> own.get(shard)))
            .toList();
    Reduction last = reduction(Reduction.Phase.FINAL);
    Result.Buckets numbered = (Result.Buckets) list.finish(list.reduce(shards, last), last);
    return Results.NONE.plus(
        outline.name(),
        numbered.withBuckets(
            numbered.buckets().stream()
                .map(
                    bucket ->
                        new Bucket(
                            bucket.key(),
                            counts.labels().apply(((Long) bucket.key()).intValue()),
                            bucket.docCount(),
                            bucket.fields(),
                            Results.NONE))
                .toList()));
  }

  private int needIn(int number, SplittableRandom random, IntConsumer onDraw) {
    IndexTermCounts.Index index = counts.indices().get(number);
    int shards = setup.shards().get(number);
    Multinomial spread = new Multinomial(shards, slices, random);
    long[] weakest = new long[spread.cells()];
    Arrays.fill(weakest, Long.MAX_VALUE);
    int[] ranks = new int[spread.cells()];
    int visited = 0;
    for (int position : truePositions.get(number)) {
      for (int i = spread.draw(index.counts()[position]) - 1; i >= 0; i--, visited++) {
        int cell = spread.filled(i);
        weakest[cell] =
            Math.min(weakest[cell], SortKeys.of(spread.count(cell), index.terms()[position]));
        ranks[cell]++;
      }
    }
    long leastInSlice =
        SortKeys.count(Arrays.stream(weakest, 0, spread.sliceCells()).min().orElseThrow());
    long leastInShard =
        SortKeys.count(
            Arrays.stream(weakest, weakest.length - shards, weakest.length).min().orElseThrow());
    LongPredicate matters =
        count ->
            Multinomial.mayReach(count, spread.sliceCells(), leastInSlice)
                || Multinomial.mayReach(count, shards, leastInShard);
    if (matters.test(index.unlisted())) {
      return UNKNOWN;
    }
    long[] own = index.counts();
    for (int position = 0;
        position < own.length
            && ((position > 0 && own[position] == own[position - 1])
                || matters.test(own[position]));
        position++) {
      int term = index.terms()[position];
      for (int i = belongs.get(term) ? -1 : spread.draw(own[position]) - 1;
          i >= 0;
          i--, visited++) {
        int cell = spread.filled(i);
        ranks[cell] += SortKeys.of(spread.count(cell), term) > weakest[cell] ? 1 : 0;
      }
    }
    onDraw.accept(visited);
    return Arrays.stream(ranks).max().orElseThrow();
  }

  private LongHeap[] topTerms(int number, SplittableRandom random) {
    IndexTermCounts.Index index = counts.indices().get(number);
    int size = Math.min(list.limits().shardSize(), Math.max(1, index.terms().length));
    Multinomial spread = new Multinomial(setup.shards().get(number) * slices, 1, random);
    LongHeap[] tops =
        Stream.generate(() -> new LongHeap(size)).limit(spread.cells()).toArray(LongHeap[]::new);
    long[] own = index.counts();
    for (int position = 0;
        position < own.length
            && ((position > 0 && own[position] == own[position - 1])
                || Multinomial.mayReach(own[position], tops.length, lowestCut(tops, size)));
        position++) {
      for (int i = spread.draw(own[position]) - 1; i >= 0; i--) {
        tops[spread.filled(i)].insertWithOverflow(
            SortKeys.of(spread.count(spread.filled(i)), index.terms()[position]));
      }
    }
    return tops;
  }

  private List<Terms.Partial> shardsOf(LongHeap[] tops) {
    List<Terms.Partial> cut = Stream.of(tops).map(CountExperiment::partial).toList();
    return slices == 1
        ? cut
        : IntStream.range(0, cut.size() / slices)
            .mapToObj(
                shard ->
                    list.reduce(
                        cut.subList(shard * slices, (shard + 1) * slices),
                        reduction(Reduction.Phase.SLICES)))
            .toList();
  }

  private static long lowestCut(LongHeap[] tops, int size) {
    long lowest = Long.MAX_VALUE;
    for (LongHeap top : tops) {
      lowest = Math.min(lowest, top.size() < size ? 1 : SortKeys.count(top.top()));
    }
    return lowest;
  }

  private static Terms.Partial partial(LongHeap top) {
    long[] byTerm = new long[top.size()];
    for (int i = 0; i < byTerm.length; i++) {
      byTerm[i] = (long) SortKeys.term(top.get(i + 1)) << Integer.SIZE | (i + 1);
    }
    Arrays.sort(byTerm);
    List<Partials> noChildren = List.of(Partials.NONE);
    List<Term> terms = new ArrayList<>(byTerm.length);
    for (long entry : byTerm) {
      long key = top.get((int) entry);
      terms.add(new Term((long) SortKeys.term(key), SortKeys.count(key), 0, noChildren));
    }
    return new Terms.Partial(NUMBERED, terms, 0, 0, Terms.Origin.SHARD);
  }

  private Reduction reduction(Reduction.Phase phase) {
    return new Reduction(
        setup.engine(), phase, false, 0, Integer.MAX_VALUE, SearchBudget.unlimited());
  }

  /** Lists in different buckets have different documents, and so draws of their own. */
  private SplittableRandom random(int trial) {
    long own = Arrays.stream(trueList).mapToLong(term -> counts.totals()[term] * 31 + term).sum();
    return new SplittableRandom(BitMixer.mix64(BitMixer.mix64(setup.seed() + 31 * own) + trial));
  }
}
