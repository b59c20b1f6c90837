package dev.shardlab.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.hits.termvectors.TermVectorsRequest;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.segment.StoredDocument;
import dev.shardlab.shard.SnapshotTask;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * {@code _termvectors}: reads a document, and has its shard analyse it.
 *
 * @param artificial a document to analyse in place of a stored one
 */
public record GetTermVectors(
    Get get, @Nullable JsonNode artificial, Preference preference, TermVectorsRequest request)
    implements Operation<GetTermVectors.Found> {
  /** {@code vectors} is null if there is no such document. */
  public record Found(String index, long version, long tookMillis, @Nullable ObjectNode vectors) {}

  @Override
  public CompletableFuture<Found> run(Session session) {
    long start = session.nowMillis();
    if (artificial != null) {
      return analyse(session, artificial, 0, start);
    }
    return get.run(session)
        .thenCompose(
            result -> {
              StoredDocument document = result.document();
              if (document == null) {
                return CompletableFuture.completedFuture(
                    new Found(result.index().name(), 0, session.nowMillis() - start, null));
              }
              byte[] source = document.source();
              if (source == null) {
                throw EngineException.unsupported("[_termvectors] of an index without [_source]");
              }
              return analyse(session, SourceFilter.tree(source), document.version(), start);
            });
  }

  private CompletableFuture<Found> analyse(
      Session session, JsonNode source, long version, long start) {
    SearchScope.Target target = SearchScope.ofDocument(get.address(), preference, session);
    return session
        .read(
            target.copy(),
            new SnapshotTask.Vectors(
                request, source, artificial != null, SearchScope.clockFromNow(session)),
            null,
            false)
        .thenApply(
            vectors ->
                new Found(target.shard().index(), version, session.nowMillis() - start, vectors));
  }
}
