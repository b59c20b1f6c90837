package dev.shardlab.bench.simulation;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.bench.simulation.CheckedRequests.Request;
import dev.shardlab.bench.simulation.WriteLedger.Entry;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.TimedOutcome;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.operation.Bulk;
import dev.shardlab.operation.BulkResponse;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.RefreshPolicy;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.segment.WriteCondition;
import dev.shardlab.shard.DocumentAddress;
import dev.shardlab.shard.Write;
import dev.shardlab.shard.WriteOutcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;

/** Writes and searches documents that keep changing, and checks the answers against a ledger. */
final class LedgerClients {
  static final String INDEX = "events";

  /**
   * Writes require it, or they would create the index again in a cluster that had lost every node.
   */
  static final String ALIAS = "writes";

  private static final int IDS = 40;

  /** A bulk may bring a new field with each write, and find the mapping changed by another. */
  private static final int BULK_ROUND_TRIPS = 4 * (2 + IndexChanges.ROUND_TRIPS);

  private static final String BY_HITS = "{\"size\": 100, \"timeout\": \"2s\"}";
  private static final String BY_TERMS =
      "{\"size\": 0, \"aggs\": {\"v\": {\"terms\": {\"field\": \"v\", \"size\": 100}}}}";

  private final Cluster cluster;
  private final SplittableRandom random;
  private final FaultRunResults results;
  private final CheckedRequests requests;
  private final WriteLedger ledger = new WriteLedger();
  private final List<TimedOutcome<SearchResponse>> searches = new ArrayList<>();
  private long writeCount;

  LedgerClients(
      Cluster cluster, SplittableRandom random, FaultRunResults results, CheckedRequests requests) {
    this.requests = requests;
    this.cluster = cluster;
    this.random = random;
    this.results = results;
  }

  WriteLedger ledger() {
    return ledger;
  }

  void write(Duration at) {
    long first = writeCount;
    List<Write> writes =
        random
            .ints(0, IDS)
            .distinct()
            .limit(random.nextInt(1, 5))
            .mapToObj(this::nextWrite)
            .toList();
    boolean refresh = random.nextBoolean();
    Bulk bulk = new Bulk(writes, refresh ? RefreshPolicy.IMMEDIATE : RefreshPolicy.NONE);
    requests.send(
        at,
        new Request<>("a bulk", INDEX, BULK_ROUND_TRIPS, true, bulk, CheckedRequests::errorsOf),
        timed -> {
          BulkResponse response = timed.outcome().value();
          for (int place = 0; place < writes.size(); place++) {
            WriteOutcome item = response == null ? null : response.items().get(place);

            Write write = writes.get(place);
            boolean done = item instanceof WriteOutcome.Done;
            results.count(
                done
                    ? FaultRunResults.Event.ACKNOWLEDGED_WRITES
                    : FaultRunResults.Event.REFUSED_WRITES,
                1);
            ledger.add(
                new Entry(
                    first + place,
                    write.address().requiredId(),
                    write.action() == Write.Action.DELETE,
                    timed.at(),
                    done ? timed.at().plus(timed.latency()) : null,
                    refresh && response != null && response.firstRefused() < 0));
          }
        });
  }

  void search(Duration at) {
    Operation<SearchResponse> search = searching(random.nextBoolean() ? BY_HITS : BY_TERMS);
    int roundTrips = cluster.options().nodes() + 1;
    requests.send(
        at,
        new Request<>("a search", INDEX, roundTrips, false, search, CheckedRequests::errorsOf),
        searches::add);
  }

  /**
   * An answer that reports no failure must reflect every write that was refreshed before it began.
   */
  void verifySearches() {
    for (TimedOutcome<SearchResponse> search : searches) {
      SearchResponse response = search.outcome().value();
      if (response == null) {
        results.count(FaultRunResults.Event.REFUSED_SEARCHES, 1);
      } else if (response.progress().timedOut()
          || response.shards().successful() < response.shards().total()) {
        results.count(FaultRunResults.Event.PARTIAL_SEARCHES, 1);
        results.require(
            !response.progress().timedOut() || requests.mayHaveWaited(search),
            "the search at " + search.at() + " timed out for no reason");
      } else {
        results.count(FaultRunResults.Event.WHOLE_SEARCHES, 1);
        List<String> wrong =
            ledger.wrongIds(
                values(response),
                id -> true,
                entry ->
                    entry.refreshed()
                        && entry.acknowledged() != null
                        && entry.acknowledged().compareTo(search.at()) < 0);
        results.require(
            wrong.isEmpty(), "the search at " + search.at() + " was silently wrong about " + wrong);
      }
    }
  }

  /** The values that one copy holds. */
  Set<Long> valuesOn(int shard, int node) {
    String target =
        "/%s/_search?allow_partial_search_results=false&preference=_shards:%d|_only_nodes:%s"
            .formatted(INDEX, shard, NodeNames.of(node));
    RestResponse response = new RestApi(cluster).handle("GET", target, BY_TERMS);
    results.require(response.status() == 200, "a copy cannot be read: " + response.text());
    return values(response.json());
  }

  private static Set<Long> values(SearchResponse response) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = Json.FACTORY.createGenerator(bytes)) {
      response.write(json, new SearchResponse.Style(Engine.ES7, false, false), null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return values(Json.parse(bytes.toByteArray()));
  }

  private static Set<Long> values(JsonNode response) {
    return Stream.concat(
            response.path("hits").findValues("v").stream(),
            response.path("aggregations").findValues("key").stream())
        .map(JsonNode::asLong)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static Operation<SearchResponse> searching(String body) {
    return new ParseSearch(Json.parse(body), Map.of(), false).over(SearchScope.of(INDEX));
  }

  private Write nextWrite(int id) {
    long number = writeCount++;
    DocumentAddress address = new DocumentAddress(ALIAS, null, String.valueOf(id), null);
    if (random.nextInt(8) == 0) {
      return new Write(
          Write.Action.DELETE, address, Write.NO_SOURCE, null, WriteCondition.NONE, true, null);
    }
    ObjectNode source = Json.object().put("v", number);
    if (random.nextInt(20) == 0) {
      source.put("field" + number, true); // A new field takes the write through the master.
    }
    return new Write(
        Write.Action.INDEX,
        address,
        new BytesRef(Json.bytes(source)),
        null,
        WriteCondition.NONE,
        true,
        null);
  }
}
