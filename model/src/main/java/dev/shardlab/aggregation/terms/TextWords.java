package dev.shardlab.aggregation.terms;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongHashSet;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.analysis.TokenStreams;
import dev.shardlab.column.Column;
import dev.shardlab.column.Dictionary;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;

/**
 * The words of a text field, in the order of the text, which decides ties. With {@code
 * filter_duplicate_text} they lack any sequence of six words that the same bucket has had before.
 * As in the engines, a sequence is identified by one byte of each word's hash.
 */
final class TextWords {
  private static final int RUN_WORDS = 6;
  private static final long RUN_MASK = (1L << (RUN_WORDS * Byte.SIZE)) - 1;

  private final ShardContext shard;
  private final Field field;
  private final boolean dropsDuplicates;
  private final Dictionary words;
  private final LongHashSet inDocument = new LongHashSet();
  private final IntObjectHashMap<LongHashSet> runsByBucket = new IntObjectHashMap<>();
  private final RowBlock rows = new RowBlock();
  private final LongArrayList terms = new LongArrayList();

  /** The last six words, which run on from one value of a document into the next. */
  private long run;

  private int wordsRead;

  TextWords(ShardContext shard, Field field, boolean dropsDuplicates) {
    this.dropsDuplicates = dropsDuplicates;
    this.shard = shard;
    this.field = field;
    this.words = shard.reader().ordinals(field).dictionary();
  }

  /** As {@link TermSource#read}. */
  RowBlock read(RowBlock block) {
    Column texts = shard.reader().segment(block.segment()).column(field.path());
    rows.clear(block.segment(), block.bucketLimit());
    rows.markRepeats();
    terms.elementsCount = 0;
    for (int row = 0; row < block.count(); row++) {
      int doc = block.docs()[row];
      int bucket = block.buckets()[row];
      for (int index = texts.start(doc); index < texts.end(doc); index++) {
        addNewWords(texts.dictionary().term((int) texts.value(index)).utf8ToString(), runs(bucket));
      }
      inDocument.clear();
      wordsRead = 0;
      while (rows.count() < terms.size()) {
        rows.add(doc, bucket);
      }
    }
    return rows;
  }

  long[] terms() {
    return terms.buffer;
  }

  private void addNewWords(String text, LongHashSet runs) {
    LongArrayList ordinals = new LongArrayList();
    TokenStreams.forEach(
        field.textSearch().indexAnalyzer(), text, word -> ordinals.add(words.find(word)));
    boolean[] repeated = new boolean[ordinals.size()];

    for (int i = 0; dropsDuplicates && i < repeated.length; i++) {
      long hash = ordinals.get(i) < 0 ? 0 : Dictionary.hash(words.term((int) ordinals.get(i)));
      run = (run << Byte.SIZE | (hash & 0xFF)) & RUN_MASK;
      if (++wordsRead >= RUN_WORDS && !runs.add(run)) {
        // A run that began in the value before drops this one's first six words.
        int end = Math.max(i + 1, RUN_WORDS);
        Arrays.fill(repeated, end - RUN_WORDS, Math.min(end, repeated.length), true);
      }
    }
    for (int i = 0; i < repeated.length; i++) {
      if (!repeated[i] && ordinals.get(i) >= 0 && inDocument.add(ordinals.get(i))) {
        terms.add(ordinals.get(i));
      }
    }
  }

  private LongHashSet runs(int bucket) {
    if (!runsByBucket.containsKey(bucket)) {
      runsByBucket.put(bucket, new LongHashSet());
    }
    return runsByBucket.get(bucket);
  }
}
