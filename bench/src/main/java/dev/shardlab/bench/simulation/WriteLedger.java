package dev.shardlab.bench.simulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every write and whether it was acknowledged, from which follows what a later read may show. */
public final class WriteLedger {
  /**
   * One write. Its number is also the value that it stores.
   *
   * @param acknowledged null if the client got an error, after which the write may land at any time
   * @param refreshed whether the client was also told that searches see it
   */
  public record Entry(
      long number,
      String id,
      boolean deletes,
      Duration sent,
      @Nullable Duration acknowledged,
      boolean refreshed) {}

  private final Map<String, List<Entry>> byId = new TreeMap<>();

  public void add(Entry entry) {
    byId.computeIfAbsent(entry.id(), id -> new ArrayList<>()).add(entry);
  }

  /**
   * The ids that a read shows wrongly.
   *
   * @param shown the values that it found
   * @param required the writes that it must reflect, unless later ones have replaced them
   */
  public List<String> wrongIds(
      Set<Long> shown, Predicate<String> covered, Predicate<Entry> required) {
    List<String> wrong = new ArrayList<>();
    byId.forEach(
        (id, entries) -> {
          if (covered.test(id)
              && !explains(entries, shown, entries.stream().filter(required).toList())) {
            wrong.add(id);
          }
        });
    return wrong;
  }

  private static boolean explains(List<Entry> entries, Set<Long> shown, List<Entry> required) {
    List<Entry> found = entries.stream().filter(entry -> shown.contains(entry.number())).toList();
    if (found.isEmpty()) {
      return required.isEmpty()
          || entries.stream().anyMatch(entry -> entry.deletes() && mayBeLast(entry, required));
    }
    return found.size() == 1 && mayBeLast(found.get(0), required);
  }

  private static boolean mayBeLast(Entry entry, List<Entry> required) {
    Duration done = entry.acknowledged();
    return done == null || required.stream().noneMatch(later -> later.sent().compareTo(done) > 0);
  }
}
