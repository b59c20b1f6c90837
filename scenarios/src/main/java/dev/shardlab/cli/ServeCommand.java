package dev.shardlab.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.cluster.MemberInfo;
import dev.shardlab.engine.Engine;
import dev.shardlab.http.AccessControl;
import dev.shardlab.http.HttpEndpoint;
import dev.shardlab.json.Json;
import dev.shardlab.remote.JoinOptions;
import dev.shardlab.rest.RestApi;
import java.net.InetAddress;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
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
          "The address to listen on. Default: 127.0.0.1. Beyond loopback, set "
              + AccessControl.PASSWORD_VARIABLE
              + ".")
  InetAddress host = InetAddress.getLoopbackAddress();

  @Mixin NetworkOptions network = new NetworkOptions();

  @Mixin CommonOptions common = new CommonOptions();

  private final Terminal terminal;

  ServeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws ExecutionException {
    ClusterOptions options = common.applyTo(ClusterOptions.defaults());
    AccessControl access =
        new AccessControl(host, terminal.environment().get(AccessControl.PASSWORD_VARIABLE));
    JoinOptions member = network.member(terminal);
    try (Cluster cluster = member == null ? Cluster.start(options) : Cluster.join(options, member);
        HttpEndpoint endpoint = HttpEndpoint.start(new RestApi(cluster), port, access)) {
      MemberInfo memberInfo = cluster.memberInfo();
      terminal.out().println(readiness(options, endpoint.url(), memberInfo));
      terminal.out().flush();
      if (memberInfo != null) {
        throw memberInfo.lost().get();
      }
      Thread.currentThread().join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return 0;
  }

  private String readiness(ClusterOptions options, String url, @Nullable MemberInfo memberInfo) {
    Engine engine = options.engine();
    if (common.format == CommonOptions.Format.JSON) {
      ObjectNode json = Json.object().put("url", url).put("engine", engine.toString());
      return (memberInfo == null
              ? json.put("nodes", options.nodes())
              : json.put("node", memberInfo.node()).put("join", memberInfo.address()))
          .toString();
    }
    String joining =
        memberInfo == null
            ? ""
            : " It is %s of a cluster that others join with --join %s."
                .formatted(memberInfo.node(), memberInfo.address());
    return "Shardlab answers as %s %s at %s.%s Press Ctrl-C to stop."
        .formatted(engine.product(), engine.version(), url, joining);
  }
}
