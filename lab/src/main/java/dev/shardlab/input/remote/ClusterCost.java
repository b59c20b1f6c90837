package dev.shardlab.input.remote;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.text.Words;

/**
 * What a real cluster was asked for.
 *
 * @param millis the sum of what its searches say they took
 * @param bytes of its answers, as they crossed the network
 * @param documents that were fetched for a copy
 */
public record ClusterCost(int searches, long millis, long bytes, long documents) {
  static final ClusterCost NONE = new ClusterCost(0, 0, 0, 0);

  ClusterCost plus(Connection.Reply reply, boolean isSearch) {
    return new ClusterCost(
        searches + (isSearch ? 1 : 0),
        millis + reply.body().path("took").asLong(),
        bytes + reply.bytes(),
        documents + reply.body().at("/hits/hits").size());
  }

  public String sentence() {
    return "It cost the cluster %s, %s s and %s%s."
        .formatted(
            searches == 1 ? "1 search" : Words.number(searches) + " searches",
            Words.number(millis / 1e3, millis < 1_000 ? 2 : 1),
            Words.bytes(bytes),
            documents == 0 ? "" : ", with " + Words.count(documents, "document") + " copied");
  }

  public ObjectNode toJson() {
    return Json.object()
        .put("searches", searches)
        .put("millis", millis)
        .put("bytes", bytes)
        .put("documents", documents);
  }
}
