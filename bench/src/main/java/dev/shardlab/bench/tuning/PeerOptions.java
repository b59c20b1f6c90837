package dev.shardlab.bench.tuning;

import dev.shardlab.engine.Engine;
import java.net.URI;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The real engine that a command compares with. */
final class PeerOptions {
  @Option(names = "--engine", description = "The engine at the URL: es7, es8, es9, os2 or os3.")
  Engine engine = Engine.ES7;

  @Option(
      names = "--url",
      required = true,
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description =
          "A one-node cluster, on which the command creates and deletes indices of its own.")
  URI url = URI.create("");

  @Option(names = "--prefix", description = "Starts the names of those indices.")
  String prefix = "shardlab-tuning";
}
