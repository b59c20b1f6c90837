package dev.shardlab.scenario;

import dev.shardlab.cluster.ClusterOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file of steps, read and checked.
 *
 * @param cluster null for a Console script, which carries on in the cluster of the file before it
 */
public record Scenario(
    String file,
    @Nullable String title,
    @Nullable ClusterOptions cluster,
    List<ScenarioStep> steps) {}
