package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.AggregationType;
import java.util.List;

/** The registry of this family: one line for each aggregation. */
public final class TermsTypes {
  public static final List<AggregationType> ALL =
      List.of(
          AggregationType.of("terms", Terms.class, Terms::parse),
          AggregationType.of("multi_terms", Terms.class, Terms::parseMulti),
          AggregationType.of("rare_terms", RareTerms.class, RareTerms::parse),
          AggregationType.of("significant_terms", SignificantTerms.class, SignificantTerms::parse),
          AggregationType.of(
              "significant_text", SignificantTerms.class, SignificantTerms::parseText));

  private TermsTypes() {}
}
