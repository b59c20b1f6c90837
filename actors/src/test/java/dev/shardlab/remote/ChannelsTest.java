package dev.shardlab.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.EngineException;
import dev.shardlab.network.Address;
import dev.shardlab.network.LoggedDefects;
import dev.shardlab.network.Reply;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.shard.ActorFixture;
import dev.shardlab.wire.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two nodes whose frames are carried by hand, in place of Artery. */
class ChannelsTest extends ActorFixture {
  private record Parcel(int number, byte[] bytes) {}

  private record Unregistered() {}

  private static final Duration LONG_ENOUGH = Duration.ofSeconds(30);

  private final ExecutorService artery = Executors.newSingleThreadExecutor();
  private final SplittableRandom random = new SplittableRandom(8);
  private final List<Channels> nodes = new ArrayList<>();
  private final List<Frame.Chunk> sent = new CopyOnWriteArrayList<>();
  private TestProbe<Object> receiver;
  private TestProbe<Reply> waiter;
  private volatile double loss;
  private volatile boolean heapIsFull;

  @BeforeEach
  void connect() throws Exception {
    artery.submit(sent::clear).get();
    nodes.clear();
    loss = 0;
    heapIsFull = false;
    receiver = kit.createTestProbe();
    waiter = kit.createTestProbe();
    AddressSerializer addresses = new AddressSerializer(ActorRefResolver.get(kit.system()));
    Wire wire =
        new Wire(
            List.of(Parcel.class, MessageHeader.class, Reply.class),
            kryo -> kryo.register(Address.class, addresses));
    nodes.addAll(
        List.of(
            new Channels(wire, this::header, this::admit),
            new Channels(wire, this::header, this::admit)));
    nodes.get(0).connect(0, Map.of(1, frame -> carry(frame, nodes.get(1))));
    nodes.get(1).connect(1, Map.of(0, frame -> carry(frame, nodes.get(0))));
  }

  @AfterAll
  void stop() {
    artery.shutdown();
  }

  @AfterEach
  void disconnect() {
    nodes.forEach(node -> node.connect(0, Map.of()));
  }

  @Test
  void messagesOfAnySize_arriveWholeAndInOrder_thoughFramesAreLost() {
    loss = 0.1;
    List<Parcel> parcels =
        IntStream.of(0, 10, ChunkSender.CHUNK_BYTES, 5 << 20, 1, 300_000)
            .mapToObj(ChannelsTest::parcel)
            .toList();
    parcels.forEach(this::send);
    for (Parcel parcel : parcels) {
      Parcel got = (Parcel) tickUntil(receiver);
      assertThat(got.number()).isEqualTo(parcel.number());
      assertThat(Arrays.equals(got.bytes(), parcel.bytes())).isTrue();
    }
    receiver.expectNoMessage();
  }

  @Test
  void sender_getsNoMoreThanAWindowAhead_andSaysThatItIsBackedUp() {
    loss = 1;
    send(parcel(20 << 20));
    receiver.awaitAssert(LONG_ENOUGH, () -> assertThat(sent).hasSize(ChunkSender.WINDOW_CHUNKS));
    nodes.get(0).tick();
    nodes.get(0).tick();
    assertThat(nodes.get(0).isBackedUp(1)).isTrue();
    assertThat(sent).allMatch(chunk -> chunk.number() < ChunkSender.WINDOW_CHUNKS);
  }

  @Test
  void messageThatDoesNotFit_failsItsCall_andTheNextOneArrives() {
    heapIsFull = true;
    send(parcel(1 << 20));
    send(parcel(3));
    assertThat(((Reply.Failed) tickUntil(waiter)).failure().status()).isEqualTo(429);
    assertThat(((Parcel) tickUntil(receiver)).number()).isEqualTo(3);
  }

  @Test
  void unregisteredClass_failsItsCall_andTheNextOneArrives() {
    try (LoggedDefects defects = new LoggedDefects()) {
      send(List.of(parcel(1 << 20), new Unregistered()));
      send(parcel(3));
      assertThat(((Reply.Failed) tickUntil(waiter)).failure().reason()).contains("not registered");
      assertThat(((Parcel) tickUntil(receiver)).number()).isEqualTo(3);
      waiter.expectNoMessage();
      assertThat(defects.errors()).as("by the sender alone").hasSize(1);
    }
  }

  private MessageHeader header(Address<?> to, Object message) {
    ReplyTo caller = new ReplyTo(new Address<>(0, waiter.ref()), 1);
    return new MessageHeader(
        to, message instanceof Reply ? null : caller, MessageHeader.Retention.TRANSIENT);
  }

  private void admit(MessageHeader.Retention retention, long bytes) {
    if (heapIsFull) {
      throw new EngineException(429, "circuit_breaking_exception", "full");
    }
  }

  private void send(Object message) {
    nodes.get(0).send(0, new Address<>(1, receiver.ref()), message);
  }

  private void carry(Frame frame, Channels to) {
    artery.execute(
        () -> {
          boolean lost = random.nextDouble() < loss;
          if (frame instanceof Frame.Chunk chunk) {
            sent.add(chunk);
            if (!lost) {
              to.onChunk(chunk);
            }
          } else if (!lost) {
            to.onAck((Frame.Ack) frame);
          }
        });
  }

  private Object tickUntil(TestProbe<?> probe) {
    return probe.awaitAssert(
        LONG_ENOUGH,
        Duration.ofMillis(1),
        () -> {
          nodes.forEach(Channels::tick);
          return probe.receiveMessage(Duration.ofMillis(10));
        });
  }

  private static Parcel parcel(int size) {
    byte[] bytes = new byte[size];
    new SplittableRandom(size).nextBytes(bytes);
    return new Parcel(size, bytes);
  }
}
