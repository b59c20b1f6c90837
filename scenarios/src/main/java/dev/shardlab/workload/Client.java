package dev.shardlab.workload;

import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.rest.PreparedRequest;
import dev.shardlab.rest.RestApi;
import dev.shardlab.script.StoredScripts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One source of requests, reported under its name. */
public record Client(String name, Schedule schedule, Content content) {
  /** When it sends. */
  public interface Schedule {
    /** Ascending times from the start of the workload. They may go on for ever. */
    Stream<Duration> times(SplittableRandom random);

    /** Independent users: the gaps are exponential. */
    static Schedule random(double perSecond) {
      return random ->
          DoubleStream.iterate(
                  0, seconds -> seconds - StrictMath.log(1 - random.nextDouble()) / perSecond)
              .skip(1)
              .mapToObj(Schedule::ofSeconds);
    }

    /** A timer, which first fires at once. */
    static Schedule even(double perSecond) {
      return random ->
          LongStream.iterate(0, count -> count + 1).mapToObj(count -> ofSeconds(count / perSecond));
    }

    private static Duration ofSeconds(double seconds) {
      return Duration.ofNanos(Math.round(seconds * 1e9));
    }
  }

  /** What it sends. */
  public interface Content {
    /** The requests that go out together at one arrival. */
    List<PreparedRequest> requests(Arrival arrival);

    /** What {@code now} means to them, if that is not the cluster's time. */
    default @Nullable Instant date(int arrival) {
      return null;
    }
  }

  /**
   * One time at which a client sends.
   *
   * @param number counts the client's arrivals from 0
   * @param now what the cluster's clock shows
   */
  public record Arrival(
      int number, Instant now, SplittableRandom random, RestApi api, StoredScripts scripts) {
    /** Reads a REST request, and names its place in the input if the cluster would refuse it. */
    PreparedRequest read(Place place, String method, String target, String body) {
      try {
        return api.prepare(method, target, body, scripts);
      } catch (EngineException e) {
        throw place.error(InputException.reason(e));
      }
    }
  }
}
