package dev.shardlab.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.console.ConsoleScript;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import dev.shardlab.json.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads scenarios and Console scripts whole, so that a typo is found before anything runs. */
public final class ScenarioReader {
  private static final Map<String, BiFunction<Snippet, StepContext, ScenarioStep>> STEPS =
      new TreeMap<>(
          Map.of(
              "load",
              LoadStep::parse,
              "reindex",
              ReindexStep::parse,
              "measure",
              MeasureStep::parse,
              "advise",
              AdviseStep::parse,
              "explain",
              ExplainStep::parse,
              "workload",
              WorkloadStep::parse,
              "fault",
              FaultStep::parse,
              "advance",
              AdvanceStep::parse,
              "console",
              ConsoleStep::parse,
              "expect",
              ExpectStep::parse));

  private final Map<String, JsonNode> overrides = new LinkedHashMap<>();
  private final UnaryOperator<ClusterOptions> clusterOverrides;
  private final Set<String> declared = new TreeSet<>();

  /**
   * @param settings the values of {@code --set}, each read as YAML
   */
  public ScenarioReader(
      Map<String, String> settings, UnaryOperator<ClusterOptions> clusterOverrides) {
    settings.forEach(
        (name, text) ->
            overrides.put(
                name,
                text.isBlank()
                    ? NullNode.getInstance()
                    : Snippet.yaml(new TextFile("--set " + name, text)).node()));
    this.clusterOverrides = clusterOverrides;
  }

  /**
   * @param directory what the file's own file names are relative to
   */
  public Scenario read(TextFile file, Path directory) {
    if (!file.isYaml()) {
      declared.addAll(Variables.namesIn(file.text()));
      String script = new Variables(overrides, overrides.keySet()).fillKnown(file.text());
      return new Scenario(
          file.name(),
          null,
          null,
          List.of(
              new ConsoleStep(ConsoleScript.parse(script, new Place(file.name(), 1), directory))));
    }
    Snippet root = Snippet.yaml(file);
    root.read(
        "scenario",
        options -> {
          Stream.of("title", "variables", "cluster").forEach(options::node);
          if (options.has("variables") && !options.required("variables").isObject()) {
            throw options.invalid("variables", "names with their values");
          }
          if (!options.required("steps").isArray()) {
            throw options.invalid("steps", "a list, with a dash before each step");
          }
          return options;
        });
    Variables variables = Variables.of(root.node().path("variables"), overrides);
    declared.addAll(variables.values().keySet());
    ClusterOptions cluster =
        clusterOverrides.apply(
            ClusterSection.read(variables.apply(root.child("cluster")), ClusterOptions.defaults()));
    List<ScenarioStep> steps =
        steps(
            root.child("steps"),
            new StepContext(
                variables,
                directory,
                cluster,
                ClusterSection.givesStart(variables.apply(root.child("cluster")))));
    return new Scenario(
        file.name(),
        variables.apply(root.child("title")).node().asText(null),
        steps.stream().anyMatch(ScenarioStep::needsSimulation)
            ? ClusterSection.startingAt(
                steps.stream().flatMap(step -> step.firstDate().stream()).findFirst(),
                ClusterSection.simulated(cluster))
            : cluster,
        steps);
  }

  /** Call once every file is read: a {@code --set} that none of them has is a typo. */
  public void requireOverridesUsed() {
    for (String name : overrides.keySet()) {
      if (!declared.contains(name)) {
        throw new InputException(
            "--set "
                + name
                + ": there is no such variable"
                + (declared.isEmpty() ? "" : ", only " + String.join(", ", declared)));
      }
    }
  }

  static List<ScenarioStep> steps(Snippet list, StepContext context) {
    List<ScenarioStep> steps = new ArrayList<>();
    for (int index = 0; index < list.node().size(); index++) {
      Snippet entry = list.child(index);
      String kinds = String.join(", ", STEPS.keySet());
      if (!entry.node().isObject() || entry.node().isEmpty()) {
        throw entry.error("a step is one of " + kinds + ", with a colon and its options");
      }
      List<String> keys = entry.node().propertyStream().map(Map.Entry::getKey).toList();
      String kind = keys.get(0);
      BiFunction<Snippet, StepContext, ScenarioStep> parser = STEPS.get(kind);
      if (parser == null) {
        String suggestion = Options.suggestion(kind, STEPS.keySet());
        throw entry
            .child(kind)
            .error(
                "unknown step ["
                    + kind
                    + "]:"
                    + (suggestion.isEmpty() ? " use " + kinds : suggestion));
      }
      if (keys.size() > 1) {
        throw entry
            .child(keys.get(1))
            .error(
                "["
                    + keys.get(1)
                    + "] stands beside ["
                    + kind
                    + "]. Indent it if it is an option, or put a dash before it if it is a step");
      }
      if (index == 0 && kind.equals("expect")) {
        throw entry.error("[expect] checks the step before it, and there is none");
      }
      steps.add(parser.apply(entry.child(kind), context));
    }
    return steps;
  }
}
