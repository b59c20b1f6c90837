package dev.shardlab.embed;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.concurrent.atomic.AtomicReference;

/** Another clock, set forward by however much a test has asked for. */
final class MovableClock extends Clock {
  private final Clock base;
  private final AtomicReference<Duration> lead;

  MovableClock(Clock base) {
    this(base, new AtomicReference<>(Duration.ZERO));
  }

  private MovableClock(Clock base, AtomicReference<Duration> lead) {
    this.base = base;
    this.lead = lead;
  }

  void advance(Duration step) {
    lead.accumulateAndGet(step, Duration::plus);
  }

  /** A clock that agrees with this one now, and that no later advance moves. */
  Clock detached() {
    return Clock.offset(base, lead.get());
  }

  @Override
  public Instant instant() {
    return base.instant().plus(lead.get());
  }

  @Override
  public ZoneId getZone() {
    return base.getZone();
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return new MovableClock(base.withZone(zone), lead);
  }
}
