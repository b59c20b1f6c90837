package dev.shardlab.dashboard;

import java.util.Map;

/**
 * An aggregation as its panel presents it.
 *
 * @param label empty if its author gave none
 * @param keyLabels for buckets whose keys are only ids
 * @param hasOtherBucket whether the tool sums up the terms outside the list in a second search
 */
public record PanelAggregation(
    String label, AccuracyControl control, Map<String, String> keyLabels, boolean hasOtherBucket) {
  public static final PanelAggregation PLAIN = of("", AccuracyControl.REQUEST);

  public static PanelAggregation of(String label, AccuracyControl control) {
    return new PanelAggregation(label, control, Map.of(), false);
  }
}
