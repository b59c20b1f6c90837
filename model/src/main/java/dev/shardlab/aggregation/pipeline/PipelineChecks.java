package dev.shardlab.aggregation.pipeline;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.bucket.AutoDateHistogram;
import dev.shardlab.aggregation.bucket.DateHistogram;
import dev.shardlab.aggregation.bucket.Histogram;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.ScriptTraits;
import dev.shardlab.engine.Trait;
import org.jspecify.annotations.Nullable;

/** Where a pipeline is allowed: on which engines, and under which parents. */
final class PipelineChecks {
  private PipelineChecks() {}

  static void requireEngine(Definition definition, Trait trait, String advice) {
    if (!definition.engine().has(trait)) {
      throw EngineException.parsing(
          "Unknown aggregation type [%s] on %s: %s"
              .formatted(definition.type(), definition.engine(), advice));
    }
  }

  static void requireElasticsearch(Definition definition) {
    requireEngine(definition, ScriptTraits.ANALYTICS_PIPELINES, "only Elasticsearch has it");
  }

  static void requireParent(String type, String name, @Nullable Aggregation<?> parent) {
    if (parent == null) {
      throw EngineException.validation(
          type + " aggregation [" + name + "] must be declared inside of another aggregation");
    }
  }

  static void requireSeries(
      String type, String name, @Nullable Aggregation<?> parent, boolean unbroken) {
    long minDocCount;
    if (parent instanceof Histogram histogram) {
      minDocCount = histogram.layout().minDocCount();
    } else if (parent instanceof DateHistogram histogram) {
      minDocCount = histogram.layout().minDocCount();
    } else if (parent instanceof AutoDateHistogram) {
      minDocCount = 0;
    } else {
      throw EngineException.validation(
          "%s aggregation [%s] must have a histogram, date_histogram or auto_date_histogram as parent"
              .formatted(type, name));
    }
    if (unbroken && minDocCount != 0) {
      throw EngineException.validation(
          "parent histogram of %s aggregation [%s] must have min_doc_count of 0"
              .formatted(type, name));
    }
  }
}
