package dev.shardlab.aggregation.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.ScriptTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.script.library.HoltWinters;
import dev.shardlab.script.library.MovingFunctions;
import java.util.Objects;

/** {@code moving_avg}, the forerunner of {@code moving_fn}: a fixed model over a sliding window. */
public record MovingAverage(
    Input input, Window window, Model model, HoltWinters settings, boolean needsEveryBucket)
    implements HistogramPipeline {
  public enum Model {
    SIMPLE,
    LINEAR,
    EWMA,
    HOLT,
    HOLT_WINTERS
  }

  private static final int DEFAULT_WINDOW = 5;

  static MovingAverage parse(Options options, Definition definition) {
    PipelineChecks.requireEngine(definition, ScriptTraits.MOVING_AVG, "use moving_fn");
    Model model = readModel(options);
    if (options.flag("minimize", model == Model.HOLT_WINTERS)) {
      throw model == Model.SIMPLE || model == Model.LINEAR
          ? EngineException.validation(
              "The [%s] model cannot be minimized for aggregation [%s]"
                  .formatted(options.string("model", "simple"), definition.name()))
          : EngineException.unsupported(
              "[minimize] in [moving_avg], which is on for holt_winters unless set to false,");
    }
    options.unsupported("predict");
    JsonNode settings = Objects.requireNonNullElse(options.node("settings"), Json.object());
    return new MovingAverage(
        Input.parse(options, definition),
        Window.of(options, 0, DEFAULT_WINDOW),
        model,
        Options.read("settings", Options.PARSING, settings, MovingAverage::readSettings),
        definition.engine().has(ScriptTraits.EVERY_SERIES_NEEDS_EMPTY_BUCKETS));
  }

  private static Model readModel(Options options) {
    try {
      return options.choice("model", Model.SIMPLE);
    } catch (EngineException e) {
      throw EngineException.parsing(e.reason());
    }
  }

  /** Holt-Winters has every setting that the other models have. */
  private static HoltWinters readSettings(Options options) {
    String type = options.string("type", "add");
    int period = options.integer("period", 1);
    if (!type.equals("add") && !type.equals("mult")) {
      throw options.invalid("type", "add or mult");
    } else if (period < 1) {
      throw options.invalid("period", "a positive integer");
    } else if (!options.flag("pad", true) && type.equals("mult")) {
      throw EngineException.unsupported("a multiplicative model without [pad]");
    }
    return new HoltWinters(
        weight(options, "alpha", 0.3),
        weight(options, "beta", 0.1),
        weight(options, "gamma", 0.3),
        period,
        type.equals("mult"));
  }

  private static double weight(Options options, String name, double fallback) {
    double weight = options.number(name, fallback);
    if (!(weight >= 0 && weight <= 1)) {
      throw options.invalid(name, "a number from 0 to 1");
    }
    return weight;
  }

  @Override
  public Result.Buckets apply(String name, Result.Buckets parent, Reduction reduction) {
    long needed = model == Model.HOLT_WINTERS ? 2L * settings.period() : 1;
    return window.slideOverNumbers(
        name,
        parent,
        input,
        values ->
            values.size() < needed
                ? null
                : input.simple(
                    average(values.stream().mapToDouble(Double::doubleValue).toArray())));
  }

  private double average(double[] values) {
    return switch (model) {
      case SIMPLE -> MovingFunctions.unweightedAvg(values);
      case LINEAR -> MovingFunctions.linearWeightedAvg(values);
      case EWMA -> MovingFunctions.ewma(values, settings.alpha());
      case HOLT -> MovingFunctions.holt(values, settings.alpha(), settings.beta());
      case HOLT_WINTERS -> settings.next(values);
    };
  }
}
