package dev.shardlab.script.runtime;

import dev.shardlab.script.syntax.Operator;
import org.jspecify.annotations.Nullable;

/** A common operator as a tight loop over the values of two {@link Batch}es. */
@FunctionalInterface
public interface Kernel {
  /** Leaves the results in {@code left}. */
  void apply(long[] left, long[] right, int count);

  static @Nullable Kernel onLongs(Operator operator) {
    return switch (operator) {
      case ADD ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] += right[i];
            }
          };
      case SUBTRACT ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] -= right[i];
            }
          };
      case MULTIPLY ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] *= right[i];
            }
          };
      case DIVIDE ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] /= right[i];
            }
          };
      case EQUAL ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] = left[i] == right[i] ? 1 : 0;
            }
          };
      case LESS ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] = left[i] < right[i] ? 1 : 0;
            }
          };
      case AT_MOST ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] = left[i] <= right[i] ? 1 : 0;
            }
          };
      default -> null;
    };
  }

  static @Nullable Kernel onDoubles(Operator operator) {
    return switch (operator) {
      case ADD ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] = bits(number(left[i]) + number(right[i]));
            }
          };
      case SUBTRACT ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] = bits(number(left[i]) - number(right[i]));
            }
          };
      case MULTIPLY ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] = bits(number(left[i]) * number(right[i]));
            }
          };
      case DIVIDE ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] = bits(number(left[i]) / number(right[i]));
            }
          };
      case LESS ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] = number(left[i]) < number(right[i]) ? 1 : 0;
            }
          };
      case AT_MOST ->
          (left, right, count) -> {
            for (int i = 0; i < count; i++) {
              left[i] = number(left[i]) <= number(right[i]) ? 1 : 0;
            }
          };
      default -> null;
    };
  }

  static long bits(double number) {
    return Double.doubleToRawLongBits(number);
  }

  static double number(long bits) {
    return Double.longBitsToDouble(bits);
  }
}
