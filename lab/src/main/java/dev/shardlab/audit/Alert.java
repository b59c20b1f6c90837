package dev.shardlab.audit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.trial.Rate;
import dev.shardlab.trial.TrialsJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an alert fares on the engine's answer.
 *
 * @param buckets in which it is checked
 * @param due in how many it should fire
 * @param falseAlarms the keys of those where it fires and should not
 * @param odds how often it fired for exactly the right buckets in the trials; null without trials
 * @param overLikeData null unless it is on a distinct count
 */
public record Alert(
    String condition,
    int buckets,
    int due,
    List<String> falseAlarms,
    List<String> missed,
    @Nullable Rate odds,
    DistinctCountOdds.@Nullable Odds overLikeData) {

  public boolean isRight() {
    return falseAlarms.isEmpty() && missed.isEmpty();
  }

  public ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("alert", condition)
            .put("buckets", buckets)
            .put("should_fire", due)
            .put("false_alarms", falseAlarms.size())
            .put("missed", missed.size());
    falseAlarms.forEach(json.putArray("false_alarm_keys")::add);
    missed.forEach(json.putArray("missed_keys")::add);
    if (odds != null) {
      json.putObject("odds").put("over", "trials").set("right", TrialsJson.of(odds));
    } else if (overLikeData != null) {
      ObjectNode own = json.putObject("odds").put("over", "data_like_this");
      own.putObject("right").put("rate", overLikeData.right());
      own.put("expected_false_alarms", overLikeData.falseAlarms())
          .put("expected_missed", overLikeData.missed());
    }
    return json;
  }
}
