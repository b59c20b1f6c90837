package dev.shardlab.embed;

import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import java.util.function.Supplier;

/** Turns internal exceptions into the JDK's, which callers can name. */
final class Refusals {
  private Refusals() {}

  static <T> T translate(Supplier<T> action) {
    try {
      return action.get();
    } catch (InputException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    } catch (EngineException e) {
      throw InputException.isCausedByInput(e)
          ? new IllegalArgumentException(InputException.reason(e), e)
          : new IllegalStateException(InputException.reason(e), e);
    }
  }

  static void translate(Runnable action) {
    translate(
        () -> {
          action.run();
          return true;
        });
  }
}
