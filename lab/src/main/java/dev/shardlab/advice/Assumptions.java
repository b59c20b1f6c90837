package dev.shardlab.advice;

import dev.shardlab.engine.SliceTraits;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.trial.ImaginedCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What advice takes for granted, in sentences. */
final class Assumptions {
  private static final Set<String> WITHOUT_A_SETTING =
      Set.of("variable_width_histogram", "sampler", "diversified_sampler", "rare_terms");

  private Assumptions() {}

  static List<String> of(
      ImaginedCluster setup,
      int slices,
      boolean layoutsDiffer,
      Question question,
      AccuracyTarget target,
      int trials) {
    List<String> sentences = new ArrayList<>();
    if (setup.engine().has(SliceTraits.CONCURRENT_BY_DEFAULT) || slices > 1) {
      sentences.add(slices(setup, slices));
    }
    if (!layoutsDiffer) {
      sentences.add(
          "Every document's shard is fixed, so the advice holds only while they stay there.");
    } else if (trials < target.fewestTrials()) {
      sentences.add(
          String.format(
              Locale.ROOT,
              "%,d trials are too few to show that the target is met: that takes %,d.",
              trials,
              target.fewestTrials()));
    }
    Outline.byPath(question.outlines())
        .forEach(
            (path, outline) -> {
              if (WITHOUT_A_SETTING.contains(outline.kind())) {
                sentences.add(
                    "No setting is advised for the %s [%s]; measure --trials shows its error."
                        .formatted(outline.kind(), String.join(">", path)));
              }
            });
    return sentences;
  }

  private static String slices(ImaginedCluster setup, int slices) {
    return "Assumed: nodes of %d core%s (--cores) and shards of %d segment%s (--segments), so %s"
        .formatted(
            setup.cores(),
            setup.cores() == 1 ? "" : "s",
            setup.segments(),
            setup.segments() == 1 ? "" : "s",
            slices > 1
                ? "a shard is searched in "
                    + slices
                    + " slices. Each is cut at shard_size, so even one shard is not exact."
                : "a shard is searched whole. With 4 cores or more and several segments it is cut in slices, and even one shard is not exact.");
  }
}
