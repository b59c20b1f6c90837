package dev.shardlab.query.positional;

import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.BoostedOrNamed;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.apache.lucene.queries.spans.FieldMaskingSpanQuery;
import org.apache.lucene.queries.spans.SpanContainingQuery;
import org.apache.lucene.queries.spans.SpanFirstQuery;
import org.apache.lucene.queries.spans.SpanNearQuery;
import org.apache.lucene.queries.spans.SpanNotQuery;
import org.apache.lucene.queries.spans.SpanOrQuery;
import org.apache.lucene.queries.spans.SpanQuery;
import org.apache.lucene.queries.spans.SpanTermQuery;
import org.apache.lucene.queries.spans.SpanWithinQuery;
import org.apache.lucene.util.BytesRef;

/** A span query. Those inside another are span queries too, possibly with a {@code _name}. */
public sealed interface SpanClause extends Query {
  SpanQuery toLucene(PositionalFields fields);

  @Override
  default Plan plan(ShardContext context) {
    PositionalFields fields = new PositionalFields(context);
    return fields.plan(toLucene(fields), true);
  }

  @Override
  default Stream<FieldRead> reads() {
    return children().stream().flatMap(Query::reads);
  }

  private static SpanQuery inner(Query clause, PositionalFields fields) {
    if (clause instanceof BoostedOrNamed named) {
      fields.context().queries().plan(named);
      return inner(named.query(), fields);
    }
    return ((SpanClause) clause).toLucene(fields);
  }

  /** {@code span_term}. */
  record OneTerm(String field, String value) implements SpanClause {
    @Override
    public Stream<FieldRead> reads() {
      return Stream.of(FieldRead.filter(field, FieldRead.Use.WORDS));
    }

    @Override
    public SpanQuery toLucene(PositionalFields fields) {
      return new SpanTermQuery(new Term(fields.path(field), value));
    }
  }

  /** {@code span_multi}. */
  record AnyMatchingTerm(String field, Query pattern) implements SpanClause {
    @Override
    public Stream<FieldRead> reads() {
      return Stream.of(FieldRead.filter(field, FieldRead.Use.WORDS));
    }

    @Override
    public SpanQuery toLucene(PositionalFields fields) {
      String path = fields.path(field);
      List<BytesRef> terms = fields.expand(pattern);

      return new SpanOrQuery(
          terms.stream()
              .map(
                  term ->
                      term.equals(PositionalFields.NO_TERM)
                          ? new NoSpans(path)
                          : new SpanTermQuery(new Term(path, term)))
              .toArray(SpanQuery[]::new));
    }
  }

  /** {@code span_gap}, which only {@code span_near} can hold. */
  record Gap(String field, int width) implements SpanClause {
    @Override
    public SpanQuery toLucene(PositionalFields fields) {
      throw EngineException.illegalArgument(
          "[span_gap] can only stand beside other clauses of a [span_near]");
    }
  }

  /** {@code span_near}. */
  record Near(List<Query> children, int slop, boolean inOrder) implements SpanClause {
    @Override
    public SpanQuery toLucene(PositionalFields fields) {
      if (children.size() == 1) {
        return inner(children.get(0), fields);
      }
      String path = children.get(0) instanceof Gap gap ? fields.path(gap.field()) : null;
      SpanQuery first = path == null ? inner(children.get(0), fields) : null;
      String field = first == null ? path : first.getField();
      SpanNearQuery.Builder near = new SpanNearQuery.Builder(field, inOrder).setSlop(slop);
      for (int i = 0; i < children.size(); i++) {
        if (!(children.get(i) instanceof Gap gap)) {
          near.addClause(i == 0 ? first : inner(children.get(i), fields));
        } else if (fields.path(gap.field()).equals(field)) {
          near.addGap(gap.width());
        } else {
          throw EngineException.illegalArgument("[span_near] clauses must have same field");
        }
      }
      return near.build();
    }
  }

  /** {@code span_or}. */
  record Or(List<Query> children) implements SpanClause {
    @Override
    public SpanQuery toLucene(PositionalFields fields) {
      return new SpanOrQuery(
          children.stream().map(clause -> inner(clause, fields)).toArray(SpanQuery[]::new));
    }
  }

  /** {@code span_not}. */
  record Not(Query include, Query exclude, int pre, int post) implements SpanClause {
    @Override
    public List<Query> children() {
      return List.of(include, exclude);
    }

    @Override
    public SpanQuery toLucene(PositionalFields fields) {
      return new SpanNotQuery(inner(include, fields), inner(exclude, fields), pre, post);
    }
  }

  /** {@code span_first}. */
  record First(Query match, int end) implements SpanClause {
    @Override
    public List<Query> children() {
      return List.of(match);
    }

    @Override
    public SpanQuery toLucene(PositionalFields fields) {
      return new SpanFirstQuery(inner(match, fields), end);
    }
  }

  /** {@code span_containing}, whose matches are the big spans, and {@code span_within}. */
  record Containment(Query big, Query little, boolean matchesBig) implements SpanClause {
    @Override
    public List<Query> children() {
      return List.of(big, little);
    }

    @Override
    public SpanQuery toLucene(PositionalFields fields) {
      return matchesBig
          ? new SpanContainingQuery(inner(big, fields), inner(little, fields))
          : new SpanWithinQuery(inner(big, fields), inner(little, fields));
    }
  }

  /** {@code field_masking_span}. */
  record Masked(Query query, String field) implements SpanClause {
    @Override
    public List<Query> children() {
      return List.of(query);
    }

    @Override
    public Stream<FieldRead> reads() {
      return Stream.concat(
          query.reads(), Stream.of(FieldRead.optional(field, FieldRead.Use.WORDS)));
    }

    @Override
    public SpanQuery toLucene(PositionalFields fields) {
      return new FieldMaskingSpanQuery(inner(query, fields), fields.path(field));
    }
  }
}
