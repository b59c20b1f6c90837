package dev.shardlab.workload;

import java.time.Duration;
import java.util.List;

/**
 * Clients that send requests whether or not the earlier ones were answered, while faults happen.
 *
 * @param window the step of the timeline
 */
public record Workload(
    Duration length, Duration window, List<Client> clients, List<Fault.Scheduled> faults) {}
