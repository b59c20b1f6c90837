package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServeCommandTest {
  @Test
  void serve_printsItsAddressAndAnswersAsTheChosenEngine() throws Exception {
    PipedWriter out = new PipedWriter();
    BufferedReader printed = new BufferedReader(new PipedReader(out));
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintWriter(out),
            new PrintWriter(out, true),
            Map.of());
    Thread server =
        new Thread(
            () ->
                Main.execute(
                    terminal, "serve", "--port", "0", "--engine", "os2", "--format", "json"));
    server.start();
    try (InputStream root =
        URI.create(Json.parse(printed.readLine()).path("url").asText()).toURL().openStream()) {
      assertThat(Json.parse(root.readAllBytes()).at("/version/number").asText())
          .isEqualTo(Engine.OS2.version());
    } finally {
      server.interrupt();
      server.join();
    }
  }

  @Test
  void takenPort_isRefusedInOneLine() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Invocation.of(Path.of("target"), "", "serve --port " + taken.getLocalPort())
          .assertRefused("cannot listen on port");
    }
  }
}
