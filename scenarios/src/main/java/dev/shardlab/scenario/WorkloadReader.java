package dev.shardlab.scenario;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import dev.shardlab.input.generate.CustomFields;
import dev.shardlab.input.generate.Generator;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.time.Durations;
import dev.shardlab.workload.Client;
import dev.shardlab.workload.Fault;
import dev.shardlab.workload.GeneratedWrites;
import dev.shardlab.workload.RequestLog;
import dev.shardlab.workload.ScriptedRequests;
import dev.shardlab.workload.Workload;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the clients, the faults and the length of a {@code workload} step. */
final class WorkloadReader {
  private static final int MOST_CLIENTS = 100;
  private static final int MOST_WINDOWS = 1_000;
  private static final int USUAL_WINDOWS = 10;
  private static final int LARGEST_BATCH = 10_000;
  private static final int USUAL_BATCH = 100;

  /** Of one client's requests, or of the documents that it writes. */
  private static final int MOST_SENT = 10_000_000;

  private enum Arrivals {
    RANDOM,
    EVEN
  }

  private final StepContext context;
  private final @Nullable Duration length;

  private WorkloadReader(StepContext context, @Nullable Duration length) {
    this.context = context;
    this.length = length;
  }

  static Workload read(Snippet written, StepContext context) {
    // These parts have variables of their own, and fill them in themselves.
    ObjectNode plain =
        written
            .node()
            .<ObjectNode>deepCopy()
            .without(List.of("sweep", "setup", "cluster", "clients"));
    Snippet step = context.variables().apply(written.with(plain));
    return step.read(
        "workload",
        options -> {
          Duration asked =
              options.has("for") ? ClusterSection.time(options, "for", Duration.ZERO) : null;
          List<Client> clients =
              new WorkloadReader(context, asked).clients(written.child("clients"));
          Duration length =
              asked != null
                  ? asked
                  : clients.stream()
                      .map(client -> ((RequestLog) client.schedule()).length())
                      .max(Comparator.naturalOrder())
                      .orElseThrow();
          if (length.toMillis() < USUAL_WINDOWS
              || length.compareTo(ClusterSection.LONGEST_TIME) > 0) {
            throw options.invalid("for", "a time from 10ms to 365d");
          }
          Duration window = ClusterSection.time(options, "window", length.dividedBy(USUAL_WINDOWS));
          if (window.multipliedBy(MOST_WINDOWS).compareTo(length) < 0) {
            throw options.invalid("window", "at least a thousandth of the workload's length");
          }
          int faultCount = options.list("faults").size();
          Snippet faults = step.child("faults");
          return new Workload(
              length,
              window,
              clients,
              IntStream.range(0, faultCount)
                  .mapToObj(
                      index ->
                          fault(
                              faults.node().isArray() ? faults.child(index) : faults,
                              length,
                              context))
                  .sorted(Comparator.comparing(Fault.Scheduled::at))
                  .toList());
        });
  }

  private static Fault.Scheduled fault(Snippet written, Duration length, StepContext context) {
    return written.read(
        "fault",
        options -> {
          Duration at = ClusterSection.time(options, "at", Duration.ZERO);
          if (at.compareTo(length) > 0) {
            throw options.invalid("at", "a time within the workload's " + Durations.print(length));
          }
          return new Fault.Scheduled(at, Fault.parse(options, context.cluster().nodes()));
        });
  }

  private List<Client> clients(Snippet all) {
    if (!all.node().isObject() || all.node().isEmpty() || all.node().size() > MOST_CLIENTS) {
      throw all.error(
          "[clients] takes from 1 to "
              + MOST_CLIENTS
              + " names, each with [send], [write] or [log]");
    }
    return all.node()
        .propertyStream()
        .map(entry -> client(entry.getKey(), all.child(entry.getKey())))
        .toList();
  }

  private Client client(String name, Snippet written) {
    // What is drawn for each request stands for itself until then.
    ObjectNode drawn = Json.object();
    written
        .node()
        .path("draw")
        .fieldNames()
        .forEachRemaining(field -> drawn.put(field, "${" + field + "}"));
    Snippet filled = context.variables().with(drawn).apply(written);
    return filled.read(
        name,
        options -> {
          if (Stream.of("send", "write", "log").filter(options::has).count() != 1) {
            throw options.missing("needs exactly one of [send], [write] and [log]");
          }
          if (options.has("log")) {
            double speed = positive(options, "speed");
            options.requiredString("log");
            RequestLog log =
                RequestLog.parse(TextFile.read(context.file(written.child("log"))), speed);
            return new Client(name, log, context.startIsGiven() ? log.undated() : log);
          }
          double rate = positive(options, "rate");
          Client.Schedule schedule =
              options.choice("arrivals", Arrivals.RANDOM) == Arrivals.RANDOM
                  ? Client.Schedule.random(rate)
                  : Client.Schedule.even(rate);
          double occasions = occasions(options, rate);
          return new Client(
              name,
              schedule,
              options.has("send") ? script(filled, options) : writes(filled, options, occasions));
        });
  }

  private double occasions(Options options, double rate) {
    if (length == null) {
      throw options.missing("sends at a rate, so the workload needs a length: [for]");
    }
    double occasions = rate * (double) length.toMillis() / 1e3;
    if (occasions > MOST_SENT) {
      throw options.invalid("rate", "at most " + MOST_SENT + " requests in all");
    }
    return occasions;
  }

  private Client.Content script(Snippet client, Options options) {
    Generator draws =
        options.node("draw") == null
            ? new CustomFields()
            : LoadStep.customFields(client.child("draw"));
    ScriptedRequests requests =
        new ScriptedRequests(
            options.requiredString("send"),
            ConsoleStep.start(client.child("send")),
            context.directory(),
            draws);
    if (requests.draw(new SplittableRandom(0)).isEmpty()) {
      throw options.invalid("send", "a request, such as GET logs/_search");
    }
    return requests;
  }

  private static Client.Content writes(Snippet client, Options options, double occasions) {
    int batch = options.integer("batch", USUAL_BATCH);
    if (batch < 1 || batch > LARGEST_BATCH || batch * occasions > MOST_SENT) {
      throw options.invalid(
          "batch",
          "from 1 to " + LARGEST_BATCH + " documents, and at most " + MOST_SENT + " in all");
    }
    Generator generator = LoadStep.generator(client, options, (long) Math.ceil(batch * occasions));
    return new GeneratedWrites(
        options.requiredString("write"), generator, batch, options.string("time_field"));
  }

  private static double positive(Options options, String name) {
    double value = options.number(name, 1);
    if (!(value > 0) || Double.isInfinite(value)) {
      throw options.invalid(name, "a number above 0");
    }
    return value;
  }
}
