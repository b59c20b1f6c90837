package dev.shardlab.query;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an index or a cluster says about searching segments concurrently. Null is not set.
 *
 * @param enabled the older setting, which any {@code mode} overrides
 * @param maxSlices 0 leaves the slices to Lucene
 */
public record SliceSettings(
    @Nullable String mode, @Nullable Boolean enabled, @Nullable Integer maxSlices) {
  public static final SliceSettings NONE = new SliceSettings(null, null, null);

  public static final String MODE = "search.concurrent_segment_search.mode";
  public static final String ENABLED = "search.concurrent_segment_search.enabled";
  public static final String MAX_SLICES = "search.concurrent.max_slice_count";

  /** Elasticsearch's only switch. */
  public static final String PARALLEL_COLLECTION = "search.query_phase_parallel_collection_enabled";

  /** From a cluster's settings, by their full names. */
  public static SliceSettings of(Function<String, @Nullable String> settings) {
    String enabled =
        Optional.ofNullable(settings.apply(ENABLED)).orElse(settings.apply(PARALLEL_COLLECTION));
    String maxSlices = settings.apply(MAX_SLICES);
    return new SliceSettings(
        settings.apply(MODE),
        enabled == null ? null : Boolean.valueOf(enabled),
        maxSlices == null ? null : Integer.valueOf(maxSlices));
  }

  /** These settings of a cluster, with an index's own on top. */
  public SliceSettings under(Function<String, @Nullable String> index) {
    SliceSettings own = of(name -> index.apply("index." + name));
    return new SliceSettings(
        own.mode != null ? own.mode : mode,
        own.enabled != null ? own.enabled : enabled,
        own.maxSlices != null ? own.maxSlices : maxSlices);
  }

  public boolean isOn(boolean byDefault) {
    return mode != null ? !mode.equals("none") : Objects.requireNonNullElse(enabled, byDefault);
  }
}
