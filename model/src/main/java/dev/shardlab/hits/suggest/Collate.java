package dev.shardlab.hits.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.QueryEvaluator;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.registry.Queries;
import dev.shardlab.script.SearchTemplate;
import dev.shardlab.script.StoredScripts;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;

/**
 * A template of a query that a suggested phrase should match on its shard.
 *
 * @param prune whether a phrase that does not match is marked, and not dropped
 */
public record Collate(SearchTemplate template, boolean prune) {
  static Collate parse(Options options, ParseContext context) {
    JsonNode query = options.required("query");
    ObjectNode body = query.isObject() ? query.deepCopy() : Json.object().set("source", query);
    body.remove("lang");
    body.set("params", options.has("params") ? options.required("params") : Json.object());
    return new Collate(
        SearchTemplate.parse(body, null, context.scripts()), options.flag("prune", false));
  }

  boolean matches(String phrase, ShardContext context) {
    ObjectNode params = template.params().deepCopy();
    JsonNode rendered =
        new SearchTemplate(template.source(), params.put("suggestion", phrase), template.flags())
            .render();
    Query query = Queries.parse(rendered, new ParseContext(context.engine(), StoredScripts.NONE));
    QueryEvaluator own = new ShardContext(context, query, null).queries();
    return IntStream.range(0, context.reader().segmentCount())
        .anyMatch(
            segment -> {
              FixedBitSet live = own.visible(segment);
              return live == null
                  ? !own.matching(segment).bits().scanIsEmpty()
                  : live.intersects(own.matching(segment).bits());
            });
  }
}
