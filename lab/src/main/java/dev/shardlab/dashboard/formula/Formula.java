package dev.shardlab.dashboard.formula;

import java.util.List;
import java.util.stream.DoubleStream;

/** Computes a number for each row of an answer. NaN stands for "there is none". */
@FunctionalInterface
public interface Formula {
  /** The innermost buckets of an answer, in its order. */
  interface Rows {
    int size();

    /**
     * @param path the ids that lead from a row to an aggregation; empty for the row's own count
     * @param name of the value, such as {@code value} or {@code 50.0}
     */
    double[] values(List<String> path, String name);

    /** The width of each row's bucket of time. */
    double[] intervalMillis();

    /** The positions of the rows, grouped into series along the histogram if there is one. */
    List<int[]> series();
  }

  double[] evaluate(Rows rows);

  static Formula value(List<String> path, String name) {
    return rows -> rows.values(path, name);
  }

  static Formula constant(double value) {
    return rows -> DoubleStream.generate(() -> value).limit(rows.size()).toArray();
  }
}
