package dev.shardlab.remote;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.io.Input;
import dev.shardlab.network.Address;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.Transport;
import dev.shardlab.wire.Wire;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/**
 * The transport between JVMs: a link each way to every other node of the roster. For as long as
 * both ends are in it, a link loses nothing. If a message cannot be written or read, whoever waits
 * for it is told why.
 */
public final class Channels implements Transport {
  private static final Duration IDLE_THREAD = Duration.ofSeconds(30);

  private record Link(ChunkSender out, ChunkReceiver in) {}

  private final Wire wire;
  private final BiFunction<Address<?>, Object, MessageHeader> headers;
  private final ObjLongConsumer<MessageHeader.Retention> admit;
  private final Map<Integer, Link> links = new ConcurrentHashMap<>();

  /**
   * @param wire knows the messages, and {@link MessageHeader}
   * @param admit throws unless there is memory for so many more bytes of a message
   */
  public Channels(
      Wire wire,
      BiFunction<Address<?>, Object, MessageHeader> headers,
      ObjLongConsumer<MessageHeader.Retention> admit) {
    this.wire = wire;
    this.headers = headers;
    this.admit = admit;
  }

  @Override
  public <M> void send(int fromNode, Address<M> to, M message) {
    if (to.node() == fromNode) {
      to.actor().tell(message);
      return;
    }
    Link link = links.get(to.node());
    if (link != null) {
      MessageHeader header = headers.apply(to, message);
      link.out()
          .send(
              output -> {
                wire.write(output, header);
                wire.write(output, message);
              },
              failure -> tellWaiter(fromNode, header, failure));
    }
  }

  @Override
  public boolean spansJvms() {
    return true;
  }

  @Override
  public boolean isBackedUp(int toNode) {
    Link link = links.get(toNode);
    return link != null && link.out().isBackedUp();
  }

  /** Keeps links to just these nodes. Whatever is under way to or from any other is dropped. */
  void connect(int own, Map<Integer, Consumer<Frame>> peers) {
    for (int node : Set.copyOf(links.keySet())) {
      if (!peers.containsKey(node)) {
        Link link = requireNonNull(links.remove(node));
        link.out().close();
        link.in().close();
      }
    }
    peers.forEach((node, peer) -> links.computeIfAbsent(node, first -> open(own, node, peer)));
  }

  void onChunk(Frame.Chunk chunk) {
    Link link = links.get(chunk.from());
    if (link != null) {
      link.in().onChunk(chunk);
    }
  }

  void onAck(Frame.Ack ack) {
    Link link = links.get(ack.from());
    if (link != null) {
      link.out().onAck(ack.taken());
    }
  }

  void tick() {
    links.values().forEach(link -> link.out().tick());
  }

  private Link open(int own, int node, Consumer<Frame> peer) {
    return new Link(
        new ChunkSender(own, node, peer, thread("shardlab-to-" + node)),
        new ChunkReceiver(
            own,
            peer,
            thread("shardlab-from-" + node),
            (input, message) -> deliver(own, input, message)));
  }

  @SuppressWarnings("unchecked") // The sender paired the address with its type of message.
  private void deliver(int own, Input input, ChunkReceiver.Message message) {
    MessageHeader header = wire.read(input, MessageHeader.class);
    message.onEachChunk(bytes -> admit.accept(header.retention(), bytes));
    Failure.catching(
        () -> ((Address<Object>) header.to()).actor().tell(wire.read(input, Object.class)),
        error -> {
          if (!message.isAbandoned()) {
            tellWaiter(own, header, Failure.of(error));
          }
        });
  }

  private void tellWaiter(int own, MessageHeader header, Failure failure) {
    if (header.waiter() != null) {
      new Outbox(own, this).fail(header.waiter(), failure);
    }
  }

  /** Both ends of a link block, so each has a thread of its own while it has work. */
  private static ExecutorService thread(String name) {
    return new ThreadPoolExecutor(
        0,
        1,
        IDLE_THREAD.toSeconds(),
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(),
        task -> {
          Thread thread = new Thread(task, name);
          thread.setDaemon(true);
          return thread;
        },
        new ThreadPoolExecutor.DiscardPolicy());
  }
}
