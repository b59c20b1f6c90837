package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import dev.shardlab.time.Rounding;

/** The keys of a date histogram in the answer. */
record DateAxis(Rounding rounding, ValueFormat format) implements HistogramLayout.Axis {
  @Override
  public long next(long key) {
    return rounding.next(key);
  }

  @Override
  public Bucket bucket(long key, long docCount, Results children) {
    String label = format.format(key);
    ObjectNode fields = format.isRaw() ? Json.object() : Json.object().put("key_as_string", label);
    return new Bucket(key, label, docCount, fields.put("key", key), children);
  }
}
