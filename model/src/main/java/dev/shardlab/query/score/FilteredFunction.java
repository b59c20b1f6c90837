package dev.shardlab.query.score;

import dev.shardlab.json.Options;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One function of a query, which applies to the documents that pass its filter. */
public record FilteredFunction(Query filter, ScoreFunction function, float weight) {
  /** Reads the one function among these options. Null if there is neither that nor a weight. */
  static @Nullable FilteredFunction parse(Options options, Query filter, Clause clause) {

    List<@Nullable ScoreFunction> given = new ArrayList<>();
    given.add(options.object("field_value_factor", FieldValueFactor::parse));
    given.add(
        options.object(
            "script_score", script -> new ScoreFunction.Scripted(clause.script(script, "script"))));
    given.add(options.object("random_score", RandomScore::parse));
    for (DecayFunction.Curve curve : DecayFunction.Curve.values()) {
      given.add(
          options.object(
              curve.name().toLowerCase(Locale.ROOT), decay -> DecayFunction.parse(curve, decay)));
    }
    List<ScoreFunction> functions = given.stream().filter(Objects::nonNull).toList();
    float weight = (float) options.number("weight", 1);
    if (functions.size() > 1 || !(weight >= 0)) {
      throw clause.error(
          "takes one function in each entry of [functions], and no negative [weight]");
    }
    if (functions.isEmpty() && !options.has("weight")) {
      return null;
    }
    return new FilteredFunction(
        filter, functions.isEmpty() ? new ScoreFunction.One() : functions.get(0), weight);
  }
}
