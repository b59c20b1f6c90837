package dev.shardlab.shard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.hits.Hit;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.hits.termvectors.TermVectors;
import dev.shardlab.hits.termvectors.TermVectorsRequest;
import dev.shardlab.memory.AllocationTracker;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.query.Query;
import dev.shardlab.query.ScoreStatistics;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.ShardPosition;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.Effort;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.StoredDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Work that a searcher does on a leased snapshot, past the caches. */
public sealed interface SnapshotTask<R>
    permits SnapshotTask.CanMatch,
        SnapshotTask.Fetch,
        SnapshotTask.Statistics,
        SnapshotTask.Explain,
        SnapshotTask.Vectors,
        SnapshotTask.Match,
        SnapshotTask.Load,
        SnapshotTask.MeasureSegments,
        TrialTask {
  R run(Snapshot snapshot, NodeContext node);

  WorkDone work(Snapshot snapshot);

  /** Whether the query survives being rewritten against the shard's smallest and largest dates. */
  record CanMatch(SearchRequest request, long nowMillis) implements SnapshotTask<Boolean> {
    @Override
    public WorkDone work(Snapshot snapshot) {
      return WorkDone.reading(new Effort());
    }

    @Override
    public Boolean run(Snapshot snapshot, NodeContext node) {
      return ShardSearch.canMatch(request, snapshot, node.engine(), nowMillis);
    }
  }

  /** The first round of {@code dfs_query_then_fetch}. */
  record Statistics(SearchRequest request, SearchClock clock)
      implements SnapshotTask<Map<ScoreStatistics.Counted, ScoreStatistics.Frequencies>> {
    @Override
    public WorkDone work(Snapshot snapshot) {
      return WorkDone.reading(Effort.Unit.SEGMENTS, snapshot.segments().size());
    }

    @Override
    public Map<ScoreStatistics.Counted, ScoreStatistics.Frequencies> run(
        Snapshot snapshot, NodeContext node) {
      return ShardSearch.statistics(request, snapshot, clock.environment(node, CachedFilters.NONE));
    }
  }

  /** How one document scores under a request's query. */
  record Explain(SearchRequest request, String id, SearchClock clock)
      implements SnapshotTask<ObjectNode> {
    @Override
    public WorkDone work(Snapshot snapshot) {
      return WorkDone.reading(Effort.Unit.FETCHED, 1);
    }

    @Override
    public ObjectNode run(Snapshot snapshot, NodeContext node) {
      return ShardSearch.explain(
          request, id, snapshot, clock.environment(node, CachedFilters.NONE));
    }
  }

  /** A document's term vectors, with this shard's statistics. */
  record Vectors(TermVectorsRequest request, JsonNode source, boolean artificial, SearchClock clock)
      implements SnapshotTask<ObjectNode> {
    @Override
    public WorkDone work(Snapshot snapshot) {
      return WorkDone.reading(Effort.Unit.FETCHED, 1);
    }

    @Override
    public ObjectNode run(Snapshot snapshot, NodeContext node) {
      return TermVectors.of(
          request, source, artificial, snapshot, clock.environment(node, CachedFilters.NONE));
    }
  }

  /** The second round of a search. */
  record Fetch(
      SearchRequest request, ShardPosition position, SearchClock clock, List<RankedDoc> winners)
      implements SnapshotTask<List<Hit>> {
    @Override
    public WorkDone work(Snapshot snapshot) {
      return WorkDone.reading(Effort.Unit.FETCHED, winners.size());
    }

    @Override
    public List<Hit> run(Snapshot snapshot, NodeContext node) {
      return ShardSearch.fetch(
          request, snapshot, clock.environment(node, CachedFilters.NONE).at(position), winners);
    }
  }

  /** The documents that match all the queries, in order, numbered through all segments. */
  record Match(Query query, @Nullable Query aliasFilter, SearchClock clock)
      implements SnapshotTask<int[]> {
    @Override
    public WorkDone work(Snapshot snapshot) {
      return WorkDone.reading(Effort.Unit.RANKED, snapshot.liveCount());
    }

    @Override
    public int[] run(Snapshot snapshot, NodeContext node) {
      SearchEnvironment environment = clock.environment(node, CachedFilters.NONE);
      List<FixedBitSet> matches = ShardSearch.matches(query, snapshot, environment);
      List<FixedBitSet> visible =
          aliasFilter == null ? matches : ShardSearch.matches(aliasFilter, snapshot, environment);
      IntStream.Builder found = IntStream.builder();
      int base = 0;
      for (int segment = 0; segment < matches.size(); segment++) {
        int docCount = snapshot.segments().get(segment).docCount();
        for (int doc = 0; doc < docCount; doc++) {
          if (matches.get(segment).get(doc) && visible.get(segment).get(doc)) {
            found.add(base + doc);
          }
        }
        base += docCount;
      }
      return found.build().toArray();
    }
  }

  /** Whole documents, by the ascending numbers that a {@link Match} gave. */
  record Load(int[] docs) implements SnapshotTask<List<StoredDocument>> {

    @Override
    public WorkDone work(Snapshot snapshot) {
      return WorkDone.reading(Effort.Unit.FETCHED, docs.length);
    }

    @Override
    public List<StoredDocument> run(Snapshot snapshot, NodeContext node) {
      List<StoredDocument> documents = new ArrayList<>(docs.length);
      AllocationTracker meter = new AllocationTracker(node.breaker());
      int base = 0;
      for (Segment segment : snapshot.segments()) {
        while (documents.size() < docs.length
            && docs[documents.size()] < base + segment.docCount()) {
          StoredDocument document = segment.document(docs[documents.size()] - base);
          meter.add(document.sourceLength());
          documents.add(document);
        }
        base += segment.docCount();
      }
      return documents;
    }
  }

  record MeasureSegments() implements SnapshotTask<List<StoreStats>> {
    @Override
    public WorkDone work(Snapshot snapshot) {
      return WorkDone.reading(new Effort());
    }

    @Override
    public List<StoreStats> run(Snapshot snapshot, NodeContext node) {
      return IntStream.range(0, snapshot.segments().size())
          .mapToObj(number -> measure(snapshot.segments().get(number), snapshot.live(number)))
          .toList();
    }

    private static StoreStats measure(Segment segment, @Nullable FixedBitSet live) {
      int documents = live == null ? segment.docCount() : live.cardinality();
      return new StoreStats(
          documents, segment.docCount() - documents, 1, segment.sizeInBytes(), 0, 0);
    }
  }
}
