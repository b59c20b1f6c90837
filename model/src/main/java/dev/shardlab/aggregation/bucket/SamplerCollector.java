package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.LongIntHashMap;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Counts;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesByRow;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.ValueType;
import dev.shardlab.memory.AllocationTracker;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** One shard's part in a {@link Sampler}. The children get the sample once it is complete. */
final class SamplerCollector implements Collector<Sampler.Partial> {
  private static final Set<ValueType> KEY_TYPES =
      Set.of(ValueType.STRING, ValueType.NUMBER, ValueType.DATE, ValueType.BOOLEAN);
  private static final List<String> HINTS = List.of("map", "bytes_hash", "global_ordinals");

  /** The most that one sampled document takes, with its key. */
  private static final int BYTES_PER_DOC = 160;

  private final Sampler request;
  private final ShardContext shard;
  private final BucketCollector bucket;
  private final Counts docCounts = new Counts();
  private final AllocationTracker memory;
  private final @Nullable Keys keys;
  private final boolean mapped;
  private final boolean takesNothing;

  /** Where each segment's documents start among the shard's, and last their number. */
  private final int[] docBases;

  private final List<Sample> samples = new ArrayList<>();
  private long[] thresholds = {};

  SamplerCollector(Sampler request, ShardContext shard, int owners) {
    this.request = request;
    this.shard = shard;
    this.bucket = new BucketCollector(request.children(), shard, owners, 0, 0);
    this.memory = new AllocationTracker(shard.budget().breaker());
    Sampler.Diversity diversity = request.diversity();
    this.keys = diversity == null ? null : new Keys(diversity, shard);
    this.mapped = shard.exact() || keys == null || keys.values.isMapped();
    this.takesNothing = !mapped || (diversity != null && diversity.maxDocsPerValue() == 0);
    this.docBases = new int[shard.reader().segmentCount() + 1];
    for (int segment = 0; segment + 1 < docBases.length; segment++) {
      docBases[segment + 1] = docBases[segment] + shard.reader().segment(segment).docCount();
    }
  }

  @Override
  public void collect(RowBlock block) {
    if (shard.exact()) {
      pass(block);
    } else if (!takesNothing) {
      offer(block);
    }
  }

  /** With equal scores, no later document can enter a full sample. */
  @Override
  public boolean skips(RowBlock block) {
    int owner = block.soleBucket();
    if (owner < 0 || owner >= samples.size() || block.leastDoc() < 0 || !hasEqualScores(block)) {
      return false;
    }
    return Sample.rank(
            score(block.segment(), block.docs()[0]), docBases[block.segment()] + block.leastDoc())
        <= thresholds[owner];
  }

  @Override
  public List<Sampler.Partial> partials(int[] owners) {
    replay();
    List<KeyedBuckets> built = KeyedBuckets.of(bucket, owners);
    return IntStream.range(0, owners.length)
        .mapToObj(i -> new Sampler.Partial(docCount(owners[i]), built.get(i).childrenOf(0), mapped))
        .toList();
  }

  @Override
  public IntToDoubleFunction sortValues(List<String> path) {
    replay();
    if (Result.Single.isDocCount(path)) {
      return owner -> (double) docCount(owner);
    }
    IntToDoubleFunction values = bucket.sortValues(path);
    return owner -> values.applyAsDouble(bucket.find(owner, 0));
  }

  /** Unlike other buckets, a sample counts a document once whatever its {@code _doc_count}. */
  private long docCount(int owner) {
    return docCounts.get(owner);
  }

  private void pass(RowBlock block) {
    docCounts.add(block);
    bucket.addAll(block, 0);
  }

