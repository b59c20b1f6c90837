package dev.shardlab.sketch;

/** What a shard knows of how its numbers are spread. */
public sealed interface Quantiles permits Digest, HdrCounts {
  long count();

  /** An empty recorder with the settings that made this. */
  Recorder recorder();

  /** Prepares to read percentiles and ranks. There must be at least one value. */
  ReadOut readOut();

  /** Builds a distribution. The order of the values can change it. */
  interface Recorder {
    void addAll(double[] values, int count);

    /** Takes in a distribution that has the same settings. */
    void merge(Quantiles other);

    /** The distribution as it is read on this node. */
    Quantiles result();

    /** The distribution as it is sent to another node. A merging digest is compressed first. */
    default Quantiles forTransport() {
      return result();
    }
  }

  interface ReadOut {
    /** The value that {@code percent} of all values lie below. */
    double percentile(double percent);

    /** The percentage of all values that lie below {@code value}. */
    double rank(double value);
  }
}
