package dev.shardlab.aggregation.scripted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.ScriptTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.memory.AllocationTracker;
import dev.shardlab.query.MissReason;
import dev.shardlab.query.ShardContext;
import dev.shardlab.script.Script;
import dev.shardlab.script.ShardState;
import dev.shardlab.script.StateScripts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A metric that four scripts define. Each has the aggregation's {@code params} beside its own. */
public record ScriptedMetric(Script init, Script map, Script combine, Script reduce)
    implements Aggregation<ScriptedMetric.States> {
  public static final String NAME = "scripted_metric";

  /** A bucket's maps of state and params, before its scripts add to them. */
  private static final int BYTES_PER_STATE = 512;

  /** One for each shard or slice. The reduce script takes them all at once, so none are merged. */
  public record States(List<ShardState> states) {}

  public static ScriptedMetric parse(Options options, Definition definition) {
    JsonNode params = options.has("params") ? options.required("params") : Json.object();
    if (!params.isObject()) {
      throw options.invalid("params", "an object");
    }
    Function<String, Script> read =
        phase -> {
          JsonNode given = options.node(phase + "_script");
          if (given != null) {
            return withParams(
                Script.parse(options, phase + "_script", definition.context().scripts()), params);
          } else if (phase.equals("init")) {
            return withParams(Script.of("return null"), params);
          }
          throw options.missing(
              "[%sScript] must not be null: [%s]".formatted(phase, definition.name()));
        };
    return new ScriptedMetric(
        read.apply("init"), read.apply("map"), read.apply("combine"), read.apply("reduce"));
  }

  private static Script withParams(Script script, JsonNode shared) {
    ObjectNode all = script.params().deepCopy();
    shared.forEachEntry(
        (name, value) -> {
          if (all.replace(name, value) != null) {
            throw EngineException.illegalArgument(
                "Parameter name \"" + name + "\" used in both aggregation and script parameters");
          }
        });
    return new Script(script.source(), script.lang(), all);
  }

  @Override
  public Stream<FieldRead> reads() {
    return map.reads();
  }

  @Override
  public boolean allowsSlices(ShardContext shard) {
    return shard.engine().has(ScriptTraits.SLICES_SCRIPTED_METRIC);
  }

  @Override
  public Collector<States> collector(ShardContext shard, int buckets) {
    if (!map.isDeterministic()) {
      shard.forbidCaching(MissReason.RANDOM_SCRIPT);
    }
    return new StateCollector(
        shard,
        new StateScripts(init, map, combine, shard.reader(), shard.seed(), shard::nowMillis));
  }

  @Override
  public States reduce(List<States> partials, Reduction reduction) {
    return new States(partials.stream().flatMap(partial -> partial.states().stream()).toList());
  }

  @Override
  public Result finish(States reduced, Reduction reduction) {
    JsonNode value =
        StateScripts.reduce(
            reduce, reduction.isInGap() ? List.of(new ShardState(null)) : reduced.states());
    return new Result.Metric(
        NAME,
        Json.object().set(Result.Metric.VALUE, value),
        value.isNumber() || value.isNull()
            ? Map.of(Result.Metric.VALUE, value.asDouble(Double.NaN))
            : Map.of());
  }

  private static final class StateCollector implements Collector<States> {
    private final ShardContext shard;
    private final StateScripts scripts;
    private final Map<Integer, StateScripts.State> byBucket = new HashMap<>();
    private final AllocationTracker memory;

    StateCollector(ShardContext shard, StateScripts scripts) {
      this.shard = shard;
      this.scripts = scripts;
      this.memory = new AllocationTracker(shard.budget().breaker());
    }

    @Override
    public void collect(RowBlock block) {
      shard.queries().position(scripts.mapScript(), block.segment());
      int[] docs = block.docs();
      int[] buckets = block.buckets();
      for (int row = 0; row < block.count(); row++) {
        scripts.map(stateOf(buckets[row]), docs[row]);
      }
    }

    @Override
    public List<States> partials(int[] buckets) {
      return Arrays.stream(buckets)
          .mapToObj(bucket -> new States(List.of(scripts.combine(stateOf(bucket)))))
          .toList();
    }

    private StateScripts.State stateOf(int bucket) {
      shard.budget().check();
      return byBucket.computeIfAbsent(
          bucket,
          absent -> {
            memory.add(BYTES_PER_STATE);
            return scripts.init();
          });
    }
  }
}
