package dev.shardlab.workload;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.generate.Generator;
import dev.shardlab.json.Json;
import dev.shardlab.operation.Bulk;
import dev.shardlab.operation.RefreshPolicy;
import dev.shardlab.rest.PreparedRequest;
import dev.shardlab.shard.Write;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A bulk of new documents, with ids that the cluster chooses.
 *
 * @param timeField is set to the time of the write, so that the data is current
 */
public record GeneratedWrites(
    String index, Generator generator, int batch, @Nullable String timeField)
    implements Client.Content {
  @Override
  public List<PreparedRequest> requests(Client.Arrival arrival) {
    List<Write> writes = Stream.generate(() -> write(arrival)).limit(batch).toList();
    return List.of(new PreparedRequest.Writes(new Bulk(writes, RefreshPolicy.NONE)));
  }

  private Write write(Client.Arrival arrival) {
    ObjectNode document = generator.next(arrival.random(), arrival.random().nextDouble());
    if (timeField != null) {
      document.put(timeField, arrival.now().truncatedTo(ChronoUnit.MILLIS).toString());
    }
    return Write.index(index, null, null, Json.bytes(document));
  }
}
