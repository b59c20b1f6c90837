package dev.shardlab.bench.race;

import dev.shardlab.input.generate.Generator;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** An index's bulk bodies, in temporary files, so that no load is timed with the generator. */
record BulkFiles(Path directory, List<Path> files) implements AutoCloseable {
  private static final int DOCUMENTS_PER_BULK = 5_000;

  static BulkFiles generate(RaceIndex index) throws IOException {
    Path directory = Files.createTempDirectory("shardlab-race");
    List<Path> files = new ArrayList<>();
    int documents = index.documents();
    Generator generator = Generator.named(index.generator(), documents);
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder body = new StringBuilder();
    for (int id = 1; id <= documents; id++) {
      body.append(action("index", id));
      body.append(Json.mapper().writeValueAsString(generator.next(random, (id - 1.0) / documents)));
      body.append('\n');
      if (index.churns() && id % RaceIndex.DELETED_ONE_IN == 0) {
        body.append(action("delete", id / 2)); // Long since written, and so in an older segment.
      }
      if (id % DOCUMENTS_PER_BULK == 0 || id == documents) {
        files.add(Files.writeString(directory.resolve("%09d.ndjson".formatted(id)), body));
        body.setLength(0);
      }
    }
    return new BulkFiles(directory, files);
  }

  private static String action(String kind, int id) {
    return "{\"" + kind + "\":{\"_id\":\"" + id + "\"}}\n";
  }

  @Override
  public void close() throws IOException {
    for (Path file : files) {
      Files.delete(file);
    }
    Files.delete(directory);
  }
}
