package dev.shardlab.shard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.network.Failure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes in order, up to the first that needs fields which the mapping lacks. The coordinator takes
 * those to the master and sends the rest again, so a shard never waits for anyone.
 */
public record WriteBatch(List<Write> writes, boolean refresh)
    implements StoreTask<WriteBatch.Progress> {
  /** The outcomes of the first writes, and what the next one needs, if there is one. */
  public record Progress(
      List<WriteOutcome> outcomes, @Nullable JsonNode mappingUpdate, long indexVersion) {}

  @Override
  public Progress run(ShardCopy copy) {
    List<WriteOutcome> outcomes = new ArrayList<>(writes.size());
    WriteAdmission admission = new WriteAdmission(copy.node().breaker(), writes.size());
    for (Write write : writes) {
      Failure refusal = admission.refusal(write);
      if (refusal != null) {
        outcomes.add(new WriteOutcome.Refused(write.address(), refusal));
        continue;
      }
      ShardCopy.Step step = copy.write(write);
      if (step instanceof ShardCopy.Step.Blocked blocked) {
        return new Progress(outcomes, blocked.mappingUpdate(), copy.index().version());
      }
      outcomes.add(((ShardCopy.Step.Finished) step).outcome());
    }
    if (refresh) {
      copy.refresh();
    }
    return new Progress(outcomes, null, copy.index().version());
  }

  @Override
  public Progress acknowledged(Progress progress, ShardCopy copy) {
    List<WriteOutcome> outcomes =
        progress.outcomes().stream()
            .map(
                outcome ->
                    outcome instanceof WriteOutcome.Done done
                        ? done.reaching(copy.copies())
                        : outcome)
            .toList();
    return new Progress(outcomes, progress.mappingUpdate(), progress.indexVersion());
  }
}
