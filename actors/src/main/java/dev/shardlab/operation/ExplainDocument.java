package dev.shardlab.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.shard.DocumentAddress;
import dev.shardlab.shard.SnapshotTask;
import java.util.concurrent.CompletableFuture;

/** {@code _explain}: asks the shard of one document how it scores under a query. */
public record ExplainDocument(DocumentAddress address, Preference preference, SearchRequest request)
    implements Operation<ObjectNode> {
  @Override
  public CompletableFuture<ObjectNode> run(Session session) {
    SearchScope.Target target = SearchScope.ofDocument(address, preference, session);
    return session.read(
        target.copy(),
        new SnapshotTask.Explain(
            target.restrict(request), address.requiredId(), SearchScope.clockFromNow(session)),
        null,
        false);
  }
}
