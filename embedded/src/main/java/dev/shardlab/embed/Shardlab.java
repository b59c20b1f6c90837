package dev.shardlab.embed;

import static dev.shardlab.embed.Refusals.translate;

import dev.shardlab.cluster.ClusterImage;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.cluster.Simulation;
import dev.shardlab.console.ConsoleRequest;
import dev.shardlab.console.ConsoleScript;
import dev.shardlab.engine.EngineException;
import dev.shardlab.http.AccessControl;
import dev.shardlab.http.HttpEndpoint;
import dev.shardlab.input.DataFiles;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.FileDataset;
import dev.shardlab.input.Hints;
import dev.shardlab.input.MappingFile;
import dev.shardlab.input.Place;
import dev.shardlab.input.Progress;
import dev.shardlab.input.RequestReads;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import dev.shardlab.lab.Lab;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import dev.shardlab.simulation.SimulationOptions;
import dev.shardlab.trial.WhatIf;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An Elasticsearch or OpenSearch cluster in this JVM's heap.
 *
 * <pre>{@code
 * try (Shardlab cluster = Shardlab.start()) {
 *   cluster.request("PUT", "/books/_doc/1?refresh", "{\"title\": \"Emma\"}");
 *   connectYourClientTo(cluster.url());
 * }
 * }</pre>
 *
 * <p>Safe for many threads. Bad input throws {@link IllegalArgumentException}, with the cause and
 * its place. A cluster that is closed, or in the wrong mode for a call, throws {@link
 * IllegalStateException}.
 */
public final class Shardlab implements AutoCloseable {
  private final ClusterOptions options;
  private final MovableClock clock;
  private final int generation;
  private final Lab lab;
  private final RestApi api;
  private @Nullable HttpEndpoint endpoint;
  private volatile boolean closed;

  /** Set if a {@link ShardlabExtension} gives tests forks of this cluster. */
  private volatile @Nullable TestScope scope;

  /**
   * @param generation how many forks lie between this cluster and one that was started
   */
  private Shardlab(ClusterOptions options, int generation) {
    this.options = options;
    this.generation = generation;
    clock = new MovableClock(options.clock());
    // With its parent's seed, a fork would generate the ids that its documents already have.
    long seed = options.seed() ^ Long.reverse(generation);
    lab = new Lab(options.withClock(clock).withSeed(seed), Progress.SILENT);
    api = new RestApi(lab.cluster());
  }

  /** Starts an empty cluster of one node that answers as Elasticsearch 7.17. */
  public static Shardlab start() {
    return builder().start();
  }

  /** The default options, to be changed. */
  public static Builder builder() {
    return new Builder(ClusterOptions.defaults(), 0);
  }

  /**
   * The address for any client, such as {@code http://127.0.0.1:41234}. Unless the builder was
   * given a port, the first call opens a free one.
   */
  public String url() {
    return listen(0).url();
  }

  /** Sends a request without a body. See {@link #request(String, String, String)}. */
  public Response request(String method, String path) {
    return request(method, path, "");
  }

  /**
   * Sends a request to the REST API, with no socket. A refusal is a response like any other.
   *
   * @param path with its parameters, such as {@code /books/_search?size=0}
   */
  public Response request(String method, String path, String body) {
    RestResponse response = current().api.handle(method, path, body);
    return new Response(response.status(), response.text());
  }

  /**
   * Runs a script as Kibana's Console takes it, and returns a response for each request.
   *
   * @throws IllegalArgumentException at the first request that is refused, in whole or in part
   */
  public List<Response> run(String script) {
    return run(new TextFile("script", script), Path.of(""));
  }

  /** Runs the script in a file. See {@link #run(String)}. */
  public List<Response> run(Path script) {
    return run(translate(() -> TextFile.read(script)), script.resolveSibling(""));
  }

  /**
   * Creates an index from a file, inferring the types of its fields, and refreshes it.
   *
   * @param data NDJSON, bulk format, a JSON array or CSV, plain or gzipped
   * @return how many documents the index holds
   */
  public long load(String index, Path data) {
    return load(index, data, (Snippet) null);
  }

  /**
   * Creates an index from a file, and refreshes it.
   *
   * @param data NDJSON, bulk format, a JSON array or CSV, plain or gzipped
   * @param definition JSON with the index's {@code settings}, its {@code mappings} or both
   * @return how many documents the index holds
   */
  public long load(String index, Path data, String definition) {
    return load(
        index, data, translate(() -> ConsoleScript.body(new TextFile("definition", definition))));
  }

  /**
   * Starts another cluster with this one's options, time, indices, aliases, templates, scripts and
   * settings. The two share the documents written so far, so a fork costs the same for any number
   * of them, and neither sees what the other does next. The fork has empty caches, a port of its
   * own and no faults. This cluster is refreshed first, and should not be written to meanwhile.
   */
  public Shardlab fork() {
    return current().forkItself();
  }

  Shardlab forkItself() {
    ClusterImage image = withOwnLab(own -> ClusterImage.of(own.cluster()));
    Clock time =
        options.simulation() == null ? clock.detached() : Clock.fixed(ownNow(), clock.getZone());
    Shardlab fork = new Shardlab(options.withClock(time), generation + 1);
    return fork.prepare(() -> image.restoreInto(fork.lab.cluster()));
  }

  /**
   * Sets the answer to a search beside the true one. The index is refreshed first.
   *
   * @param search a JSON body with aggregations
   */
  public Accuracy measure(String index, String search) {
    return Accuracy.measure(this, index, search, WhatIf.AS_IT_IS);
  }

