package dev.shardlab.query;

import java.util.Map;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The counts that scores use. They are the shard's own, unless {@code dfs_query_then_fetch} gives
 * their sums over all shards. Its first round notes here which ones the query asks for.
 */
public final class ScoreStatistics {
  /** With no term, it stands for the field. */
  public record Counted(String field, @Nullable BytesRef term) {}

  /** {@code postings} is the sum of a field's document frequencies. */
  public record Frequencies(long docs, long occurrences, long postings) {
    public Frequencies plus(Frequencies other) {
      return new Frequencies(
          docs + other.docs, occurrences + other.occurrences, postings + other.postings);
    }
  }

  private Map<Counted, Frequencies> global = Map.of();
  private @Nullable Map<Counted, Frequencies> noted;

  public void use(Map<Counted, Frequencies> ofAllShards) {
    global = ofAllShards;
  }

  /** From now on, puts each count that is asked for into this map. */
  public void noteInto(Map<Counted, Frequencies> asked) {
    noted = asked;
  }

  public CollectionStatistics ofField(CollectionStatistics own) {
    Frequencies all =
        lookUp(
            new Counted(own.field(), null),
            new Frequencies(own.docCount(), own.sumTotalTermFreq(), own.sumDocFreq()));
    return all == null
        ? own
        : new CollectionStatistics(
            own.field(), all.docs(), all.docs(), all.occurrences(), all.postings());
  }

  public TermStatistics ofTerm(String field, TermStatistics own) {
    Frequencies all =
        lookUp(
            new Counted(field, own.term()), new Frequencies(own.docFreq(), own.totalTermFreq(), 0));
    return all == null ? own : new TermStatistics(own.term(), all.docs(), all.occurrences());
  }

  private @Nullable Frequencies lookUp(Counted counted, Frequencies own) {
    if (noted != null) {
      noted.put(counted, own);
    }
    return global.get(counted);
  }
}
