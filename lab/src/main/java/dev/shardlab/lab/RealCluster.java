package dev.shardlab.lab;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.advice.AccuracyTarget;
import dev.shardlab.advice.Advice;
import dev.shardlab.advice.Explainer;
import dev.shardlab.advice.InPlaceAdviser;
import dev.shardlab.advice.TermExplanation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.counts.CountExperiment;
import dev.shardlab.engine.Engine;
import dev.shardlab.inplace.ClusterCounts;
import dev.shardlab.inplace.InPlaceTruth;
import dev.shardlab.inplace.SearchSession;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.input.remote.ClusterCost;
import dev.shardlab.input.remote.RemoteCluster;
import dev.shardlab.input.remote.SearchFailure;
import dev.shardlab.layout.Layout;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.text.Words;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Unproved;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A real cluster's indices. They are measured in place, and copied only for what needs documents.
 */
public final class RealCluster implements Measurable, AutoCloseable {
  /** Up to here, a truth that no aggregation gives is found in a copy without being asked. */
  private static final long MOST_COPIED_UNASKED = 1_000_000;

  /**
   * @param options of the lab that holds a copy. Its clock gives {@code now}.
   * @param labs starts that lab
   * @param announcer hears the size of a copy before it is made
   */
  public record Copying(
      boolean always,
      ClusterOptions options,
      Function<ClusterOptions, Lab> labs,
      Consumer<String> announcer) {}

  private final RemoteCluster cluster;
  private final Copying copying;
  private @Nullable Lab lab;
  private @Nullable IndexCopy copy;
  private List<Object> copiedFor = List.of();
  private final Map<String, Load> searched = new LinkedHashMap<>();

  public RealCluster(RemoteCluster cluster, Copying copying) {
    this.cluster = cluster;
    this.copying = copying;
  }

  @Override
  public Engine engine() {
    return cluster.engine();
  }

  public ClusterCost cost() {
    return cluster.cost();
  }

  /** What the questions so far were about, with notes on all that had to be done without. */
  public Load searched() {
    Collection<Load> all = searched.values();
    String targets = String.join(",", searched.keySet());
    return new Load(
        cluster.nameOf(targets),
        targets,
        all.stream().flatMap(one -> one.indices().stream()).distinct().toList(),
        all.stream().mapToLong(Load::documents).sum(),
        List.of(all.stream().mapToInt(Load::shards).sum()),
        Map.of(),
        cluster.notes(),
        List.of(),
        null);
  }

  /** How the last copy compared with the cluster. */
  public Optional<Prediction> prediction() {
    return Optional.ofNullable(copy).map(IndexCopy::prediction);
  }

  @Override
  public Measurement measure(String target, Question question, WhatIf whatIf, double tolerance) {
    return inSession(
        target,
        question,
        session -> {
          WhatIf changes = withoutWhatIsSo(whatIf, session);
          boolean countsSuffice =
              session.question().outlines().stream()
                  .allMatch(outline -> isPlainCountList(outline, session));
          if (needsDocuments(changes, countsSuffice)) {
            session.start();
            return measureCopy(session, changes, tolerance);
          }
          InPlaceTruth found = InPlaceTruth.find(session, changes.trials() != null);
          Measurement measured = judge(session, found, tolerance);
          if (takesDocuments(measured.differences())) {
            return fromSmallCopy(session, () -> measureCopy(session, changes, tolerance))
                .filter(Measurement::isRepeatable)
                .orElse(measured);
          }
          boolean isShown = measured.isRepeatable() && measured.differences().isComplete();
          if (!isShown || (changes.changesNothing() && changes.trials() == null)) {
            return changes.shards() == null
                ? measured
                : measured.unchecked(
                    requireNonNullElse(
                        measured.verdict().reason(), "The cluster's own answer shows nothing."));
          }

          Supplier<Measurement> fromCounts =
              () -> new CountMeasurer(session, found, changes, copying.options()).measure(measured);
          boolean isOneIndex = session.names().size() == 1;
          return countsSuffice || !isOneIndex
              ? fromCounts.get()
              : fromSmallCopy(session, () -> measureCopy(session, changes, tolerance))
                  .filter(Measurement::isRepeatable)
                  .orElseGet(fromCounts);
        });
  }

  @Override
  public Advice advise(String target, Question question, WhatIf whatIf, AccuracyTarget goal) {
    return inSession(
        target,
        question,
        session -> {
          WhatIf changes = withoutWhatIsSo(whatIf, session);
          Supplier<Advice> fromCopy =
              () -> {
                IndexCopy own = faithfulCopy(session, changes);
                return lab()
                    .advise(own.load().index(), own.question(), changes, goal)
                    .forRequest(question.source().node());
              };
          if (needsDocuments(changes, InPlaceAdviser.needsOnlyCounts(session))
              || Layout.IDS.equals(whatIf.layout())) {
            session.start();
            return fromCopy.get();
          }
          InPlaceTruth found = InPlaceTruth.find(session, true);
          Supplier<Advice> inPlace =
              () ->
                  new InPlaceAdviser(
                          session,
                          found,
                          changes,
                          ClusterCounts.setupOf(session, changes, copying.options()),
                          goal)
                      .advise(question.source().node());
          return takesDocuments(Differences.of(found.truth().compare(found.answer())))
              ? fromSmallCopy(session, fromCopy).orElseGet(inPlace)
              : inPlace.get();
        });
  }

