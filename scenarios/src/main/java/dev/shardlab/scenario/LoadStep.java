package dev.shardlab.scenario;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.console.ConsoleScript;
import dev.shardlab.input.DataFiles;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.FileDataset;
import dev.shardlab.input.Hints;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.MappingFile;
import dev.shardlab.input.Progress;
import dev.shardlab.input.RequestReads;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import dev.shardlab.input.generate.CustomFields;
import dev.shardlab.input.generate.GeneratedDataset;
import dev.shardlab.input.generate.Generator;
import dev.shardlab.json.Options;
import dev.shardlab.lab.Load;
import dev.shardlab.time.Zones;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code load}: creates an index from a file or a generator.
 *
 * @param shards 0 to take the mapping's
 * @param definition the part of the input that says what the index is like
 * @param options all that the step says, with its variables filled in
 */
record LoadStep(
    String index,
    int shards,
    JsonNode options,
    Snippet definition,
    BiFunction<RequestReads, Progress, Dataset> data)
    implements ScenarioStep {
  private static final int DEFAULT_DOCUMENTS = 10_000;

  /** From here on, generated documents skip the cluster if nothing needs them there. */
  private static final int MANY_DOCUMENTS = 1_000_000;

  static ScenarioStep parse(Snippet written, StepContext context) {
    return parse(written, context, null);
  }

  /**
   * @param ownIndex null if the step names its index
   */
  static LoadStep parse(Snippet written, StepContext context, @Nullable String ownIndex) {
    Snippet step = context.variables().apply(written);
    return step.read(
        "load",
        options -> {
          Snippet mapping =
              !options.has("mapping")
                  ? null
                  : options.required("mapping").isTextual()
                      ? ConsoleScript.body(TextFile.read(context.file(written.child("mapping"))))
                      : step.child("mapping");
          MappingFile definition = mapping == null ? null : MappingFile.parse(mapping);
          Hints hints = hints(options);
          boolean hasFile = options.string("file") != null;
          BiFunction<RequestReads, Progress, Dataset> generated =
              generated(
                  step,
                  options,
                  definition == null ? null : definition.merged(),
                  hints,
                  context.seed());
          String index = ownIndex != null ? ownIndex : options.requiredString("index");
          int shards = StepContext.shards(options, 0);
          if (hasFile) {
            Path file = context.file(written.child("file"));
            return new LoadStep(
                index,
                shards,
                step.node(),
                mapping == null ? step : mapping,
                (fields, progress) ->
                    new FileDataset(
                        DataFiles.find(List.of(file), List.of()),
                        definition,
                        fields,
                        hints,
                        progress));
          }
          if (generated == null) {
            throw options.missing("needs [file] or [generate]");
          }
          return new LoadStep(index, shards, step.node(), step, generated);
        });
  }

  @Override
  public void run(Run run) {
    run.report(new Outcome.Loaded(load(run)));
  }

  Load load(Run run) {
    RequestReads reads = run.reads();
    Dataset dataset = data.apply(reads, run.lab().progress());
    int count = shards > 0 ? shards : dataset.definition().shards();
    if (dataset instanceof GeneratedDataset generated
        && generated.documents() >= MANY_DOCUMENTS
        && !run.lab().isGuest()
        && !reads.readsSource()) {
      return run.lab().loader().loadColumns(index, generated, count, definition);
    }
    return run.lab()
        .loader()
        .load(index, dataset, shards > 0 ? shards : null, definition, List.of());
  }

  private static Hints hints(Options options) {
    Map<String, String> types =
        options.object(
            "types",
            fields ->
                fields.unread().stream()
                    .collect(Collectors.toMap(name -> name, fields::requiredString)));
    Map<String, Boolean> split =
        options.object(
            "split",
            fields ->
                fields.unread().stream()
                    .collect(Collectors.toMap(name -> name, name -> fields.flag(name, true))));
    String zone = options.string("time_zone");
    return new Hints(
        options.choice("decimal", Hints.Decimal.AUTO),
        options.choice("dates", Hints.DateOrder.AUTO),
        zone == null ? null : Zones.parse(zone),
        requireNonNullElse(types, Map.of()),
        requireNonNullElse(split, Map.of()));
  }

  private static @Nullable BiFunction<RequestReads, Progress, Dataset> generated(
      Snippet step, Options options, @Nullable IndexDefinition mapping, Hints hints, long seed) {
    long documents = options.wholeNumber("documents", DEFAULT_DOCUMENTS);
    JsonNode kind = options.node("generate");
    if (documents < 1 || documents > Integer.MAX_VALUE) {
      throw options.invalid("documents", "a number from 1 to " + Integer.MAX_VALUE);
    }
    if (kind == null) {
      if (options.has("documents")) {
        throw options.missing("has [documents], which goes with [generate]");
      }
      return null;
    }
    Generator generator = generator(step, options, documents);
    IndexDefinition given = requireNonNullElse(mapping, IndexDefinition.EMPTY);
    IndexDefinition definition =
        (given.fields().isEmpty() ? given.withTypes(generator.types()) : given)
            .withTypes(hints.types());
    String name = "generated " + (kind.isObject() ? "data" : kind.asText());
    return (fields, progress) ->
        new GeneratedDataset(name, generator, definition, documents, seed, fields);
  }

  /** What a step's {@code generate} names or lists, sized for so many documents. */
  static Generator generator(Snippet step, Options options, long documents) {
    return options.required("generate").isObject()
        ? customFields(step.child("generate"))
        : Generator.named(options.requiredString("generate"), documents);
  }

  static Generator customFields(Snippet list) {
    if (!list.node().isObject()) {
      throw list.error("expected names, each with its distribution");
    }
    CustomFields generator = new CustomFields();
    list.node()
        .forEachEntry(
            (name, unused) -> list.child(name).read(name, options -> generator.add(name, options)));
    return generator;
  }
}
