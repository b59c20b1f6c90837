package dev.shardlab.remote;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.shardlab.network.ActorSystems;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.lucene.util.IOUtils;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.stream.SourceRef;
import org.apache.pekko.stream.StreamRefResolver;
import org.apache.pekko.stream.javadsl.Keep;
import org.apache.pekko.stream.javadsl.Source;
import org.apache.pekko.stream.javadsl.StreamRefs;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Measures our chunked links beside Pekko's stream refs, between two actor systems on loopback. */
@EnabledIfSystemProperty(named = "streamRefs", matches = "true")
class StreamRefsComparisonTest {
  private static final byte[] LARGE = new byte[60 << 10];
  private static final byte[] SMALL = new byte[200];
  private static final int MESSAGES = 2_000;
  private static final int ROUNDS = 9;

  /** Opens a one-way link, and returns its sending end. */
  private interface Link {
    Consumer<byte[]> open(ActorSystem<?> from, ActorSystem<?> to, Consumer<byte[]> receiver);
  }

  private final List<ActorSystem<?>> systems = new CopyOnWriteArrayList<>();
  private final List<Socket> proxied = new CopyOnWriteArrayList<>();
  private final List<Throwable> streamFailures = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void stop() {
    systems.forEach(ActorSystem::terminate);
    threads.shutdownNow();
  }

  @Test
  void speed() throws InterruptedException {
    ActorSystem<?> first = start(0, 0);
    ActorSystem<?> second = start(0, 0);
    List<Link> links = List.of(this::ownLink, this::streamRef);
    double[][] megabytes = new double[2][ROUNDS];
    double[][] micros = new double[2][ROUNDS];
    for (int round = -ROUNDS; round < ROUNDS; round++) {
      for (int kind = 0; kind < 2; kind++) {
        Semaphore arrived = new Semaphore(0);
        Consumer<byte[]> back = links.get(kind).open(second, first, bytes -> arrived.release());
        Consumer<byte[]> echo = links.get(kind).open(first, second, back);
        long start = System.nanoTime();
        for (int message = 0; message < MESSAGES; message++) {
          echo.accept(SMALL);
          assertThat(arrived.tryAcquire(20, SECONDS)).isTrue();
        }
        micros[kind][Math.max(0, round)] = (System.nanoTime() - start) / 1e3 / MESSAGES;
        start = System.nanoTime();
        sendAll(back);
        assertThat(arrived.tryAcquire(MESSAGES, 60, SECONDS)).isTrue();
        megabytes[kind][Math.max(0, round)] =
            1e3 * MESSAGES * LARGE.length / (System.nanoTime() - start);
      }
    }
    System.out.printf(
        Locale.ROOT,
        "ours: %.0f MB/s, %.0f us; stream refs: %.0f MB/s, %.0f us%n",
        median(megabytes[0]),
        median(micros[0]),
        median(megabytes[1]),
        median(micros[1]));
  }

  @Test
  void brokenConnection_delaysOurLink_butEndsAStreamRef() throws Exception {
    assertThat(deliveredAcrossABreak(this::ownLink)).isEqualTo(MESSAGES);
    int delivered = deliveredAcrossABreak(this::streamRef);
    System.out.printf("stream refs delivered %d of %d: %s%n", delivered, MESSAGES, streamFailures);
    assertThat(delivered).isLessThan(MESSAGES);
  }

  /** The receiver is behind a proxy, which drops its connections once, half way through. */
  private int deliveredAcrossABreak(Link link) throws IOException, InterruptedException {
    int hidden;
    try (ServerSocket free = listen()) {
      hidden = free.getLocalPort();
    }
    try (ServerSocket proxy = listen()) {
      var unused = threads.submit(() -> forward(proxy, hidden));
      AtomicInteger count = new AtomicInteger();
      Semaphore arrived = new Semaphore(0);
      sendAll(
          link.open(
              start(0, 0),
              start(proxy.getLocalPort(), hidden),
              bytes -> {
                if (count.incrementAndGet() == MESSAGES / 2) {
                  IOUtils.closeWhileHandlingException(proxied);
                }
                arrived.release();
              }));
      return arrived.tryAcquire(MESSAGES, 45, SECONDS) ? MESSAGES : count.get();
    }
  }

