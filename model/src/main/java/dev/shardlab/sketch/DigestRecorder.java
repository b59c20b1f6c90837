package dev.shardlab.sketch;

import dev.shardlab.engine.EngineException;

/** Builds a t-digest. */
public interface DigestRecorder extends Quantiles.Recorder {
  void add(double value, long weight);

  @Override
  Digest result();

  @Override
  default void addAll(double[] values, int count) {
    for (int i = 0; i < count; i++) {
      add(checked(values[i]), 1);
    }
  }

  static double checked(double value) {
    if (Double.isNaN(value)) {
      throw EngineException.illegalArgument("Cannot add NaN to t-digest");
    }
    return value;
  }

  @Override
  default void merge(Quantiles other) {
    Digest centroids = ((Digest) other).listed();
    for (int i = 0; i < centroids.means().length; i++) {
      add(centroids.means()[i], centroids.weights()[i]);
    }
  }
}
