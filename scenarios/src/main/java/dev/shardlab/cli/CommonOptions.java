package dev.shardlab.cli;

import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.report.JsonReport;
import dev.shardlab.report.Report;
import dev.shardlab.report.TextReport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command takes. One that is absent leaves a scenario's own choice. */
final class CommonOptions {
  enum Format {
    TEXT,
    JSON
  }

  @Option(
      names = "--engine",
      paramLabel = "ENGINE",
      description = "The engine to imitate: es7 (the default), es8, es9, es9.4, os2 or os3.")
  @Nullable String engine;

  @Option(names = "--nodes", paramLabel = "N", description = "Nodes in the cluster. Default: 1.")
  @Nullable Integer nodes;

  @Option(
      names = "--cores",
      paramLabel = "N",
      description =
          "Cores of each imitated node, which decide its slices. Default: 8 for a data file, a real cluster's own, and otherwise 2.")
  @Nullable Integer cores;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed for generated data, generated ids and sketches. Default: 0.")
  @Nullable Long seed;

  @Option(
      names = "--format",
      paramLabel = "text|json",
      description = "How to print results. Default: text.")
  Format format = Format.TEXT;

  ClusterOptions applyTo(ClusterOptions base) {
    return base.withEngine(engine == null ? base.engine() : Engine.named(engine))
        .withNodes(nodes == null ? base.nodes() : nodes)
        .withCores(cores == null ? base.cores() : cores)
        .withSeed(seed == null ? base.seed() : seed);
  }

  Report report(Terminal terminal, boolean everyRow) {
    return format == Format.JSON
        ? new JsonReport(terminal.out())
        : new TextReport(terminal.out(), everyRow);
  }
}
