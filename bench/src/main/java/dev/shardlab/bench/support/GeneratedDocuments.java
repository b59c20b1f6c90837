package dev.shardlab.bench.support;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.generate.Generator;
import dev.shardlab.json.Json;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;

/** An endless, seeded supply of generated documents, as bulk bodies. */
public final class GeneratedDocuments {
  private final Generator generator;
  private final SplittableRandom random = new SplittableRandom(1);
  private final int expected;
  private long count;

  /** The first {@code expected} documents span the generator's range of dates. */
  public GeneratedDocuments(String generator, int expected) {
    this.generator = Generator.named(generator, expected);
    this.expected = expected;
  }

  /** The body that creates their index. */
  public ObjectNode definition() {
    return Json.object()
        .set("mappings", IndexDefinition.EMPTY.withTypes(generator.types()).mappings());
  }

  public byte[] bulk(int documents) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (int left = documents; left > 0; left--, count++) {
      body.writeBytes(
          ("{\"index\":{\"_id\":\"" + count + "\"}}\n").getBytes(StandardCharsets.UTF_8));
      body.writeBytes(Json.bytes(generator.next(random, (double) (count % expected) / expected)));
      body.write('\n');
    }
    return body.toByteArray();
  }
}
