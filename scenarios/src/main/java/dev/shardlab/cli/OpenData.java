package dev.shardlab.cli;

import static java.util.Objects.requireNonNull;

import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.input.Progress;
import dev.shardlab.input.remote.ClusterUrl;
import dev.shardlab.json.Wildcards;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.Load;
import dev.shardlab.lab.Measurable;
import dev.shardlab.lab.RealCluster;
import dev.shardlab.question.Question;
import dev.shardlab.remote.JoinOptions;
import dev.shardlab.report.Findings;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.WhatIf;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command's data, ready for questions: a file in a lab, or a real cluster. */
sealed interface OpenData extends AutoCloseable {
  /** What the command line says about the data and the cluster. */
  record Choices(
      DataOptions data, CommonOptions common, NetworkOptions network, Terminal terminal) {
    /**
     * @param viewer has the engine, and a {@code now} that stays the same for every answer and
     *     truth
     * @param asked the layout, segments, reduce and trials
     * @param loader fills the lab, if the data is a file
     */
    OpenData open(Viewer viewer, WhatIf asked, Progress progress, Function<Lab, Load> loader) {
      JoinOptions joined = network.guest(terminal);
      ClusterOptions usual = ClusterOptions.defaults().withEngine(viewer.engine());
      // A guest must have the cores of the cluster that it joins.
      ClusterOptions options =
          common
              .applyTo(joined == null ? usual.withCores(ImaginedCluster.PRODUCTION_CORES) : usual)
              .withClock(Clock.fixed(viewer.now(), ZoneOffset.UTC));
      if (data.file() == null) {
        RealCluster.Copying copying =
            new RealCluster.Copying(
                data.access.copy || joined != null,
                options,
                own -> new Lab(own, joined, progress),
                terminal.err()::println);
        WhatIf whatIf =
            new WhatIf(
                options.engine(),
                data.shards,
                asked.layout(),
                asked.segments(),
                common.cores,
                asked.reduce(),
                asked.trials());
        return new InPlace(new RealCluster(data.remote(terminal), copying), data.url(), whatIf);
      }
      Lab lab = new Lab(options, joined, progress);
      try {
        Load load = loader.apply(lab);
        int sliced =
            ImaginedCluster.defaultSegments(
                options.engine(), options.cores(), load.documents() / load.shards());
        Integer segments =
            asked.segments() == null && sliced > 1 ? Integer.valueOf(sliced) : asked.segments();
        return new Loaded(
            lab,
            load,
            new WhatIf(null, null, asked.layout(), segments, null, asked.reduce(), asked.trials()));
      } catch (RuntimeException | Error e) {
        lab.close();
        throw e;
      }
    }
  }

  Measurable indices();

  WhatIf whatIf();

  /**
   * @param named the indices that a request or a panel names, or empty
   */
  String indexFor(String named);

  /**
   * @param question for which a page may show more than was asked, or null
   */
  Findings findings(List<Outcome> outcomes, @Nullable Question question);

  @Override
  void close();

  record Loaded(Lab indices, Load load, WhatIf whatIf) implements OpenData {
    /** In a dump of several indices, a panel searches those that it names. */
    @Override
    public String indexFor(String named) {
      List<String> own =
          load.indices().stream()
              .filter(
                  index ->
                      Stream.of(named.split(",", -1))
                          .anyMatch(pattern -> Wildcards.matches(pattern, index)))
              .toList();
      return own.isEmpty() || own.size() == load.indices().size()
          ? load.index()
          : String.join(",", own);
    }

    @Override
    public Findings findings(List<Outcome> outcomes, @Nullable Question question) {
      Stream<Outcome> scope =
          outcomes.get(0) instanceof Outcome.Explained
              ? Stream.empty()
              : Stream.of(new Outcome.OnlyForTheseDocuments());
      return new Findings(
          load,
          indices.engine(),
          Stream.concat(outcomes.stream(), scope).toList(),
          () ->
              question == null
                  ? List.of()
                  : new PageExtras(indices, load, question, whatIf).around(outcomes.get(0)));
    }

    @Override
    public void close() {
      indices.close();
    }
  }

  record InPlace(RealCluster indices, ClusterUrl url, WhatIf whatIf) implements OpenData {
    @Override
    public String indexFor(String named) {
      return url.index().isEmpty() && !named.isEmpty() ? named : url.requireIndex();
    }

    /** A page gets no extras here, since each would cost the cluster searches. */
    @Override
    public Findings findings(List<Outcome> outcomes, @Nullable Question question) {
      List<Outcome> all = new ArrayList<>(outcomes);
      indices
          .prediction()
          .filter(prediction -> question != null)
          .map(Outcome.Predicted::new)
          .ifPresent(all::add);
      all.add(new Outcome.Searched(indices.cost()));
      return new Findings(indices.searched(), requireNonNull(whatIf.engine()), all, List::of);
    }

    @Override
    public void close() {
      indices.close();
    }
  }
}
