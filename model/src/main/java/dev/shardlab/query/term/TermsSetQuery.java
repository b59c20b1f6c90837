package dev.shardlab.query.term;

import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.ClauseLimit;
import dev.shardlab.query.plan.BoolPlan;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;

/** {@code terms_set}: each document says, in a field, how many of the terms it must have. */
public record TermsSetQuery(String field, List<String> terms, String minimumField)
    implements Query {
  public static Query parse(Clause clause) {
    return clause.fieldOptions(
        "terms",
        (field, options) -> {
          options.unsupported("minimum_should_match_script", "minimum_should_match");
          return new TermsSetQuery(
              field,
              options.strings("terms"),
              options.requiredString("minimum_should_match_field"));
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.of(
        FieldRead.filter(field, FieldRead.Use.TERM, terms),
        FieldRead.filter(minimumField, FieldRead.Use.NUMBER));
  }

  @Override
  public Plan plan(ShardContext context) {
    ClauseLimit.check(context, terms.size());
    Field minimum = context.reader().field(minimumField);
    if (minimum == null || !minimum.encoding().isNumber()) {
      throw context
          .queries()
          .refusal("failed to find a numeric minimum_should_match_field [" + minimumField + "]");
    }
    return new Covering(
        terms.stream()
            .map(term -> context.queries().plan(new TermQuery(field, term, false)))
            .toList(),
        minimum.path());
  }

  private record Covering(List<Plan> terms, String minimumPath) implements Plan {
    @Override
    public FixedBitSet docs(ShardContext context, int segment) {
      int[] counts = new int[context.reader().segment(segment).docCount()];
      terms.forEach(
          term -> DocSets.forEach(context.queries().docs(term, segment), doc -> counts[doc]++));
      Column minimums = context.reader().segment(segment).column(minimumPath);
      Encoding encoding = Objects.requireNonNull(context.reader().field(minimumPath)).encoding();
      return DocSets.keep(
          minimums.present(),
          doc ->
              counts[doc]
                  >= Math.max(1, (long) encoding.toDouble(minimums.value(minimums.start(doc)))));
    }

    @Override
    public Scored scored(ShardContext context, int segment, float boost) {
      return Scored.computed(
          docs(context, segment), BoolPlan.anyOf(terms).scored(context, segment, boost)::score);
    }
  }
}