  private Void forward(ServerSocket proxy, int port) throws IOException {
    while (true) {
      Socket in = proxy.accept();
      Socket out = new Socket(InetAddress.getLoopbackAddress(), port);
      proxied.addAll(List.of(in, out));
      var unused = threads.submit(() -> in.getInputStream().transferTo(out.getOutputStream()));
    }
  }

  private Consumer<byte[]> ownLink(
      ActorSystem<?> from, ActorSystem<?> to, Consumer<byte[]> receiver) {
    CompletableFuture<ChunkSender> sender = new CompletableFuture<>();
    ActorRef<Frame> acks =
        remoteActor(from, to, frame -> sender.join().onAck(((Frame.Ack) frame).taken()));
    ChunkReceiver in =
        new ChunkReceiver(
            1,
            acks::tell,
            Executors.newSingleThreadExecutor(),
            (input, message) -> receiver.accept(input.readBytes(input.readInt())));
    ActorRef<Frame> chunks = remoteActor(to, from, frame -> in.onChunk((Frame.Chunk) frame));
    ChunkSender out = new ChunkSender(0, 1, chunks::tell, Executors.newSingleThreadExecutor());
    sender.complete(out);
    Duration tick = Duration.ofMillis(500);
    from.scheduler().scheduleWithFixedDelay(tick, tick, out::tick, from.executionContext());
    return bytes ->
        out.send(
            output -> {
              output.writeInt(bytes.length);
              output.writeBytes(bytes);
            },
            failure -> {});
  }

  /** It carries the same frames, and its default buffer is as large as our window. */
  private Consumer<byte[]> streamRef(
      ActorSystem<?> from, ActorSystem<?> to, Consumer<byte[]> receiver) {
    var ends =
        Source.<Frame.Chunk>queue(MESSAGES).toMat(StreamRefs.sourceRef(), Keep.both()).run(from);
    SourceRef<Frame.Chunk> remote =
        StreamRefResolver.get(to)
            .resolveSourceRef(StreamRefResolver.get(from).toSerializationFormat(ends.second()));
    remote
        .getSource()
        .runForeach(chunk -> receiver.accept(chunk.bytes()), to)
        .exceptionally(
            error -> {
              streamFailures.add(error);
              return null;
            });
    return bytes -> ends.first().offer(new Frame.Chunk(0, 1, 0, bytes, Frame.ChunkEnd.LAST));
  }

  private static ActorRef<Frame> remoteActor(
      ActorSystem<?> host, ActorSystem<?> user, Consumer<Frame> handler) {
    ActorRef<Frame> local =
        host.systemActorOf(
            Behaviors.<Frame>receiveMessage(
                frame -> {
                  handler.accept(frame);
                  return Behaviors.same();
                }),
            UUID.randomUUID().toString(),
            Props.empty());
    return ActorRefResolver.get(user)
        .resolveActorRef(ActorRefResolver.get(host).toSerializationFormat(local));
  }

  private ActorSystem<?> start(int port, int bindPort) {
    String config =
        """
        pekko.actor.provider = remote
        pekko.actor.serializers.frames = "%s"
        pekko.actor.serialization-bindings."%s" = frames
        pekko.remote.use-unsafe-remote-features-outside-cluster = on
        pekko.remote.artery.canonical { hostname = "127.0.0.1", port = %d }
        pekko.remote.artery.bind.port = %d
        """
            .formatted(FrameSerializer.class.getName(), Frame.class.getName(), port, bindPort);
    ActorSystem<?> system =
        ActorSystems.createClustered(Behaviors.empty(), ConfigFactory.parseString(config));
    systems.add(system);
    return system;
  }

  private static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
  }

  private static void sendAll(Consumer<byte[]> link) {
    for (int message = 0; message < MESSAGES; message++) {
      link.accept(LARGE);
    }
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
