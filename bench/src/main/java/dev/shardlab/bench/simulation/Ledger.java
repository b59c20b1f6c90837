package dev.shardlab.bench.simulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What clients were told of their writes, and so what a later read may show. */
public final class Ledger {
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
   * @param owed the writes that it must reflect, unless later ones have replaced them
   */
  public List<String> wrongIds(Set<Long> shown, Predicate<String> covered, Predicate<Entry> owed) {
    List<String> wrong = new ArrayList<>();
    byId.forEach(
        (id, entries) -> {
          if (covered.test(id)
              && !explains(entries, shown, entries.stream().filter(owed).toList())) {
            wrong.add(id);
          }
        });
    return wrong;
  }

  private static boolean explains(List<Entry> entries, Set<Long> shown, List<Entry> owed) {
    List<Entry> found = entries.stream().filter(entry -> shown.contains(entry.number())).toList();
    if (found.isEmpty()) {
      return owed.isEmpty()
          || entries.stream().anyMatch(entry -> entry.deletes() && mayBeLast(entry, owed));
    }
    return found.size() == 1 && mayBeLast(found.get(0), owed);
  }

  private static boolean mayBeLast(Entry entry, List<Entry> owed) {
    Duration done = entry.acknowledged();
    return done == null || owed.stream().noneMatch(later -> later.sent().compareTo(done) > 0);
  }
}
