package dev.shardlab.bench.embedding;

import dev.shardlab.embed.Shardlab;
import java.io.IOException;

/** A cold JVM that embeds a cluster on a given port, until its input ends. */
final class EmbeddedServer {
  private EmbeddedServer() {}

  public static void main(String[] arguments) throws IOException {
    Shardlab cluster = Shardlab.builder().port(Integer.parseInt(arguments[0])).start();
    System.in.readAllBytes();
    cluster.close();
  }
}
