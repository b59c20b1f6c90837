package dev.shardlab.audit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.InputException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.layout.Layout;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.text.Words;
import dev.shardlab.trial.WhatIf;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A change of cluster to compare with, as {@code --what-if} writes it.
 *
 * @param settings null where nothing changes
 */
public record ClusterChange(String text, WhatIf settings) {
  private static final List<String> KEYS =
      List.of("engine", "shards", "layout", "segments", "cores", "reduce");

  /** Reads a list such as {@code engine=es8,shards=30}. */
  public static ClusterChange parse(String text) {
    ObjectNode pairs = Json.object();
    for (String pair : text.split(",", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2 || pairs.has(parts[0].strip())) {
        throw new InputException(
            "--what-if takes settings such as engine=es8,shards=30, each once, not "
                + InputException.quote(pair)
                + ". It knows "
                + Words.list(KEYS));
      }
      pairs.put(parts[0].strip(), parts[1].strip());
    }
    return new ClusterChange(
        text, Options.read("--what-if", Options.PARSING, pairs, ClusterChange::read));
  }

  public WhatIf applyTo(WhatIf base) {
    return new WhatIf(
        either(settings.engine(), base.engine()),
        either(settings.shards(), base.shards()),
        either(settings.layout(), base.layout()),
        either(settings.segments(), base.segments()),
        either(settings.cores(), base.cores()),
        either(settings.reduce(), base.reduce()),
        base.trials());
  }

  private static WhatIf read(Options options) {
    Function<String, @Nullable Integer> count =
        name -> options.has(name) ? Integer.valueOf(options.integer(name, 1)) : null;
    return new WhatIf(
        options.has("engine") ? Engine.named(options.requiredString("engine")) : null,
        count.apply("shards"),
        options.has("layout") ? Layout.parse(options.requiredString("layout")) : null,
        count.apply("segments"),
        count.apply("cores"),
        options.has("reduce") ? options.choice("reduce", TermsReduce.STOCK) : null,
        null);
  }

  private static <T> @Nullable T either(@Nullable T changed, @Nullable T base) {
    return changed != null ? changed : base;
  }
}
