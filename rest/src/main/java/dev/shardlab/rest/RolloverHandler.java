package dev.shardlab.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.metadata.Change;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.CreateIndex;
import dev.shardlab.metadata.DataStream;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.IndexSpec;
import dev.shardlab.metadata.Rollover;
import dev.shardlab.metadata.RolloverDataStream;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.shard.StoreStats;
import dev.shardlab.shard.StoreTask;
import java.util.List;
import java.util.function.Predicate;

/** {@code _rollover} of an alias or a data stream. */
record RolloverHandler(Cluster cluster) {
  private record Body(IndexSpec spec, RolloverConditions conditions) {}

  void register(Router router) {
    router
        .add(
            "POST /{index}/_rollover /{index}/_rollover/{new_index}",
            this::handle,
            RestRequest.TIMEOUTS,
            "dry_run wait_for_active_shards")
        .lacks("lazy=false include_type_name=false");
  }

  private Answer handle(RestRequest request) {
    Body body = Options.read("rollover", Options.X_CONTENT, request.json(), this::read);
    String alias = request.resolve(request.variable("index"));
    ClusterState state = cluster.state();
    DataStream stream = state.dataStreams().get(alias);
    if (stream != null) {
      if (request.has("new_index")) {
        throw EngineException.illegalArgument(
            "new index name may not be specified when rolling over a data stream");
      }
      if (!body.spec().equals(IndexSpec.EMPTY)) {
        throw EngineException.illegalArgument(
            "aliases, mappings, and index settings may not be specified when rolling over a data stream");
      }
      String next = stream.nextIndex(cluster.options().engine(), request.clock().millis());
      return run(request, body, state.writeIndex(alias), next, new RolloverDataStream(stream));
    }
    IndexMetadata old = Rollover.source(alias, state);
    String provided =
        request.has("new_index") ? request.variable("new_index") : Rollover.nextName(old);
    CreateIndex create =
        new CreateIndex(request.resolve(provided), provided, body.spec(), old.type(), false);
    Rollover rollover = new Rollover(alias, old.name(), create);
    rollover.check(state);
    return run(request, body, old, create.name(), rollover);
  }

  private Answer run(
      RestRequest request, Body body, IndexMetadata old, String next, Change rollover) {

    long ageMillis = request.clock().millis() - old.creationMillis();
    List<StoreStats> primaries = body.conditions().all().isEmpty() ? List.of() : measure(old);
    Predicate<RolloverConditions.Condition> reached =
        condition -> condition.isReached(ageMillis, primaries);
    boolean dryRun = request.flag("dry_run", false);
    boolean rolls = !dryRun && body.conditions().areMet(reached);
    if (rolls) {
      cluster.change(rollover);
    }

    ObjectNode json = Json.object().put("acknowledged", rolls).put("shards_acknowledged", rolls);
    json.put("old_index", old.name()).put("new_index", next);
    json.put("rolled_over", rolls).put("dry_run", dryRun);
    if (cluster.options().engine().has(RestTraits.LAZY_ROLLOVER_FLAG)) {
      json.put("lazy", false);
    }
    ObjectNode conditions = json.putObject("conditions");
    body.conditions()
        .all()
        .forEach(condition -> conditions.put(condition.label(), reached.test(condition)));
    return Answer.ok(json);
  }

  private Body read(Options options) {
    return new Body(
        IndexSpec.read(options, cluster.options().engine()),
        requireNonNullElse(
            options.object("conditions", RolloverConditions::read), RolloverConditions.NONE));
  }

  private List<StoreStats> measure(IndexMetadata index) {
    return cluster
        .execute(
            Broadcast.of(IndexPattern.of(index.name()), new StoreTask.Measure()).includingClosed())
        .stream()
        .map(part -> part.outcome().orThrow())
        .toList();
  }
}
