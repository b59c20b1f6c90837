package dev.shardlab.scenario;

import dev.shardlab.engine.Engine;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import dev.shardlab.json.Options;
import dev.shardlab.layout.Layout;
import dev.shardlab.question.Question;
import dev.shardlab.requests.RequestFiles;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.trial.WhatIf;
import org.jspecify.annotations.Nullable;

/**
 * What the steps {@code measure}, {@code advise} and {@code explain} share: a search, an index, and
 * how that is to be laid out.
 *
 * @param ownData null unless the step loads an index of its own, which a sweep can then vary
 */
public record StepSearch(
    String index, Question question, WhatIf whatIf, @Nullable LoadStep ownData) {
  private static final String OWN_INDEX = "shardlab-own-data";

  /**
   * @param written the step before its variables were filled in
   * @param options the step after that
   */
  static StepSearch read(Snippet written, Options options, StepContext context) {
    boolean loads = options.node("load") != null;
    if (loads && options.has("index")) {
      throw options.error("takes [index] or [load], not both");
    }
    String index = loads ? OWN_INDEX : options.requiredString("index");
    Snippet search =
        options.required("search").isTextual() && !options.requiredString("search").isEmpty()
            ? RequestFiles.onlySearch(TextFile.read(context.file(written.child("search"))))
            : written.child("search");
    WhatIf whatIf =
        new WhatIf(
            options.has("engine") ? options.choice("engine", Engine.ES7) : null,
            optional(options, "shards"),
            options.has("layout") ? Layout.parse(options.requiredString("layout")) : null,
            optional(options, "segments"),
            optional(options, "cores"),
            options.has("reduce") ? TermsReduce.parse(options.requiredString("reduce")) : null,
            optional(options, "trials"));
    return new StepSearch(
        index,
        new Question(context.variables().apply(search)),
        whatIf,
        loads ? LoadStep.parse(written.child("load"), context, index) : null);
  }

  /** What reports call the data. */
  String name() {
    return ownData == null ? index : "own data";
  }

  private static @Nullable Integer optional(Options options, String name) {
    int value = options.integer(name, 0);
    return options.has(name) ? Integer.valueOf(value) : null;
  }
}
