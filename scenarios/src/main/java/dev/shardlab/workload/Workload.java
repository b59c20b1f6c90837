package dev.shardlab.workload;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Clients that send requests whether or not the earlier ones were answered, while faults happen.
 *
 * @param window the step of the timeline
 */
public record Workload(
    Duration length, Duration window, List<Client> clients, List<Fault.Scheduled> faults) {
  /** When the earliest of its logs began, if one has dates. */
  public Optional<Instant> firstDate() {
    return clients.stream()
        .map(client -> client.content().date(0))
        .filter(Objects::nonNull)
        .min(Comparator.naturalOrder());
  }
}
