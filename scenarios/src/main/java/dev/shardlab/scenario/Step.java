package dev.shardlab.scenario;

import dev.shardlab.accuracy.Question;
import java.util.List;

/** One entry of a scenario's {@code steps}. */
public interface Step {
  void run(Run run);

  /** The searches that this step measures, which decide the fields that are loaded. */
  default List<Question> questions() {
    return List.of();
  }

  /** Whether it may read fields that its questions do not name. */
  default boolean readsAnything() {
    return false;
  }
}
