package dev.shardlab.lab;

import dev.shardlab.advice.AccuracyTarget;
import dev.shardlab.advice.Advice;
import dev.shardlab.advice.Explainer;
import dev.shardlab.advice.TermExplanation;
import dev.shardlab.engine.Engine;
import dev.shardlab.question.Question;
import dev.shardlab.trial.WhatIf;
import java.util.List;

/** Indices that questions can be asked about: a lab's, or a real cluster's. */
public interface Measurable {
  Engine engine();

  /**
   * @param index or a list, a pattern or an alias
   * @param tolerance the relative error up to which an answer is close
   */
  Measurement measure(String index, Question question, WhatIf whatIf, double tolerance);

  Advice advise(String index, Question question, WhatIf whatIf, AccuracyTarget target);

  /** By default in the layout that {@link #measure} shows. */
  List<TermExplanation> explain(
      String index, Question question, WhatIf whatIf, Explainer.Subject subject);
}