  private void offer(RowBlock block) {
    grow(block.bucketLimit());
    if (skips(block)) {
      return;
    }
    if (keys != null) {
      keys.read(block);
    }
    int segment = block.segment();
    int[] docs = block.docs();
    int[] owners = block.buckets();
    boolean equalScores = hasEqualScores(block);
    float score = 0;
    for (int row = 0; row < block.count(); row++) {
      if (row == 0 || !equalScores) {
        score = score(segment, docs[row]);
      }
      long rank = Sample.rank(score, docBases[segment] + docs[row]);
      if (rank > thresholds[owners[row]]) {
        Sample sample = samples.get(owners[row]);
        int before = sample.count();
        sample.offer(rank, keys == null ? 0 : keys.of(row));
        memory.add((long) BYTES_PER_DOC * (sample.count() - before));
        thresholds[owners[row]] = sample.threshold();
      }
    }
  }

  private boolean hasEqualScores(RowBlock block) {
    return request.global() || shard.queries().scored(block.segment()).isConstant();
  }

  private float score(int segment, int doc) {
    return request.global() ? 1 : shard.queries().score(segment, doc);
  }

  private void grow(int owners) {
    Sampler.Diversity diversity = request.diversity();
    thresholds = ArrayUtil.grow(thresholds, owners);
    while (samples.size() < owners) {
      memory.add(BYTES_PER_DOC);
      thresholds[samples.size()] = Long.MIN_VALUE;
      samples.add(
          diversity == null
              ? Sample.plain(request.shardSize())
              : Sample.diversified(request.shardSize(), diversity.maxDocsPerValue()));
    }
  }

  /** Gives the children every sample's documents, in the shard's order. */
  private void replay() {
    int owners = samples.size();
    long[] rows =
        IntStream.range(0, owners)
            .boxed()
            .flatMapToLong(
                owner ->
                    samples
                        .get(owner)
                        .ranks()
                        .map(rank -> (long) Sample.docOf(rank) << Integer.SIZE | owner))
            .sorted()
            .toArray();
    samples.clear();
    RowBlock block = new RowBlock();
    int segment = 0;
    for (int next = 0; next < rows.length; ) {
      while (docOf(rows[next]) >= docBases[segment + 1]) {
        segment++;
      }
      block.clear(segment, owners);
      for (;
          next < rows.length
              && docOf(rows[next]) < docBases[segment + 1]
              && block.count() < RowBlock.SIZE;
          next++) {
        block.add(docOf(rows[next]) - docBases[segment], (int) rows[next]);
      }
      pass(block);
    }
  }

  private static int docOf(long row) {
    return (int) (row >>> Integer.SIZE);
  }

  /**
   * The diversifying value of each row, as the engines tell them apart: a number loses its
   * fraction, and a document without a value shares the key 0 with whichever value has it.
   */
  private static final class Keys {
    final Values values;
    private final ValuesByRow rows;
    private final @Nullable String hint;
    private final LongIntHashMap numbersAsSeen = new LongIntHashMap();

    Keys(Sampler.Diversity diversity, ShardContext shard) {
      this.values = diversity.source().bind(shard, ValueType.STRING, KEY_TYPES);
      this.rows = new ValuesByRow(values);
      this.hint = diversity.executionHint();
      if (hint != null && values.encoding().hasDictionary() && !HINTS.contains(hint)) {
        throw EngineException.illegalArgument(
            "Unknown `execution_hint`: [" + hint + "], expected any of " + HINTS);
      }
    }

    void read(RowBlock block) {
      rows.read(block);
    }

    long of(int row) {
      int start = rows.starts()[row];
      int count = rows.starts()[row + 1] - start;
      if (count > 1) {
        throw EngineException.illegalArgument(
            "Sample diversifying key must be a single valued-field");
      }
      return count == 0 ? 0 : keyOf(values.longs()[start]);
    }

    private long keyOf(long value) {
      if (!values.encoding().hasDictionary()) {
        return values.encoding().isFloatingPoint()
            ? (long) values.encoding().toDouble(value)
            : value;
      }
      if ("bytes_hash".equals(hint)) {
        return 1L + value; // No value hashes to 0. The engines' rare collisions are left out.
      }
      if (values.dictionary() != null && !"map".equals(hint)) {
        return value;
      }
      numbersAsSeen.putIfAbsent(value, numbersAsSeen.size());
      return numbersAsSeen.get(value);
    }
  }
}
