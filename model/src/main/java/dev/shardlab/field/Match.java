package dev.shardlab.field;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The values of one field that a query wants, as the field's type describes them. Value-equal,
 * since it becomes part of the query cache's key. Unless it says otherwise, every match scores the
 * same.
 */
public sealed interface Match {
  Match ALL = new AllOrNone(true);
  Match NONE = new AllOrNone(false);

  /** What a type may ask of the search that it answers. */
  interface Context {
    /** Asking keeps the result out of the request cache. */
    long nowMillis();

    /** Whether this is the search for the truth, which has none of the engines' faults. */
    boolean exact();

    /** Whether a name or a pattern stands for the index being searched. */
    boolean namesIndex(String pattern);

    /** The engines' error for a query that does not suit this shard. */
    EngineException refusal(String reason);
  }

  record AllOrNone(boolean all) implements Match {}

  /** Stored longs, both ends included. */
  record LongsBetween(long from, long to) implements Match {}

  /** One term, which is scored by BM25 if {@code scored}. */
  record OneTerm(BytesRef term, boolean scored) implements Match {
    /** The terms of a boolean's 1 and 0. */
    public static final BytesRef TRUE = new BytesRef("T");

    public static final BytesRef FALSE = new BytesRef("F");
  }

  /** The terms are sorted and distinct. */
  record AnyTerm(List<BytesRef> terms) implements Match {}

  /** A null end is open. */
  record TermsBetween(
      @Nullable BytesRef from, boolean includeFrom, @Nullable BytesRef to, boolean includeTo)
      implements Match {
    public static TermsBetween of(Bounds bounds, Function<String, BytesRef> toTerm) {
      JsonNode from = bounds.from();
      JsonNode to = bounds.to();
      return new TermsBetween(
          from == null ? null : toTerm.apply(from.asText()),
          bounds.includeFrom(),
          to == null ? null : toTerm.apply(to.asText()),
          bounds.includeTo());
    }
  }

  /** The terms that pass a test, which must be a record. */
  record TermsWhere(Predicate<BytesRef> test) implements Match {}

  record AnyId(List<String> ids) implements Match {}

  /** A query on the field's Lucene index, which the field's similarity scores if {@code scored}. */
  record InLucene(Query query, boolean scored) implements Match {}

  record AnyOf(List<Match> matches) implements Match {}
}
