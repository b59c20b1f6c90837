package dev.shardlab.trial;

import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.text.JsonNumbers;

/** Trials as JSON. */
public final class TrialsJson {
  private TrialsJson() {}

  public static ObjectNode of(Trials trials) {
    ObjectNode json =
        Json.object().put("count", trials.count()).put("layouts_differ", trials.layoutsDiffer());
    json.setAll(of(trials.setup()));
    trials.assumptions().forEach(sentence -> json.withArrayProperty("assumptions").add(sentence));
    put(trials.whole(), json);
    for (Trials.Part part : trials.parts()) {
      ObjectNode own = json;
      for (String name : part.path()) {
        own = own.withObjectProperty("aggregations").withObjectProperty(name);
      }
      put(part.odds(), own.put("type", part.outline().kind()));
    }
    return json;
  }

  public static ObjectNode of(ImaginedCluster setup) {
    return Json.object()
        .put("engine", setup.engine().toString())
        .<ObjectNode>set(
            "shards",
            setup.hasOneShardCount()
                ? IntNode.valueOf(setup.mostShards())
                : Json.mapper().valueToTree(setup.shards()))
        .put("layout", setup.layout().toString())
        .put("segments", setup.segments())
        .put("cores", setup.cores())
        .put("seed", setup.seed());
  }

  public static ObjectNode of(Rate rate) {
    if (rate.trials() == 0) {
      return Json.object()
          .putNull("rate")
          .putNull("low")
          .putNull("high")
          .put("count", 0)
          .put("of", 0);
    }
    return Json.object()
        .put("rate", rate.share())
        .put("low", rate.low())
        .put("high", rate.high())
        .put("count", rate.count())
        .put("of", rate.trials());
  }

  private static void put(Odds odds, ObjectNode json) {
    json.set("right", of(odds.right()));
    json.set("close", of(odds.close()));
    json.set("right_keys", of(odds.rightKeys()));
    json.set("right_order", of(odds.rightOrder()));
    json.set("right_values", of(odds.rightValues()));
    json.set("bound_exceeded", of(odds.boundExceeded()));
    ObjectNode error = json.putObject("error");
    put(odds.medianError(), error.putObject("median"));
    put(odds.p99Error(), error.putObject("p99"));
    error.set("worst", JsonNumbers.of(odds.worstError()));
  }

  private static void put(Quantile quantile, ObjectNode json) {
    json.set("value", JsonNumbers.of(quantile.value()));
    json.set("low", JsonNumbers.of(quantile.low()));
    json.set("high", JsonNumbers.of(quantile.high()));
  }
}
