package dev.shardlab.sketch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.sketch.QuantileMethod.Hdr;
import dev.shardlab.sketch.QuantileMethod.TDigest;
import dev.shardlab.sketch.QuantileMethod.Variant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.HdrHistogram.DoubleHistogram;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SketchShortcutsTest {
  enum Shape {
    EVEN(Random::nextDouble),
    LONG_TAIL(random -> Math.exp(3 * random.nextGaussian())),
    LOW_TAIL(random -> -Math.exp(3 * random.nextGaussian())),
    AROUND_ZERO(random -> Math.rint(300 * random.nextGaussian())),
    FEW_VALUES(random -> random.nextInt(12)),
    FAR_APART(random -> 1e9 * random.nextInt(3) + random.nextInt(5_000));

    @SuppressWarnings("ImmutableEnumChecker") // A function with no state.
    private final ToDoubleFunction<Random> draw;

    Shape(ToDoubleFunction<Random> draw) {
      this.draw = draw;
    }

    double[] values(int count) {
      Random random = new Random(name().hashCode());
      return DoubleStream.generate(() -> draw.applyAsDouble(random)).limit(count).toArray();
    }
  }

  private record Centroid(double mean, long weight) {}

  @ParameterizedTest
  @EnumSource
  void treeDigest_formsTheCentroidsOfAPlainList(Shape shape) {
    IntStream.of(1, 78, 79, 80, 81, 82, 300, 20_000)
        .forEach(count -> assertPlainCentroids(shape.values(count)));
  }

  private static void assertPlainCentroids(double[] values) {
    Digest digest = (Digest) Samples.recorded(new TDigest(Variant.TREE, 40), 7, values).result();

    List<Centroid> plain = new ArrayList<>();
    SplittableRandom random = new SplittableRandom(7);
    for (int count = 0; count < values.length; count++) {
      cluster(plain, count, values[count], 40, random);
    }

    assertThat(digest.means()).isEqualTo(plain.stream().mapToDouble(Centroid::mean).toArray());
    assertThat(digest.weights()).isEqualTo(plain.stream().mapToLong(Centroid::weight).toArray());
  }

  @ParameterizedTest
  @EnumSource
  void cellSort_sortsAsTheJdkDoes_whateverTheCellsWereMadeFor(Shape shape) {
    double[] values = shape.values(1_000);
    values[1] = Double.POSITIVE_INFINITY;
    values[2] = Double.NEGATIVE_INFINITY;
    double[] expected = Arrays.stream(values).sorted().toArray();
    for (Shape other : Shape.values()) {
      Cells cells = new Cells(Arrays.stream(other.values(50)).sorted().toArray(), 1_000);

      assertThat(CellSort.sorted(values, values.length, cells)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @EnumSource
  void hdr_answersAsTheLibraryDoes_onAShardAndMerged(Shape shape) {
    double[] values = Arrays.stream(shape.values(6_000)).map(Math::abs).toArray();
    int[] cuts = {0, 1, 4, 50, 900, values.length};
    for (int digits = 0; digits <= 5; digits++) {
      Hdr method = new Hdr(digits, false, false);
      Quantiles.Recorder merged = method.recorder(1);
      DoubleHistogram all = null;
      for (int part = 1; part < cuts.length; part++) {
        double[] some = Arrays.copyOfRange(values, cuts[part - 1], cuts[part]);
        DoubleHistogram library = new DoubleHistogram(digits);
        Arrays.stream(some).forEach(library::recordValue);
        Quantiles ours = Samples.recorded(method, 1, some).result();
        assertSameAnswers(ours, library, some);

        all = all == null ? new DoubleHistogram(library) : all;
        all.setAutoResize(true);
        all.add(library);
        merged.merge(ours);
      }
      assertSameAnswers(merged.result(), all, values);
    }
  }

  private static void assertSameAnswers(Quantiles ours, DoubleHistogram library, double[] values) {
    Quantiles.ReadOut answers = ours.readOut();
    for (double percent : new double[] {0, 0.1, 25, 50, 99, 100}) {
      assertThat(answers.percentile(percent)).isEqualTo(library.getValueAtPercentile(percent));
    }
    for (double value : new double[] {0, values[0], values[0] * 0.99, 1e12}) {
      assertThat(answers.rank(value)).isEqualTo(library.getPercentileAtOrBelowValue(value));
    }
  }

  private static void cluster(
      List<Centroid> all, int count, double value, double compression, SplittableRandom random) {
    int floor = 0;
    long before = 0;
    while (floor + 1 < all.size() && all.get(floor + 1).mean() < value) {
      before += all.get(floor++).weight();
    }
    double least =
        all.stream()
            .skip(floor)
            .limit(2)
            .mapToDouble(near -> Math.abs(near.mean() - value))
            .min()
            .orElse(0);
    int host = -1;
    for (int at = floor, candidates = 0;
        at < all.size() && all.get(at).mean() - value <= least;
        at++) {
      long weight = all.get(at).weight();
      double quantile = count == 1 ? 0.5 : (before + (weight - 1) / 2.0) / (count - 1);
      if (Math.abs(all.get(at).mean() - value) == least
          && weight + 1 <= 4 * count * quantile * (1 - quantile) / compression
          && (++candidates == 1 || random.nextInt(candidates) == 0)) {
        host = at;
      }
      before += weight;
    }
    Centroid old = host < 0 ? new Centroid(value, 0) : all.remove(host);
    double mean = Digest.blend(old.mean(), (double) old.weight(), value, 1);
    int place = all.size();
    while (place > 0 && all.get(place - 1).mean() > mean) {
      place--;
    }
    all.add(place, new Centroid(mean, old.weight() + 1));
  }
}
