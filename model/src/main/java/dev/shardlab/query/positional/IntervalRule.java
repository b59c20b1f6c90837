package dev.shardlab.query.positional;

import dev.shardlab.analysis.AnalyzedText;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.Query;
import dev.shardlab.query.plan.TextIndex;
import dev.shardlab.query.term.FuzzyQuery;
import dev.shardlab.query.term.RangeQuery;
import dev.shardlab.query.term.RegexpQuery;
import dev.shardlab.query.term.RewriteOption;
import dev.shardlab.query.term.WildcardQuery;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.queries.intervals.Intervals;
import org.apache.lucene.queries.intervals.IntervalsSource;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.jspecify.annotations.Nullable;

/** One rule of an {@code intervals} query. */
sealed interface IntervalRule {
  IntervalsSource toLucene(Field field, PositionalFields fields);

  private static Analyzer analyzer(@Nullable String name, Field field, PositionalFields fields) {
    return name == null
        ? field.textSearch().searchAnalyzer()
        : fields.context().reader().mapping().analysis().analyzer(name);
  }

  enum Order {
    ORDERED,
    UNORDERED,
    UNORDERED_NO_OVERLAP
  }

  /** {@code maxGaps} is -1 for any number. */
  record Spacing(Order order, int maxGaps) {
    IntervalsSource combine(List<IntervalsSource> parts) {
      if (parts.size() <= 1) {
        return parts.isEmpty() ? Intervals.noIntervals("no terms") : parts.get(0);
      }
      IntervalsSource[] all = parts.toArray(IntervalsSource[]::new);
      return switch (order) {
        case ORDERED -> maxGaps == 0 ? Intervals.phrase(all) : limited(Intervals.ordered(all));
        case UNORDERED -> limited(Intervals.unordered(all));
        case UNORDERED_NO_OVERLAP ->
            parts.stream()
                .reduce((left, right) -> limited(Intervals.unorderedNoOverlaps(left, right)))
                .orElseThrow();
      };
    }

    private IntervalsSource limited(IntervalsSource source) {
      return maxGaps == -1 ? source : Intervals.maxgaps(maxGaps, source);
    }
  }

  record Words(String text, Spacing spacing, @Nullable String analyzer) implements IntervalRule {
    @Override
    public IntervalsSource toLucene(Field field, PositionalFields fields) {
      Analyzer chosen = IntervalRule.analyzer(analyzer, field, fields);
      List<AnalyzedText.TokenSpan> tokens = new AnalyzedText(chosen, text).tokens();
      fields.countTerms(tokens.size());
      if (spacing.order() == Order.UNORDERED_NO_OVERLAP) {
        fields.countWithoutOverlap(tokens.size());
        return spacing.combine(tokens.stream().map(token -> Intervals.term(token.term())).toList());
      }
      return TextIndex.inMemory(
          () ->
              Intervals.analyzedText(
                  text, chosen, field.path(), spacing.maxGaps(), spacing.order() == Order.ORDERED));
    }
  }

  record AllOf(List<IntervalRule> rules, Spacing spacing) implements IntervalRule {
    @Override
    public IntervalsSource toLucene(Field field, PositionalFields fields) {
      if (spacing.order() == Order.UNORDERED_NO_OVERLAP) {
        fields.countWithoutOverlap(rules.size());
      }
      // Extending by nothing hides a part's own parts from Lucene.
      boolean flattens =
          rules.size() == 1 || fields.context().engine().has(QueryTraits.FLATTENS_INTERVALS);
      return spacing.combine(
          rules.stream()
              .map(rule -> rule.toLucene(field, fields))
              .map(part -> flattens ? part : Intervals.extend(part, 0, 0))
              .toList());
    }
  }

  record AnyOf(List<IntervalRule> rules) implements IntervalRule {
    @Override
    public IntervalsSource toLucene(Field field, PositionalFields fields) {
      return rules.isEmpty()
          ? Intervals.noIntervals("no rules")
          : Intervals.or(rules.stream().map(rule -> rule.toLucene(field, fields)).toList());
    }
  }

  /**
   * The terms that a term-level query finds.
   *
   * @param kind the rule's name, such as {@code prefix}
   * @param query whose field is yet to be filled in
   */
  record AnyTerm(String kind, Query query, @Nullable String analyzer, int maxTerms)
      implements IntervalRule {
    @Override
    public IntervalsSource toLucene(Field field, PositionalFields fields) {
      Analyzer chosen = IntervalRule.analyzer(analyzer, field, fields);
      List<BytesRef> terms =
          fields.expand(
              on(field.path(), text -> chosen.normalize(field.path(), text).utf8ToString()));
      if (terms.size() > maxTerms) {
        throw EngineException.illegalArgument(
            "a pattern expanded to too many terms (limit " + maxTerms + ")");
      }
      // Named by its rule, since Lucene takes two equal sources for a repetition.
      return Intervals.multiterm(
          new CompiledAutomaton(Automata.makeBinaryStringUnion(terms), true, false, 0, true),
          terms.size(),
          kind + query);
    }

    private Query on(String path, UnaryOperator<String> normalizer) {
      if (query instanceof WildcardQuery wildcard) {
        return new WildcardQuery(
            path,
            WildcardQuery.mapLiterals(wildcard.pattern(), normalizer),
            false,
            RewriteOption.DEFAULT);
      } else if (query instanceof FuzzyQuery fuzzy) {
        return new FuzzyQuery(path, normalizer.apply(fuzzy.value()), fuzzy.fuzzy());
      } else if (query instanceof RegexpQuery regexp) {
        return new RegexpQuery(
            path,
            regexp.pattern(),
            regexp.syntax(),
            regexp.ignoreCase(),
            regexp.workLimit(),
            RewriteOption.DEFAULT);
      }
      return new RangeQuery(path, ((RangeQuery) query).bounds());
    }
  }

  /** {@code use_field}. */
  record InField(String name, IntervalRule rule) implements IntervalRule {
    @Override
    public IntervalsSource toLucene(Field field, PositionalFields fields) {
      Field other = Objects.requireNonNull(fields.field(name));
      return Intervals.fixField(other.path(), rule.toLucene(other, fields));
    }
  }

  enum Relation {
    CONTAINING,
    CONTAINED_BY,
    NOT_CONTAINING,
    NOT_CONTAINED_BY,
    OVERLAPPING,
    NOT_OVERLAPPING,
    BEFORE,
    AFTER
  }

  record Filtered(IntervalRule rule, Relation relation, IntervalRule reference)
      implements IntervalRule {
    @Override
    public IntervalsSource toLucene(Field field, PositionalFields fields) {
      IntervalsSource source = rule.toLucene(field, fields);
      IntervalsSource other = reference.toLucene(field, fields);
      return switch (relation) {
        case CONTAINING -> Intervals.containing(source, other);
        case CONTAINED_BY -> Intervals.containedBy(source, other);
        case NOT_CONTAINING -> Intervals.notContaining(source, other);
        case NOT_CONTAINED_BY -> Intervals.notContainedBy(source, other);
        case OVERLAPPING -> Intervals.overlapping(source, other);
        case NOT_OVERLAPPING -> Intervals.nonOverlapping(source, other);
        case BEFORE -> Intervals.before(source, other);
        case AFTER -> Intervals.after(source, other);
      };
    }
  }
}
