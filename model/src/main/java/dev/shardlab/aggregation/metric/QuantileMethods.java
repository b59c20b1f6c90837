package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.MetricTraits;
import dev.shardlab.json.Options;
import dev.shardlab.sketch.QuantileMethod;
import dev.shardlab.sketch.QuantileMethod.TDigest;
import dev.shardlab.sketch.QuantileMethod.Variant;

/** Reads the options that choose a sketch for quantiles. */
final class QuantileMethods {
  static final double DEFAULT_COMPRESSION = 100;
  private static final int DEFAULT_DIGITS = 3;
  private static final int MAX_DIGITS = 5;

  private enum Hint {
    DEFAULT,
    HIGH_ACCURACY
  }

  private QuantileMethods() {}

  /** Reads {@code tdigest} or {@code hdr}. */
  static QuantileMethod parse(Options options, Definition definition) {
    QuantileMethod digest =
        options.object("tdigest", inner -> digest(inner, definition, DEFAULT_COMPRESSION));
    QuantileMethod hdr = options.object("hdr", inner -> hdr(inner, definition));
    if (digest != null && hdr != null) {
      throw options.error("Only one percentiles method should be declared.");
    }
    if (hdr != null) {
      return hdr;
    }
    return digest != null ? digest : new TDigest(variant(definition.engine()), DEFAULT_COMPRESSION);
  }

  /** Reads {@code compression} and, where the engine has it, {@code execution_hint}. */
  static TDigest digest(Options options, Definition definition, double defaultCompression) {
    Engine engine = definition.engine();
    MetricUtil.refuseNull(options, "compression");
    double compression = options.number("compression", defaultCompression);
    MetricUtil.requireNotNegative(options, "compression", compression, definition);
    boolean accurate =
        engine.has(MetricTraits.HYBRID_DIGEST)
            && options.choice("execution_hint", Hint.DEFAULT) == Hint.HIGH_ACCURACY;
    return new TDigest(accurate ? Variant.HIGH_ACCURACY : variant(engine), compression);
  }

  /** How {@code typed_keys} names the method. */
  static String prefix(QuantileMethod method) {
    return method instanceof TDigest ? "tdigest_" : "hdr_";
  }

  private static Variant variant(Engine engine) {
    if (engine.has(MetricTraits.TREE_DIGEST)) {
      return Variant.TREE;
    }
    return engine.has(MetricTraits.HYBRID_DIGEST) ? Variant.HYBRID : Variant.MERGING;
  }

  private static QuantileMethod hdr(Options options, Definition definition) {
    MetricUtil.refuseNull(options, "number_of_significant_value_digits");
    int digits = options.integer("number_of_significant_value_digits", DEFAULT_DIGITS);
    if (digits < 0 || digits > MAX_DIGITS) {
      throw MetricUtil.outOfRange(
          options,
          "numberOfSignificantValueDigits",
          "between 0 and " + MAX_DIGITS,
          digits,
          definition);
    }
    return new QuantileMethod.Hdr(
        digits,
        definition.engine().has(MetricTraits.HDR_ROUNDS_TO_NEAREST),
        definition.engine().has(MetricTraits.HDR_CHECKS_SIGN));
  }
}
