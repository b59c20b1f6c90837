package dev.shardlab.advice;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.trial.Rate;
import dev.shardlab.trial.TrialsJson;
import org.jspecify.annotations.Nullable;

/** Advice and explanations as JSON. */
public final class AdviceJson {
  private AdviceJson() {}

  public static ObjectNode of(Advice advice) {
    ObjectNode json =
        TrialsJson.of(advice.setup())
            .put("confidence", advice.target().confidence())
            .put("tolerance", advice.target().tolerance());
    advice.assumptions().forEach(json.putArray("assumptions")::add);
    ObjectNode items = json.putObject("advice");
    advice.items().forEach(item -> put(item, items.putObject(String.join(">", item.path()))));
    Rate whole = advice.whole();
    if (whole != null) {
      json.set("whole", TrialsJson.of(whole));
    }
    Advice.Overflow overflow = advice.overflow();
    if (overflow != null) {
      json.putObject("too_many_buckets")
          .put("limit", overflow.limit())
          .put(overflow.complete() ? "max_buckets" : "more_than", overflow.needed());
    }
    return json.set("request", advice.request());
  }

  public static ObjectNode of(TermExplanation explanation) {
    ObjectNode json =
        Json.object()
            .put("aggregation", String.join(">", explanation.path()))
            .put("key", explanation.key());
    explanation.within().forEach(json.putArray("in")::add);
    json.put("size", explanation.size())
        .put("shard_size", explanation.shardSize())
        .put("true", explanation.trueCount())
        .put("sent", explanation.sentCount())
        .put("lost", explanation.trueCount() - explanation.sentCount())
        .put("true_rank", rank(explanation.trueRank()))
        .put("reported_rank", rank(explanation.reportedRank()))
        .put("worst_rank", rank(explanation.worstRank()));
    ArrayNode shards = json.putArray("shards");
    for (TermExplanation.Shard shard : explanation.shards()) {
      shards
          .addObject()
          .put("index", shard.index())
          .put("shard", shard.shard())
          .put("count", shard.count())
          .put("rank", rank(shard.rank()))
          .put("terms", shard.terms())
          .put("cut", shard.cut())
          .put("sent", shard.sent())
          .put("lost", shard.lost());
    }
    return json;
  }

  private static void put(Advice.Item item, ObjectNode json) {
    json.put("type", item.outline().kind())
        .put("finding", item.finding().toString())
        .put(item.setting(), item.advised())
        .put("current", item.current());
    if (item.terms() > 0) {
      json.put("terms", item.terms());
    }
    ObjectNode remedies = json.putObject("remedies");
    for (Remedy remedy : item.remedies()) {
      ObjectNode own =
          remedies
              .putObject(remedy.kind().toString())
              .put("label", remedy.label())
              .put("remark", remedy.remark());
      Rate met = remedy.met();
      if (met != null) {
        own.set(
            "met", remedy.varies() ? TrialsJson.of(met) : Json.object().put("rate", met.share()));
      }
      if (remedy.request() != null) {
        own.set("request", remedy.request());
      }
      Cost cost = remedy.cost();
      if (cost != null) {
        own.put("buckets", cost.buckets())
            .put("bytes", cost.bytes())
            .put("rounds", cost.rounds())
            .put("millis", cost.millis());
      }
    }
  }

  private static @Nullable Integer rank(int rank) {
    return rank == 0 ? null : Integer.valueOf(rank);
  }
}