  /**
   * Measures a search as if the index had this many shards. The index itself does not change.
   *
   * @param search a JSON body with aggregations
   */
  public Accuracy measure(String index, String search, int shards) {
    return Accuracy.measure(this, index, search, Accuracy.onShards(shards));
  }

  /** The time that {@code now} stands for in a request. */
  public Instant now() {
    return current().ownNow();
  }

  private Instant ownNow() {
    return lab.cluster().options().clock().instant();
  }

  /**
   * Moves {@link #now()} forward, at once. A simulated cluster also does all that it would do in
   * that time, such as refreshing, expiring scrolls and noticing a lost node.
   */
  public void advance(Duration time) {
    Shardlab target = current();
    if (time.isNegative()) {
      throw new IllegalArgumentException("the clock cannot go back: " + time);
    }
    if (options.simulation() == null) {
      target.clock.advance(time);
    } else {
      translate(() -> target.simulation().advance(time));
    }
  }

  /** The faults that can be put into a cluster that was built {@link Builder#simulated()}. */
  public Faults faults() {
    return new Faults(current().simulation());
  }

  /** Drops the data, and waits until the port is free and the threads have stopped. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      // The cluster first, so that no HTTP thread is left waiting for it.
      lab.close();
      if (endpoint != null) {
        endpoint.close();
      }
    }
  }

  long seed() {
    return options.seed();
  }

  <T> T withLab(Function<Lab, T> work) {
    return current().withOwnLab(work);
  }

  void belongTo(TestScope owner) {
    scope = owner;
  }

  /** The scope around all the tests that have this cluster as their fixture. */
  synchronized TestScope asFixture() {
    TestScope own = scope;
    if (own == null) {
      own = new TestScope(this);
      scope = own;
    }
    return own;
  }

  /** This cluster or, if it is a fixture, the fork of the running test. */
  private Shardlab current() {
    requireOpen();
    TestScope own = scope;
    return own == null ? this : own.current();
  }

  private RestApi currentApi() {
    try {
      return current().api;
    } catch (IllegalStateException e) {
      throw EngineException.badRequest("illegal_state_exception", String.valueOf(e.getMessage()));
    }
  }

  /** A lab does one thing at a time. */
  private <T> T withOwnLab(Function<Lab, T> work) {
    requireOpen();
    synchronized (lab) {
      return translate(() -> work.apply(lab));
    }
  }

  private List<Response> run(TextFile script, Path directory) {
    return translate(
        () ->
            ConsoleScript.parse(script.text(), new Place(script.name(), 1), directory).stream()
                .map(this::send)
                .toList());
  }

  private Response send(ConsoleRequest request) {
    Response response = request(request.method(), request.target(), request.body());
    String refusal = response.refusal();
    if (refusal != null) {
      throw request.place().error(request.method() + " " + request.target() + ": " + refusal);
    }
    return response;
  }

  private long load(String index, Path file, @Nullable Snippet written) {
    return withLab(
        own -> {
          Dataset data =
              new FileDataset(
                  DataFiles.find(List.of(file), List.of()),
                  written == null ? null : MappingFile.parse(written),
                  RequestReads.EVERYTHING,
                  Hints.NONE,
                  Progress.SILENT);
          return own.loader().load(index, data, null, written, List.of()).documents();
        });
  }

  private synchronized HttpEndpoint listen(int port) {
    requireOpen();
    if (endpoint == null) {
      endpoint =
          translate(
              () ->
                  HttpEndpoint.start(api.engine(), this::currentApi, port, AccessControl.LOOPBACK));
    }
    return endpoint;
  }

  /** The caller cannot close a cluster that it never got. */
  private Shardlab prepare(Runnable step) {
    try {
      translate(step);
      return this;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private Simulation simulation() {
    requireOpen();
    if (options.simulation() == null) {
      throw new IllegalStateException("faults need a cluster from Shardlab.builder().simulated()");
    }
    return lab.cluster().simulation();
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the cluster is closed");
    }
  }

  /** A cluster's options. Immutable: each method returns a new builder. */
  public static final class Builder {
    private final ClusterOptions options;
    private final int port;

    private Builder(ClusterOptions options, int port) {
      this.options = options;
      this.port = port;
    }

    /** The engine to answer as. The default is {@link Engine#ES7}. */
    public Builder engine(Engine engine) {
      return with(options.withEngine(dev.shardlab.engine.Engine.valueOf(engine.name())));
    }

    /** How many nodes there are, from 1 (the default) to 256. They are numbered from 0. */
    public Builder nodes(int nodes) {
      return with(translate(() -> options.withNodes(nodes)));
    }

    /** Decides generated ids, sketches, random layouts and a simulation. The default is 0. */
    public Builder seed(long seed) {
      return with(options.withSeed(seed));
    }

    /** Gives {@code now}, or the instant at which a simulation starts. The default is real time. */
    public Builder clock(Clock clock) {
      return with(options.withClock(clock));
    }

    /** Listens on this port of 127.0.0.1 from the start. The default, 0, picks a free one. */
    public Builder port(int port) {
      return new Builder(options, port);
    }

    /**
     * Runs in virtual time, which passes only in requests and in {@link Shardlab#advance}, and
     * allows {@link Shardlab#faults()}. With a fixed clock, the same calls give the same answers.
     */
    public Builder simulated() {
      return with(options.simulated(SimulationOptions.defaults()));
    }

    /** Starts an empty cluster, which the caller must close. */
    public Shardlab start() {
      Shardlab cluster = new Shardlab(options, 0);
      return port == 0 ? cluster : cluster.prepare(() -> cluster.listen(port));
    }

    private Builder with(ClusterOptions other) {
      return new Builder(other, port);
    }
  }
}
