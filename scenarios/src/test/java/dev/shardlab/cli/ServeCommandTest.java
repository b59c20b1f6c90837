package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServeCommandTest {
  @Test
  void serve_printsItsAddress_andAnswersAsTheChosenEngineToItsPassword() throws Exception {
    PipedWriter out = new PipedWriter();
    BufferedReader printed = new BufferedReader(new PipedReader(out));
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintWriter(out),
            new PrintWriter(out, true),
            Map.of("SHARDLAB_HTTP_PASSWORD", "sesame"));
    Thread server =
        new Thread(
            () ->
                Main.execute(
                    terminal, "serve", "--port", "0", "--engine", "os2", "--format", "json"));
    server.start();
    try {
      URL url = URI.create(Json.parse(printed.readLine()).path("url").asText()).toURL();
      assertThatThrownBy(url::openStream).hasMessageContaining("401");
      URLConnection root = url.openConnection();
      root.setRequestProperty("Authorization", "Basic YW55OnNlc2FtZQ==");
      try (InputStream body = root.getInputStream()) {
        assertThat(Json.parse(body.readAllBytes()).at("/version/number").asText())
            .isEqualTo(Engine.OS2.version());
      }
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

  /** Each is refused before any socket is opened. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --cluster-port 0 --cluster-host 192.0.2.1 | [192.0.2.1] is not a loopback address, so the cluster needs mutual TLS
          --join 192.0.2.1:9300                     | [192.0.2.1] is not a loopback address, so the cluster needs mutual TLS
          --cluster-port 0 --cluster-host 0.0.0.0   | the cluster port needs one address
          --host 0.0.0.0                            | other machines can reach 0.0.0.0, so it needs a password
          --join 9300                               | a member's address is HOST:PORT
          --cluster-port 70000                      | a cluster port must be from 0 to 65535
          --cluster-port 1 --join 127.0.0.1:1       | a member cannot join itself
          --cluster-port 0 --nodes 2                | each JVM of a distributed cluster is one node
          --cluster-port 0 --detection 10ms         | [detection] must be from 1s to 1h
          --cluster-port 0 --tls-truststore a.p12   | TLS needs --tls-keystore
          --cluster-port 0 --tls-keystore a.p12     | cannot read the key store [a.p12]
          --detection 5s                            | the options of a distributed cluster need --cluster-port or --join
          """)
  void networkOptionsThatCannotWork_areRefusedInOneLine(String options, String message) {
    Invocation.of(Path.of("target"), "", "serve " + options, Map.of("SHARDLAB_TLS_PASSWORD", "x"))
        .assertRefused(message);
  }
}
