package dev.shardlab.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.tdunning.math.stats.Centroid;
import dev.shardlab.engine.EngineException;
import dev.shardlab.sketch.QuantileMethod.Hdr;
import dev.shardlab.sketch.QuantileMethod.TDigest;
import dev.shardlab.sketch.QuantileMethod.Variant;
import dev.shardlab.sketch.Quantiles.ReadOut;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DistributionTest {
  private static final double[] FEW = {1, 1, 2, 5, 5, 5, 9, 20, 20};

  @ParameterizedTest
  @CsvSource({
    "TREE, 0.0725, 9030.800263157897, 98178.3725, 44.66726849455189",
    "HIGH_ACCURACY, 0.0725, 9030.800263157897, 98178.3725, 44.66726849455189",
    "HYBRID, 0.0725, 9106.038833074623, 98187.61962962964, 44.341125379256276",
    "MERGING, 0.081, 9124.172128200218, 98184.86246825398, 44.56022266983071"
  })
  void digest_ofManyValues_readsAsTheEngines(
      Variant variant, double low, double middle, double high, double rank) {
    ReadOut digest =
        Samples.recorded(new TDigest(variant, 100), 1, Samples.values(4000))
            .forTransport()
            .readOut();
    assertThat(DoubleStream.of(0.1, 30, 99).map(digest::percentile).toArray())
        .containsExactly(new double[] {low, middle, high}, within(1e-8));
    assertThat(digest.rank(20_000)).isCloseTo(rank, within(1e-10));
  }

  @ParameterizedTest
  @CsvSource({
    "TREE, 11.11, 15.56, 55.56, 78.79, 100",
    "HYBRID, 11.11, 15.56, 55.56, 78.79, 88.89",
    "HIGH_ACCURACY, 11.11, 15.56, 55.56, 0, 88.89",
    "MERGING, 11.11, 22.22, 50, 77.78, 88.89",
    "EXACT, 22.22, 22.22, 66.67, 77.78, 100"
  })
  void ranks_amongRepeats_keepEachEnginesQuirks(
      Variant variant, double least, double low, double tied, double high, double greatest) {
    ReadOut digest = Samples.recorded(new TDigest(variant, 100), 1, FEW).forTransport().readOut();
    assertThat(DoubleStream.of(1, 1.2, 5, 15, 20).map(digest::rank).toArray())
        .containsExactly(new double[] {least, low, tied, high, greatest}, within(0.01));
  }

  @ParameterizedTest
  @CsvSource({"true, 9015.999969482422", "false, 9055.999969482422"})
  void hdr_roundsAPositionAsItsVersionDoes(boolean toNearest, double expected) {
    ReadOut histogram =
        Samples.recorded(new Hdr(3, toNearest, false), 1, Samples.values(4000))
            .forTransport()
            .readOut();
    assertThat(histogram.percentile(30.01)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, Double.NaN, Double.POSITIVE_INFINITY, 1e300})
  void hdr_refusesWhatItCannotHold(double value) {
    assertThatThrownBy(() -> Samples.recorded(new Hdr(3, true, false), 1, 1e-9, value))
        .isInstanceOf(EngineException.class)
        .hasMessageContaining("[hdr]");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 25, 100, 333.3})
  void mergingDigest_formsTheLibrarysCentroids(double compression) {
    double[] values =
        new Random(3).doubles(20_000).map(value -> Math.floor(Math.exp(8 * value))).toArray();
    var library = com.tdunning.math.stats.TDigest.createMergingDigest(compression);
    Arrays.stream(values).forEach(library::add);
    Digest ours =
        (Digest)
            Samples.recorded(new TDigest(Variant.MERGING, compression), 1, values).forTransport();
    List<Centroid> expected = List.copyOf(library.centroids());
    assertThat(ours.weights())
        .containsExactly(expected.stream().mapToLong(Centroid::count).toArray());
    assertThat(ours.means())
        .containsExactly(expected.stream().mapToDouble(Centroid::mean).toArray(), within(1e-9));
  }

  @Test
  void treeDigest_ofAscendingValues_dependsOnTheSeedAlone() {
    double[] values = IntStream.range(0, 20_000).asDoubleStream().toArray();
    assertThat(treeMeans(1, values))
        .containsExactly(treeMeans(1, values))
        .isNotEqualTo(treeMeans(2, values))
        .hasSizeLessThan(2001);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.01, 1, 100, 1e12})
  void treeDigest_atAnyCompression_keepsOrderAndEveryValue(double compression) {
    double[] values =
        new Random(5).doubles(5000).map(value -> Math.floor(50 * value * value)).toArray();
    Digest digest =
        (Digest) Samples.recorded(new TDigest(Variant.TREE, compression), 1, values).result();
    assertThat(digest.means()).isSorted();
    assertThat(digest.count()).isEqualTo(values.length);
    double sum =
        IntStream.range(0, digest.means().length)
            .mapToDouble(i -> digest.means()[i] * digest.weights()[i])
            .sum();
    assertThat(sum).isCloseTo(Arrays.stream(values).sum(), within(1e-6));
  }

  @ParameterizedTest
  @EnumSource(Variant.class)
  void digest_takesInfinitiesAndRefusesNaN(Variant variant) {
    TDigest method = new TDigest(variant, 100);
    double infinity = Double.POSITIVE_INFINITY;
    assertThat(
            Samples.recorded(method, 1, -infinity, 2, infinity, 2, 2, infinity, -infinity)
                .forTransport()
                .readOut()
                .percentile(50))
        .isEqualTo(2);
    assertThatThrownBy(() -> Samples.recorded(method, 1, Double.NaN))
        .isInstanceOf(EngineException.class);
  }

  private static double[] treeMeans(long seed, double[] values) {
    return ((Digest) Samples.recorded(new TDigest(Variant.TREE, 100), seed, values).result())
        .means();
  }
}
