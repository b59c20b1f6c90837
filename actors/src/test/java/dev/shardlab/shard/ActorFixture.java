package dev.shardlab.shard;

import com.fasterxml.jackson.databind.JsonNode;
import com.typesafe.config.ConfigFactory;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.metadata.Change;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.CreateIndex;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexSpec;
import dev.shardlab.network.Address;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.Reply;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.network.Transport;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.ShardPosition;
import dev.shardlab.query.SliceSettings;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.search.SearchRequest;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.ManualTime;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** One actor system for a test class, a probe for replies, and short ways to build messages. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ActorFixture {
  protected static final long NOW = Instant.parse("2024-06-01T12:00:00Z").toEpochMilli();
  private static final AtomicLong MILLIS = new AtomicLong(NOW);
  protected static final NodeContext NODE =
      new NodeContext(
          Engine.ES7,
          2,
          ((InstantSource) () -> Instant.ofEpochMilli(MILLIS.get())).withZone(ZoneOffset.UTC),
          new Outbox(0, Transport.DIRECT),
          Processor.REAL,
          MemoryBreaker.NONE,
          new Cancellations());
  protected static final ShardPosition ONLY_SHARD = new ShardPosition(0, 1);
  protected static final Lease LEASE = new Lease(7, Duration.ofMinutes(1));
  protected static final Duration A_MOMENT = Duration.ofMillis(30);

  protected final ActorTestKit kit =
      ActorTestKit.create(
          ManualTime.config()
              .withFallback(
                  ConfigFactory.parseString(
                      "pekko.loglevel = OFF, pekko.stdout-loglevel = OFF, pekko.actor.testkit.typed.single-expect-default = 20s")));
  protected TestProbe<Reply> replies;

  @BeforeEach
  protected void createProbe() {
    replies = kit.createTestProbe();
    MILLIS.set(NOW);
  }

  @AfterAll
  protected void stopActors() {
    kit.shutdownTestKit();
  }

  protected void advance(Duration time) {
    MILLIS.addAndGet(time.toMillis());
    ManualTime.get(kit.system()).timePasses(time);
  }

  protected ReplyTo replyTo() {
    return new ReplyTo(new Address<>(0, replies.ref()), 1);
  }

  /** Makes a shard the primary, with no other copy to reach. */
  protected void lead(ActorRef<Shard.Command> shard, IndexMetadata index) {
    shard.tell(new Shard.Assign(index.placement(0), ProbedPeers.start(kit)));
  }

  protected <T> T answer(Class<T> type) {
    return type.cast(replies.expectMessageClass(Reply.Answered.class).value());
  }

  protected Failure failure() {
    return replies.expectMessageClass(Reply.Failed.class).failure();
  }

  public static JsonNode json(String singleQuoted) {
    return Json.parse(singleQuoted.replace('\'', '"'));
  }

  protected static CreateIndex creation(String name, String settings) {
    String mappings =
        "{'properties': {'kind': {'type': 'keyword'}, 'n': {'type': 'long'}, 'at': {'type': 'date'}}}";
    return new CreateIndex(
        name,
        IndexSpec.parse(
            json("{'settings': " + settings + ", 'mappings': " + mappings + "}"), Engine.ES7),
        "_doc",
        false);
  }

  protected static ClusterState apply(ClusterState state, Change change) {
    return change
        .apply(state, new Change.Context(Engine.ES7, 1, NOW, new SplittableRandom(state.version())))
        .withVersion(state.version() + 1);
  }

  protected static IndexMetadata index(String settings) {
    return apply(ClusterState.EMPTY, creation("events", settings)).index("events");
  }

  protected static ShardQuery query(ShardId shard, String body) {
    SearchRequest request =
        SearchRequest.parse(json(body), Map.of(), new ParseContext(Engine.ES7, StoredScripts.NONE));
    return new ShardQuery(
        shard,
        ONLY_SHARD,
        SliceSettings.NONE,
        request,
        new SearchClock(NOW, Long.MAX_VALUE, 0),
        null,
        null,
        false);
  }

  protected static WriteBatch writes(int firstId, boolean refresh, List<String> documents) {
    return new WriteBatch(
        IntStream.range(0, documents.size())
            .mapToObj(
                place ->
                    Write.index(
                        "events",
                        String.valueOf(firstId + place),
                        null,
                        Json.bytes(json(documents.get(place)))))
            .toList(),
        refresh);
  }
}
