package dev.shardlab.bench.distributed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.bench.support.Server;
import dev.shardlab.cli.Main;
import dev.shardlab.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A {@code shardlab} command in a process of its own, on this JVM's class path. */
final class MemberProcess implements AutoCloseable {
  /** A quick start matters more here than a fast run. */
  private static final List<String> JAVA_OPTIONS =
      List.of("-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

  private final Process process;
  private final BufferedReader output;
  private @Nullable JsonNode readiness;

  MemberProcess(List<String> arguments, Map<String, String> environment) {
    List<String> command =
        Benchmarks.java(JAVA_OPTIONS, Main.class, arguments.toArray(String[]::new));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(environment);
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    output = process.inputReader(UTF_8);
  }

  /** Waits for the line that {@code serve --format json} prints when it is ready. */
  synchronized JsonNode readiness() {
    if (readiness == null) {
      String line = output.lines().findFirst().orElse("nothing");
      if (!line.startsWith("{")) {
        throw new IllegalStateException("a member did not start, and said " + line);
      }
      readiness = Json.parse(line);
    }
    return readiness;
  }

  String node() {
    return readiness().path("node").asText();
  }

  String clusterAddress() {
    return readiness().path("join").asText();
  }

  /**
   * @throws UncheckedIOException if the process is gone
   */
  JsonNode send(String method, String target, String body) {
    URI url = URI.create(readiness().path("url").asText());
    return Server.at(url).send(method, target, body).json();
  }

  /** Waits for the end, and gives what has been printed since the first line was read. */
  String remainingOutput() {
    return output.lines().collect(Collectors.joining("\n"));
  }

  int exitStatus() {
    return process.onExit().join().exitValue();
  }

  /** SIGKILL, so the member tells nobody. */
  @Override
  public void close() {
    process.destroyForcibly();
    exitStatus();
  }
}
