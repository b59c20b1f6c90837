package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.column.Column;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.hits.explain.PlanExplainer;
import dev.shardlab.hits.explain.ScoreExplainer;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.hits.sort.ScoreSort;
import dev.shardlab.hits.sort.SortValue;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.query.IndexLimits;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.ShardScript;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.settings.Setting;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the ranked documents of one shard into hits. */
public final class HitFetcher {
  private final HitsRequest request;
  private final FetchOptions projection;
  private final ShardContext context;
  private final DocValueFields docValues;
  private final boolean showsScores;
  private final SourceFields sourceFields;
  private final List<ShardScript> scripts;
  private final Highlights highlights;
  private final PercolatorSlots slots;
  private final SourceFilter shownSource;
  private final Map<String, Function<StoredHit, JsonNode>> innerHits = new LinkedHashMap<>();

  private @Nullable ScoreExplainer explainer;

  /** Refuses at once whatever does not suit the shard's mapping. */
  public HitFetcher(HitsRequest request, ShardContext context, boolean showsScores) {
    this.showsScores = showsScores;
    this.request = request;
    this.projection = request.projection();
    this.context = context;
    this.docValues = new DocValueFields(projection.docValueFields(), context);
    this.sourceFields = new SourceFields(projection, context);
    this.explainer =
        projection.explain() ? new PlanExplainer(context, context.queries().query()) : null;
    this.shownSource = context.reader().mapping().shownSource(projection.source());
    this.slots = new PercolatorSlots(projection, context);
    this.highlights = new Highlights(projection.highlights(), context);
    projection
        .innerHits()
        .forEach(inner -> innerHits.computeIfAbsent(inner.name(), name -> inner.bind(context)));
    IndexLimits.checkFields(
        context, Setting.MAX_SCRIPT_FIELDS, projection.scriptFields().size(), "script_fields");
    this.scripts =
        projection.scriptFields().stream()
            .map(field -> new ShardScript(context, field.script()))
            .toList();
  }

  /** For scores that are not just the query's. */
  public void explainWith(ScoreExplainer other) {
    explainer = other;
  }

  public Hit fetch(RankedDoc ranked) {
    context.budget().check();
    StoredHit stored = new StoredHit(context.reader().snapshot(), ranked.segment(), ranked.doc());
    Snapshot shard = context.reader().snapshot();
    ObjectNode hit = Json.object();
    if (explainer != null) {
      hit.put("_shard", "[" + shard.indexName() + "][" + shard.shard() + "]");
    }
    hit.put(MetaFields.INDEX, shard.indexName());
    showIdentity(stored, hit);
    hit.put("_score", showsScores ? score(ranked) : null);
    showRouting(stored, hit);
    ObjectNode source = projection.source().enabled() ? stored.source() : null;
    if (source != null) {
      hit.set(MetaFields.SOURCE, shownSource.apply(source, stored.prefix()));
    }
    ObjectNode fields = Json.object();
    docValues.show(stored, fields);
    sourceFields.show(stored, fields);
    showScripts(stored, fields);
    if (!fields.isEmpty()) {
      hit.set("fields", fields);
    }
    sourceFields.showIgnored(stored, hit);
    highlights.show(stored, hit);
    slots.show(stored, hit);
    if (!request.sort().isRelevance()) {
      hit.putArray("sort").addAll(ranked.values().stream().map(SortValue::shown).toList());
    }
    showMatchedQueries(stored, hit);
    if (explainer != null) {
      hit.set(
          "_explanation", ScoreExplainer.toJson(explainer.explain(ranked.segment(), ranked.doc())));
    }
    innerHits.forEach(
        (name, find) ->
            hit.withObjectProperty("inner_hits").putObject(name).set("hits", find.apply(stored)));
    return new Hit(hit);
  }

  /** Scoring again would cost a pass over the segment's matches. */
  private float score(RankedDoc ranked) {
    for (int i = 0; i < ranked.values().size(); i++) {
      if (request.sort().keys().get(i) instanceof ScoreSort) {
        return ranked.values().get(i).shown().floatValue();
      }
    }
    return context.queries().score(ranked.segment(), ranked.doc());
  }

  private void showIdentity(StoredHit stored, ObjectNode hit) {
    Segment segment = context.reader().segment(stored.segment());
    if (context.engine().has(HitsTraits.TYPED_HITS)) {
      hit.put("_type", "_doc");
    }
    if (projection.identified()) {
      hit.put(MetaFields.ID, segment.id(stored.doc()));
    }
    stored.showNesting(hit);
    if (projection.version()) {
      hit.put(MetaFields.VERSION, segment.version(stored.doc()));
    }
    if (projection.seqNo() && stored.nestedPath() == null) {
      hit.put(MetaFields.SEQ_NO, segment.seqNo(stored.doc()));
      hit.put(MetaFields.PRIMARY_TERM, segment.primaryTerm(stored.doc()));
    }
  }

  private void showRouting(StoredHit stored, ObjectNode hit) {
    if (!projection.identified() || stored.nestedPath() != null) {
      return;
    }
    Segment segment = context.reader().segment(stored.segment());
    String routing = segment.routing(stored.doc());
    if (routing != null) {
      hit.put(MetaFields.ROUTING, routing);
    }
    if (projection.readsSource()
        || routing == null
        || context.engine().has(HitsTraits.ALWAYS_SHOWS_IGNORED)) {
      showIgnored(stored, hit);
    }
  }

  private void showIgnored(StoredHit stored, ObjectNode hit) {
    Column ignored = context.reader().segment(stored.segment()).column(MetaFields.IGNORED);
    // Without doc values, they are stored in the order of a hash set.
    Set<String> names =
        context.engine().has(MappingTraits.IGNORED_DOC_VALUES)
            ? new LinkedHashSet<>()
            : new HashSet<>();
    for (int index = ignored.start(stored.doc()); index < ignored.end(stored.doc()); index++) {
      names.add(ignored.dictionary().term((int) ignored.value(index)).utf8ToString());
    }
    names.forEach(name -> hit.withArrayProperty(MetaFields.IGNORED).add(name));
  }

  private void showScripts(StoredHit stored, ObjectNode fields) {
    for (int i = 0; i < scripts.size(); i++) {
      FetchOptions.ScriptField field = projection.scriptFields().get(i);
      try {
        JsonNode value = scripts.get(i).on(stored.segment()).runAsJson(stored.doc());
        JsonNode values = value.isArray() ? value : Json.array().add(value);
        if (!values.isEmpty()) {
          fields.set(field.name(), values);
        }
      } catch (EngineException e) {
        if (!field.ignoreFailure()) {
          throw e;
        }
      }
    }
  }

  private void showMatchedQueries(StoredHit stored, ObjectNode hit) {
    context
        .queries()
        .named()
        .forEach(
            (name, query) -> {
              if (context.queries().filter(query, stored.segment()).get(stored.doc())) {
                hit.withArrayProperty("matched_queries").add(name);
              }
            });
  }
}
