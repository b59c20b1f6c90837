package dev.shardlab.aggregation.metric;

import java.util.List;

/**
 * The means of several fields, and sums of powers of their distances from those means. They are
 * updated by Pébay's formulas (Sandia report SAND2008-6212), which keep their digits.
 */
final class Moments {
  private final int size;
  private final double[] means;
  private final double[] cubes;
  private final double[] fourths;
  private final double[] products;
  private final double[] shifts;
  private long count;

  Moments(int size) {
    this.size = size;
    means = new double[size];
    cubes = new double[size];
    fourths = new double[size];
    products = new double[size * size];
    shifts = new double[size];
  }

  /**
   * Takes in single documents, each with the digits that {@link #merge} would give it.
   *
   * @param columns each field's values, which it overwrites
   */
  void addAll(double[][] columns, int from, int to) {
    for (int field = 0; field < size; field++) {
      addAll(field, columns[field], from, to);
    }
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < i; j++) {
        double sum = products[i * size + j];
        double mine = (double) count;
        for (int row = from; row < to; row++, mine++) {
          sum += columns[i][row] * columns[j][row] * (mine / (mine + 1));
        }
        products[i * size + j] = sum;
        products[j * size + i] = sum;
      }
    }
    count += to - from;
  }

  /** Leaves in each value's place its distance from the mean of those before it. */
  private void addAll(int field, double[] values, int from, int to) {
    double mean = means[field];
    double squares = products[field * size + field];
    double cube = cubes[field];
    double fourth = fourths[field];
    double mine = (double) count;
    for (int row = from; row < to; row++, mine++) {
      double shift = values[row] - mean;
      double step = shift / (mine + 1);
      double spread = shift * shift * (mine / (mine + 1));
      fourth +=
          spread * step * step * (mine * mine - mine + 1)
              + 6 * step * step * squares
              - 4 * step * cube;
      cube += spread * step * (mine - 1) - 3 * step * squares;
      squares += spread;
      mean = mine == 0 ? values[row] : mean + step;
      values[row] = shift;
    }
    means[field] = mean;
    products[field * size + field] = squares;
    cubes[field] = cube;
    fourths[field] = fourth;
  }

  /** Takes in a group of documents. */
  void merge(MatrixStats.Group other) {
    double mine = (double) count;
    double theirs = (double) other.count();
    double total = mine + theirs;
    double pairs = mine * theirs / total;
    for (int i = 0; i < size; i++) {
      shifts[i] = other.means()[i] - means[i];
      double step = shifts[i] / total;
      double squares = products[i * size + i];
      double otherSquares = other.products()[i * size + i];
      double spread = shifts[i] * shifts[i] * pairs;
      fourths[i] +=
          other.fourths()[i]
              + spread * step * step * (mine * mine - mine * theirs + theirs * theirs)
              + 6 * step * step * (mine * mine * otherSquares + theirs * theirs * squares)
              + 4 * step * (mine * other.cubes()[i] - theirs * cubes[i]);
      cubes[i] +=
          other.cubes()[i]
              + spread * step * (mine - theirs)
              + 3 * step * (mine * otherSquares - theirs * squares);
      means[i] = count == 0 ? other.means()[i] : means[i] + step * theirs;
    }
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        products[i * size + j] += other.products()[i * size + j] + shifts[i] * shifts[j] * pairs;
      }
    }
    count += other.count();
  }

  MatrixStats.Group result(List<String> fields) {
    return new MatrixStats.Group(fields, count, means, cubes, fourths, products);
  }
}
