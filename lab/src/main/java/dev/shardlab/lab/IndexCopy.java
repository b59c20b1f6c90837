package dev.shardlab.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.inplace.SearchSession;
import dev.shardlab.input.Place;
import dev.shardlab.input.RequestReads;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.remote.RemoteDataset;
import dev.shardlab.json.Json;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.text.Words;
import dev.shardlab.trial.WhatIf;
import java.util.List;
import java.util.function.Consumer;

/**
 * The documents that one question is about, copied from a real cluster into a lab.
 *
 * @param question without its query, if the copy has only what that matches
 */
record IndexCopy(Load load, Question question, Prediction prediction) {
  /** Generous guesses at what a shard and the trials on it hold. */
  private static final int BYTES_A_DOCUMENT = 160;

  private static final int BYTES_A_FIELD = 24;
  private static final int BYTES_OF_A_SOURCE = 400;

  static long documentsFor(SearchSession session) {
    return needsEveryDocument(session) ? session.documents() : session.matched();
  }

  /**
   * @param session that has been started
   * @param announcer hears the size before the first document is fetched
   */
  static IndexCopy take(Lab lab, SearchSession session, WhatIf whatIf, Consumer<String> announcer) {
    boolean takesAll = needsEveryDocument(session);
    Snippet written = session.question().source();
    Question question =
        takesAll
            ? session.question()
            : new Question(
                written.with(
                    written.node().<ObjectNode>deepCopy().without(List.of("query", "knn"))));
    RequestReads reads = question.reads(lab.engine()).plus(whatIf.reads());
    long documents = documentsFor(session);
    RemoteDataset data =
        new RemoteDataset(
            session.cluster(),
            session.target(),
            takesAll ? Json.object() : session.question().selection(),
            documents,
            reads);
    long bytes =
        documents
            * (BYTES_A_DOCUMENT
                + (long) BYTES_A_FIELD * data.fieldCount()
                + (reads.readsSource() ? BYTES_OF_A_SOURCE : 0));
    String size =
        Words.count(documents, "document")
            + " with "
            + Words.count(data.fieldCount(), "field")
            + ", about "
            + Words.bytes(bytes)
            + " of heap";
    if (documents == 0 || bytes > Runtime.getRuntime().maxMemory()) {
      throw Place.of(data.name())
          .error(
              documents == 0
                  ? "no document matches, so there is nothing to copy"
                  : "this needs a copy of "
                      + size
                      + ", and there are "
                      + Words.bytes(Runtime.getRuntime().maxMemory())
                      + ". Narrow the query, or allow more with SHARDLAB_JAVA_OPTIONS=-Xmx");
    }
    ObjectNode checking = Prediction.checking(session.question().body());
    // Slices are no part of a copy, and only the answer as it is depends on them.
    JsonNode actual =
        whatIf.changesNothing() || checking.has("terminate_after")
            ? session.send(checking)
            : session.prove(checking, false);
    session.cluster().requireEveryShard(actual);
    announcer.accept("Copying " + size + ".");
    Load load = lab.loader().load(Load.nameFor(data, reads), data, null, null, List.of(question));
    JsonNode predicted =
        lab.send(
                "POST",
                "/" + load.index() + "/_search",
                Prediction.checking(question.body()).toString())
            .json();
    return new IndexCopy(load, question, Prediction.check(predicted, actual));
  }

  /** Scores and backgrounds depend on documents that do not match. */
  private static boolean needsEveryDocument(SearchSession session) {
    return session.parsed().aggregations().needsEveryShard()
        || session.question().body().has("min_score")
        || Outline.byPath(session.question().outlines()).values().stream()
            .anyMatch(
                outline ->
                    outline.kind().matches("significant_.*|(diversified_)?sampler")
                        || (outline.kind().equals("top_hits") && !outline.options().has("sort"))
                        || outline.options().toString().contains("_score"));
  }
}
