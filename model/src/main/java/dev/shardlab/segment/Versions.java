package dev.shardlab.segment;

import dev.shardlab.engine.EngineException;
import org.jspecify.annotations.Nullable;

/** The rules of optimistic concurrency. */
final class Versions {
  private Versions() {}

  /**
   * The write's version, or the engines' 409.
   *
   * @param last the id's last write, which was a delete unless it {@code exists}; null if unknown
   */
  static long next(WriteCondition condition, String id, @Nullable DocVersion last, boolean exists) {
    if (condition instanceof WriteCondition.Assigned assigned) {
      return assigned.version();
    }
    long current = last == null ? 0 : last.version();
    if (condition instanceof WriteCondition.Absent && exists) {
      throw conflict(id, "document already exists (current version [" + current + "])");
    }
    if (condition instanceof WriteCondition.Unchanged wanted
        && (last == null
            || !exists
            || last.seqNo() != wanted.seqNo()
            || last.primaryTerm() != wanted.primaryTerm())) {
      String found =
          last == null || !exists
              ? "but no document was found"
              : "current document has seqNo [%d] and primary term [%d]"
                  .formatted(last.seqNo(), last.primaryTerm());
      throw conflict(
          id,
          "required seqNo [%d], primary term [%d]. %s"
              .formatted(wanted.seqNo(), wanted.primaryTerm(), found));
    }
    if (condition instanceof WriteCondition.External given) {
      if (last != null
          && (given.orEqual() ? given.version() < current : given.version() <= current)) {
        throw conflict(
            id,
            "current version [%d] is higher %s the one provided [%d]"
                .formatted(current, given.orEqual() ? "than" : "or equal to", given.version()));
      }
      return given.version();
    }
    return current + 1;
  }

  private static EngineException conflict(String id, String why) {
    return new EngineException(
        409, "version_conflict_engine_exception", "[" + id + "]: version conflict, " + why);
  }
}
