package dev.shardlab.query.plan;

import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.Scored;
import dev.shardlab.segment.Segment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.jspecify.annotations.Nullable;

/**
 * {@link Shortcut#UNPACKED_POSTINGS}: scores a term, or any of several, as Lucene does but from
 * plain arrays. The arrays of recently scored terms are cached with their segment.
 */
final class TermScores {
  /** The documents whose sums are held at once. A multiple of a word's bits. */
  private static final int WINDOW = 2048;

  private static final int BYTES_PER_POSTING = 2 * Integer.BYTES + 1;
  private static final FieldDataCache.Key<Unpacked> POSTINGS =
      new FieldDataCache.Key<>(term -> (long) BYTES_PER_POSTING * term.docs().length);

  private record Unpacked(int[] docs, int[] frequencies, byte[] norms) {}

  private record TermScorer(Term term, SimScorer scorer) {}

  private final IndexSearcher searcher;
  private final List<TermScorer> terms = new ArrayList<>();

  private TermScores(IndexSearcher searcher) {
    this.searcher = searcher;
  }

  /** Null if the query, which must have been rewritten, is of any other kind. */
  static @Nullable TermScores of(Query query, IndexSearcher searcher, float boost)
      throws IOException {
    List<Query> clauses = List.of(query);
    if (query instanceof BooleanQuery any
        && any.getMinimumNumberShouldMatch() <= 1
        && any.clauses().stream().allMatch(one -> one.getOccur() == BooleanClause.Occur.SHOULD)) {
      clauses = any.clauses().stream().map(BooleanClause::getQuery).toList();
    }
    TermScores scores = new TermScores(searcher);
    for (Query clause : clauses) {
      if (!(clause instanceof TermQuery plain) || plain.getTermStates() != null) {
        return null;
      }
      scores.add(plain.getTerm(), boost);
    }
    return scores;
  }

  Scored in(Segment segment, int position, SearchBudget budget) throws IOException {
    LeafReader reader = searcher.getLeafContexts().get(position).reader();
    Unpacked[] postings = new Unpacked[terms.size()];
    for (int i = 0; i < postings.length; i++) {
      Term term = terms.get(i).term();
      int count = reader.docFreq(term);
      postings[i] =
          segment
              .cache()
              .entry(term, true)
              .get(
                  POSTINGS,
                  budget,
                  (long) BYTES_PER_POSTING * count,
                  () ->
                      IncrementalBuild.inOneStep(
                          () -> TextIndex.inMemory(() -> unpack(reader, term, count))));
    }
    long listed = Arrays.stream(postings).mapToLong(term -> term.docs().length).sum();
    Scored scored = Scored.empty(segment.docCount(), (int) Math.min(listed, segment.docCount()));
    int[] next = new int[postings.length];
    double[] sums = new double[WINDOW];
    long[] matched = new long[WINDOW / Long.SIZE];
    for (int first = 0; first < segment.docCount(); first += WINDOW) {
      for (int term = 0; term < postings.length; term++) {
        next[term] =
            addUp(postings[term], terms.get(term).scorer(), next[term], first, sums, matched);
      }
      drain(first, sums, matched, scored);
    }
    return scored;
  }

  private void add(Term term, float boost) throws IOException {
    int docs = searcher.getIndexReader().docFreq(term);
    // As in Lucene, this is asked for even if the term is absent. A DFS round relies on that.
    var field = searcher.collectionStatistics(term.field());
    if (docs > 0) {
      var statistics =
          searcher.termStatistics(term, docs, searcher.getIndexReader().totalTermFreq(term));
      terms.add(new TermScorer(term, searcher.getSimilarity().scorer(boost, field, statistics)));
    }
  }

  /** Adds the scores of a term's documents in one window, and returns the place after them. */
  private static int addUp(
      Unpacked term, SimScorer scorer, int from, int first, double[] sums, long[] matched) {
    int[] docs = term.docs();
    int place = from;
    for (; place < docs.length && docs[place] - first < WINDOW; place++) {
      int slot = docs[place] - first;
      sums[slot] += scorer.score(term.frequencies()[place], term.norms()[place]);
      matched[slot >>> 6] |= 1L << slot;
    }
    return place;
  }

  private static void drain(int first, double[] sums, long[] matched, Scored into) {
    for (int word = 0; word < matched.length; word++) {
      for (long bits = matched[word]; bits != 0; bits &= bits - 1) {
        int slot = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        into.add(first + slot, (float) sums[slot]);
        sums[slot] = 0;
      }
      matched[word] = 0;
    }
  }

  private static Unpacked unpack(LeafReader reader, Term term, int count) throws IOException {
    Unpacked unpacked = new Unpacked(new int[count], new int[count], new byte[count]);
    PostingsEnum postings = reader.postings(term, PostingsEnum.FREQS);
    NumericDocValues norms = reader.getNormValues(term.field());
    for (int i = 0; i < count; i++) {
      int doc = postings.nextDoc();
      unpacked.docs()[i] = doc;
      unpacked.frequencies()[i] = postings.freq();
      unpacked.norms()[i] = norms != null && norms.advanceExact(doc) ? (byte) norms.longValue() : 1;
    }
    return unpacked;
  }
}
