package dev.shardlab.ingest;

import dev.shardlab.analysis.MeteredText;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.JavaValues;
import dev.shardlab.memory.SearchBudget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Bounds what the pipelines may do for one document. */
public final class IngestBudget {
  /** Characters that patterns read, backtracking included. */
  private static final long MAX_WORK = 100_000_000;

  private static final long WORK_PER_SOURCE_BYTE = 1000;

  /** Characters that processors write into the document. */
  private static final long MAX_GROWTH = 20_000_000;

  private static final long GROWTH_PER_SOURCE_BYTE = 100;

  /** What running a processor costs, so that a document may meet 100,000. */
  private static final int WORK_PER_PROCESSOR = 1000;

  /** What a value costs beside its characters. */
  private static final int GROWTH_PER_VALUE = 16;

  private static final int WORK_PER_CHECK = 1 << 14;

  private final SearchBudget request;
  private final long maxWork;
  private final long maxGrowth;
  private long work;
  private long nextCheck;
  private long growth;

  /** {@code request} has the deadline and the breaker. */
  public IngestBudget(SearchBudget request, int sourceBytes) {
    this.request = request;
    maxWork = MAX_WORK + WORK_PER_SOURCE_BYTE * sourceBytes;
    maxGrowth = MAX_GROWTH + GROWTH_PER_SOURCE_BYTE * sourceBytes;
  }

  public void startProcessor() {
    spend(WORK_PER_PROCESSOR);
    request.check();
  }

  public void spend(long amount) {
    work += amount;
    if (work > maxWork) {
      throw EngineException.illegalArgument(
          "the pipeline ran too many processors, or its patterns read more than ["
              + maxWork
              + "] characters, for one document");
    }
    if (work >= nextCheck) {
      nextCheck = work + WORK_PER_CHECK;
      request.check();
    }
  }

  /** Call it before making so many characters. */
  public void grow(long characters) {
    growth += characters;
    if (growth > maxGrowth) {
      throw EngineException.illegalArgument(
          "the pipeline wrote more than [" + maxGrowth + "] characters for one document");
    }
    request.reserve(Character.BYTES * characters);
  }

  /** A copy that shares no map or list with the value. */
  public @Nullable Object copy(@Nullable Object value) {
    return copy(value, 0);
  }

  /**
   * Runs a regular expression over the text. Java's matcher recurses on some repeats, so it can run
   * out of stack.
   */
  public <T> T matching(String text, Function<CharSequence, T> work) {
    try {
      return work.apply(new MeteredText(text, this::spend));
    } catch (StackOverflowError e) {
      throw EngineException.illegalArgument(
          "a regular expression repeats a group too often for a text of ["
              + text.length()
              + "] characters");
    }
  }

  private @Nullable Object copy(@Nullable Object value, int depth) {
    JavaValues.checkDepth(depth);
    grow(GROWTH_PER_VALUE + (value instanceof String text ? text.length() : 0));
    if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> copy = new HashMap<>();
      map.forEach((key, element) -> copy.put(String.valueOf(key), copy(element, depth + 1)));
      return copy;
    }
    if (value instanceof Collection<?> elements) {
      List<@Nullable Object> copy = new ArrayList<>(elements.size());
      elements.forEach(element -> copy.add(copy(element, depth + 1)));
      return copy;
    }
    return value;
  }
}
