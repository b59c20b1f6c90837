package dev.shardlab.cli;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.TextFile;
import dev.shardlab.json.Json;
import dev.shardlab.rest.Access;
import dev.shardlab.rest.HttpEndpoint;
import dev.shardlab.rest.RestApi;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code shardlab serve}. */
@Command(
    name = "serve",
    sortOptions = false,
    customSynopsis = "shardlab serve [--port PORT] [OPTIONS]",
    description = "Answer the REST API over HTTP, until stopped.")
final class ServeCommand implements Callable<Integer> {
  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port to listen on; 0 picks a free one. Default: 9200.")
  int port = 9200;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description =
          "The address to listen on. Any but a loopback one needs a password. Default: 127.0.0.1.")
  InetAddress host = InetAddress.getLoopbackAddress();

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "Holds the password that clients must send, by basic authentication.")
  @Nullable Path passwordFile;

  @Mixin CommonOptions common = new CommonOptions();

  private final Terminal terminal;

  ServeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    ClusterOptions options = common.applyTo(ClusterOptions.defaults());
    Access access =
        new Access(host, passwordFile == null ? null : TextFile.read(passwordFile).text().strip());
    try (Cluster cluster = Cluster.start(options);
        HttpEndpoint endpoint = HttpEndpoint.start(new RestApi(cluster), port, access)) {
      Engine engine = options.engine();
      terminal
          .out()
          .println(
              common.format == CommonOptions.Format.JSON
                  ? Json.object()
                      .put("url", endpoint.url())
                      .put("engine", engine.toString())
                      .put("nodes", options.nodes())
                      .toString()
                  : "Shardlab answers as "
                      + engine.product()
                      + " "
                      + engine.version()
                      + " at "
                      + endpoint.url()
                      + ". Press Ctrl-C to stop.");
      terminal.out().flush();
      Thread.currentThread().join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return 0;
  }
}
