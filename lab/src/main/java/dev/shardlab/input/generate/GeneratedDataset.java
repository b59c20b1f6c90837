package dev.shardlab.input.generate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.FieldSelection;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.InputDocument;
import dev.shardlab.input.Progress;
import dev.shardlab.input.RequestReads;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** So many documents from a generator. One seed always gives the same ones. */
public record GeneratedDataset(
    String name,
    Generator generator,
    IndexDefinition definition,
    long documents,
    long seed,
    RequestReads request)
    implements Dataset {
  private static final int PROGRESS_STEP = 4_096;

  public GeneratedDataset {
    definition = request.restrict(definition);
  }

  @Override
  public void forEach(Consumer<InputDocument> consumer, Progress progress) {
    SplittableRandom random = new SplittableRandom(seed);
    FieldSelection selection = request.selection(definition());
    String job = "Indexing " + name;
    for (long count = 1; count <= documents; count++) {
      ObjectNode fields = generator.next(random, (count - 1.0) / documents);
      selection.prune(fields);
      consumer.accept(new InputDocument(null, null, null, fields, 0));
      if (count % PROGRESS_STEP == 0 || count == documents) {
        progress.update(job, count, documents);
      }
    }
  }
}