  @Override
  public List<TermExplanation> explain(
      String target, Question question, WhatIf whatIf, Explainer.Subject subject) {
    return inSession(
        target,
        question,
        session -> {
          WhatIf changes = withoutWhatIsSo(whatIf, session);
          boolean isSignificance =
              Outline.byPath(question.outlines()).values().stream()
                  .anyMatch(outline -> outline.kind().startsWith("significant"));
          if (!copying.always() && changes.changesNothing() && !isSignificance) {
            return question.source().blame(() -> Explainer.explain(session, subject));
          }
          session.start();
          IndexCopy own = faithfulCopy(session, changes);
          return lab().explain(own.load().index(), own.question(), changes, subject);
        });
  }

  @Override
  public void close() {
    if (lab != null) {
      lab.close();
    }
  }

  private <R> R inSession(String target, Question question, Function<SearchSession, R> work) {
    try (SearchSession session =
        new SearchSession(cluster, target, question, copying.options().clock().millis())) {
      R result = work.apply(session);
      searched.computeIfAbsent(
          target,
          unused ->
              new Load(
                  "",
                  target,
                  session.names(),
                  session.documents(),
                  List.of(session.shards()),
                  Map.of(),
                  List.of(),
                  List.of(),
                  null));
      return result;
    } catch (SearchFailure failure) {
      throw Place.of(cluster.nameOf(target)).error(failure.reason());
    }
  }

  private static Measurement judge(SearchSession session, InPlaceTruth found, double tolerance) {
    JsonNode response = found.response();
    EngineAnswer answer =
        new EngineAnswer(
            session.parsed(),
            found.answer(),
            SearchSession.total(response),
            session.shards(),
            RemoteCluster.failedShards(response),
            response.at("/_shards/failures").findValuesAsText("index").stream()
                .distinct()
                .sorted()
                .toList(),
            session.cluster().shardFailure(response));
    return new AnswerJudge(session, session.question(), answer, found.matched())
        .judge(found.truth(), tolerance);
  }

  /** To ask for the engine, the shards or the layout that the cluster has is to ask for nothing. */
  private WhatIf withoutWhatIsSo(WhatIf whatIf, SearchSession session) {
    boolean hasThoseShards =
        whatIf.shards() != null
            && Set.copyOf(cluster.shardCounts(session.target()).values())
                .equals(Set.of(whatIf.shards()));
    return new WhatIf(
        whatIf.engine() == engine() ? null : whatIf.engine(),
        hasThoseShards ? null : whatIf.shards(),
        whatIf.layout(),
        whatIf.segments(),
        whatIf.cores(),
        whatIf.reduce(),
        whatIf.trials());
  }

  /**
   * @param countsSuffice whether term counts can show what other shards, slices or random ids would
   *     do
   */
  private boolean needsDocuments(WhatIf whatIf, boolean countsSuffice) {
    boolean isRandom = whatIf.layout() == null || Layout.RANDOM.equals(whatIf.layout());
    return copying.always()
        || whatIf.engine() != null
        || whatIf.reduce() != null
        || !isRandom
        || (!whatIf.changesNothing() && !countsSuffice);
  }

  private static boolean takesDocuments(Differences differences) {
    return differences.compared().unchecked().stream()
        .anyMatch(reason -> reason.contains(Unproved.COPY));
  }

  /** One at the top of the request, with nothing inside it. */
  private static boolean isPlainCountList(Outline outline, SearchSession session) {
    Aggregations.Named<?> named = session.parsed().aggregations().find(outline.name());
    return outline.children().isEmpty() && named != null && CountExperiment.canModel(named.step());
  }

  private Measurement measureCopy(SearchSession session, WhatIf whatIf, double tolerance) {
    IndexCopy own = copy(session, whatIf);
    boolean holds = own.prediction().holds();
    Measurement measured =
        lab()
            .measure(
                own.load().index(), own.question(), holds ? whatIf : WhatIf.AS_IT_IS, tolerance);
    return holds ? measured : measured.unchecked(own.prediction().refusal());
  }

  /** Empty, with a note, if the copy is large or cannot be made. */
  private <R> Optional<R> fromSmallCopy(SearchSession session, Supplier<R> work) {
    try {
      return IndexCopy.documentsFor(session) <= MOST_COPIED_UNASKED
          ? Optional.of(work.get())
          : Optional.empty();
    } catch (InputException | SearchFailure refusal) {
      cluster.note(
          "A copy was tried, and failed: " + Words.sentence(String.valueOf(refusal.getMessage())));
      return Optional.empty();
    }
  }

  private IndexCopy faithfulCopy(SearchSession session, WhatIf whatIf) {
    IndexCopy own = copy(session, whatIf);
    if (!own.prediction().holds()) {
      throw Place.of(own.load().source()).error(own.prediction().refusal());
    }
    return own;
  }

  /** The last copy serves again while the question stays the same. */
  private IndexCopy copy(SearchSession session, WhatIf whatIf) {
    List<Object> purpose = List.of(session.target(), session.question().body(), whatIf.reads());
    if (copy != null && purpose.equals(copiedFor)) {
      return copy;
    }
    if (copy != null) {
      lab().loader().delete(copy.load().index());
      copy = null;
    }
    copy = IndexCopy.take(lab(), session, whatIf, copying.announcer());
    copiedFor = purpose;
    return copy;
  }

  private Lab lab() {
    if (lab == null) {
      lab =
          copying
              .labs()
              .apply(
                  copying
                      .options()
                      .withEngine(engine())
                      .withCores(cluster.cores().orElse(copying.options().cores())));
    }
    return lab;
  }
}
