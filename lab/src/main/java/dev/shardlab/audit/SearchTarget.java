package dev.shardlab.audit;

import dev.shardlab.advice.AccuracyTarget;
import dev.shardlab.advice.Advice;
import dev.shardlab.lab.Measurable;
import dev.shardlab.lab.Measurement;
import dev.shardlab.question.Question;
import dev.shardlab.trial.WhatIf;

/** The indices that one search goes to, and how its answers are judged. */
public record SearchTarget(Measurable data, String index, WhatIf whatIf, double tolerance) {
  public Measurement measure(Question question) {
    return data.measure(index, question, whatIf, tolerance);
  }

  public SearchTarget with(WhatIf other) {
    return new SearchTarget(data, index, other, tolerance);
  }

  SearchTarget withoutTrials() {
    return with(whatIf.withTrials(null));
  }

  Advice advise(Question question, int trials) {
    return data.advise(
        index,
        question,
        whatIf.withTrials(trials),
        new AccuracyTarget(AccuracyTarget.DEFAULT.confidence(), tolerance));
  }
}
