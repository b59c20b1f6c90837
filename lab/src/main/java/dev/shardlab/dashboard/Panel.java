package dev.shardlab.dashboard;

import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One thing to audit: a panel of a dashboard, a request, or all of a log's requests of one shape.
 *
 * @param dashboard the title of the dashboard, or else the name of the file
 * @param kind what the tool calls it, such as "Lens"
 * @param problems why searches of it could not be derived, a sentence each
 * @param notes what was assumed in deriving the others
 */
public record Panel(
    String dashboard,
    String title,
    String kind,
    Place place,
    List<PanelSearch> searches,
    List<String> problems,
    List<String> notes,
    Recurrence recurrence) {

  /** Whether there is nothing to check, as in a text panel or a list of documents. */
  public boolean isSkipped() {
    return problems.isEmpty() && searches.stream().noneMatch(PanelSearch::aggregates);
  }

  /** Collects a panel's searches, so that one that cannot be derived leaves the others. */
  public static final class Builder {
    private final List<PanelSearch> searches = new ArrayList<>();
    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();

    public void add(PanelSearch search) {
      searches.add(search);
    }

    public void problem(String cause) {
      problems.add(Words.sentence(cause));
    }

    public void note(String sentence) {
      notes.add(sentence);
    }

    /** Runs a step of the derivation, and keeps its refusal as a problem. */
    public void attempt(Runnable step) {
      try {
        step.run();
      } catch (InputException e) {
        problem(String.valueOf(e.getMessage()));
      } catch (EngineException e) {
        problem(InputException.reason(e));
      }
    }

    public Panel build(
        String dashboard, String title, String kind, Place place, Recurrence recurrence) {
      String derived =
          searches.stream()
              .filter(PanelSearch::aggregates)
              .map(AggregationLabels::title)
              .findFirst()
              .orElse(searches.isEmpty() ? "Untitled " + kind : "Search without aggregations");
      return new Panel(
          dashboard,
          title.isBlank() ? derived : title.strip(),
          kind,
          place,
          List.copyOf(searches),
          List.copyOf(problems),
          List.copyOf(notes),
          recurrence);
    }
  }
}
