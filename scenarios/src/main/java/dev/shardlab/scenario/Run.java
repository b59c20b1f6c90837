package dev.shardlab.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.RequestReads;
import dev.shardlab.json.Json;
import dev.shardlab.lab.Lab;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the steps that run in one cluster share. */
public final class Run {
  private final Lab lab;
  private final Engine engine;
  private final List<ScenarioStep> steps;
  private final Consumer<Outcome> listener;

  private @Nullable Outcome subject;
  private @Nullable LoadStep scratch;
  private boolean passed = true;

  public Run(Lab lab, List<Scenario> scenarios, Consumer<Outcome> listener) {
    this.lab = lab;
    this.steps = scenarios.stream().flatMap(scenario -> scenario.steps().stream()).toList();
    this.listener = listener;
    this.engine = lab.engine();
  }

  Lab lab() {
    return lab;
  }

  /** What the steps will read of the documents that are loaded. */
  RequestReads reads() {
    return steps.stream().map(step -> step.reads(engine)).reduce(RequestReads::plus).orElseThrow();
  }

  /** Loads a step's own data, unless the last point of its sweep had the same. */
  void prepare(StepSearch search) {
    LoadStep wanted = search.ownData();
    if (wanted != null && (scratch == null || !scratch.options().equals(wanted.options()))) {
      if (scratch != null) {
        lab.loader().delete(scratch.index());
      }
      scratch = wanted;
      wanted.load(this);
    }
  }

  void report(Outcome outcome) {
    if (outcome instanceof Outcome.Checked checked) {
      passed &= checked.passed();
    } else {
      subject = outcome;
    }
    listener.accept(outcome);
  }

  /** What an expectation looks at: the latest outcome that was not itself a check. */
  JsonNode subject() {
    if (subject instanceof Outcome.Answered answered) {
      return answered.body() instanceof ObjectNode body
          ? Json.object().put("http_status", answered.status()).setAll(body)
          : Json.object().put("http_status", answered.status()).set("body", answered.body());
    }
    return subject == null ? MissingNode.getInstance() : subject.facts();
  }

  /** Whether every expectation so far has held. */
  public boolean passed() {
    return passed;
  }
}
