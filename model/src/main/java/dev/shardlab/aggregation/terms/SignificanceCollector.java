package dev.shardlab.aggregation.terms;

import static java.util.Objects.requireNonNullElseGet;

import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.BucketNumbering;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Counts;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.terms.Significance.Share;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One shard's part in {@link SignificantTerms}: count the matches, then the background. */
final class SignificanceCollector implements Collector<SignificantTerms.Partial> {
  private final SignificantTerms request;
  private final ShardContext shard;
  private final TermCounts counts;
  private final BucketCollector buckets;
  private final @Nullable Field field;
  private final @Nullable TextWords words;

  private final Counts matches = new Counts();

  SignificanceCollector(
      SignificantTerms request, ShardContext shard, int owners, TermSource source) {
    this.request = request;
    this.shard = shard;
    boolean inOrder = request.offersInOrder() && source.style().kind() == KeyStyle.Kind.STRING;
    buckets =
        BucketCollector.cutting(
                request.children(),
                shard,
                owners,
                inOrder ? source.min() : Long.MIN_VALUE,
                inOrder ? source.max() : Long.MAX_VALUE,
                Set.of(),
                null)
            .numbered(BucketNumbering.BUILT_BY_RANK);
    counts = new TermCounts(shard, source, buckets, request.filter().bind(source.style(), shard));

    String path = request.values().field();
    field = path == null ? null : shard.reader().field(path);
    boolean dropsDuplicates = request.reading() == SignificantTerms.Reading.TEXT_WITHOUT_DUPLICATES;
    boolean inTextOrder =
        request.reading() == SignificantTerms.Reading.TEXT
            && field != null
            && field.supports(Capability.FULL_TEXT)
            && !shard.exact();
    words =
        field != null && (dropsDuplicates || inTextOrder)
            ? new TextWords(shard, field, dropsDuplicates)
            : null;
  }

  @Override
  public void collect(RowBlock block) {
    matches.add(block);
    if (words == null) {
      counts.add(block);
    } else {
      buckets.add(words.read(block), words.terms());
    }
  }

  @Override
  public List<SignificantTerms.Partial> partials(int[] owners) {
    KeyStyle style = counts.style();
    boolean mapped = style.kind() != KeyStyle.Kind.UNMAPPED;
    BackgroundSet usual = new BackgroundSet(shard, field, mapped ? request.background() : null);
    long backgroundSize =
        mapped
            ? usual.size(
                request.reading() == SignificantTerms.Reading.DOC_VALUES && counts.hasNoOrdinals())
            : 0;
    LongUnaryOperator background =
        requireNonNullElseGet(
            usual.countsOfWholeMillis(),
            () -> counts.countAmong(usual::searched, usual.countsRootsOnly())::docCountOf);
    List<int[]> chosen =
        IntStream.of(owners).mapToObj(owner -> best(owner, background, backgroundSize)).toList();
    List<List<Term>> built = counts.build(chosen);
    List<SignificantTerms.Partial> partials = new ArrayList<>();
    for (int i = 0; i < owners.length; i++) {
      List<Term> terms = new ArrayList<>();
      for (Term term : built.get(i)) {
        terms.add(term.withExtra(background.applyAsLong(counts.term(chosen.get(i)[terms.size()]))));
      }
      partials.add(
          new SignificantTerms.Partial(
              style,
              terms,
              mapped ? matches.get(owners[i]) : 0,
              backgroundSize,
              mapped ? usual.sizeInGap(backgroundSize) : 0));
    }
    return partials;
  }

  private int[] best(int owner, LongUnaryOperator background, long backgroundSize) {
    if (shard.exact()) {
      return counts.filledOrNot(owner);
    }
    TermLimits.Keep keep = request.limits().onShard(shard);
    int[] candidates =
        request.limits().minDocCount() == 0 ? counts.filledOrNot(owner) : counts.filled(owner);
    BestScores<Integer> best =
        new BestScores<>(Math.min(keep.size(), candidates.length), shard.engine());
    for (int candidate : candidates) {
      if (counts.docCount(candidate) >= keep.minDocCount()) {
        Share usual = Share.of(background.applyAsLong(counts.term(candidate)), backgroundSize);
        best.offer(
            candidate,
            request
                .significance()
                .score(Share.of(counts.docCount(candidate), matches.get(owner)), usual));
      }
    }
    List<Integer> kept =
        shard.engine().has(TermsTraits.SIGNIFICANT_TERMS_SENT_UNSORTED)
                && request.reading() == SignificantTerms.Reading.DOC_VALUES
            ? best.unsorted()
            : best.bestFirst();
    return kept.stream().mapToInt(Integer::intValue).toArray();
  }
}
