package dev.shardlab.hits.termvectors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.analysis.Analysis;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourcePaths;
import dev.shardlab.mapping.Field;
import dev.shardlab.memory.AllocationTracker;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.TextIndex;
import dev.shardlab.segment.Snapshot;
import java.io.IOException;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.index.memory.MemoryIndex;
import org.apache.lucene.search.similarities.ClassicSimilarity;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefHash;
import org.jspecify.annotations.Nullable;

/** The term vectors of one document, with the statistics of one shard. */
public final class TermVectors {
  /** A token as objects of JSON. */
  private static final int BYTES_PER_TOKEN = 400;

  /** A token for every two characters, with Lucene's buffers for it. */
  private static final int BYTES_PER_CHAR = 32;

  private final TermVectorsRequest request;
  private final ShardContext context;
  private final AllocationTracker memory;

  private TermVectors(TermVectorsRequest request, ShardContext context) {
    this.request = request;
    this.context = context;
    this.memory = new AllocationTracker(context.budget().breaker());
  }

  /** The response's {@code term_vectors}. An {@code artificial} document shows all its fields. */
  public static ObjectNode of(
      TermVectorsRequest request,
      JsonNode source,
      boolean artificial,
      Snapshot snapshot,
      SearchEnvironment environment) {
    TermVectors vectors =
        new TermVectors(request, new ShardContext(snapshot, environment, new MatchAll(), false));
    SortedMap<String, Field> fields = new TreeMap<>();
    (request.fields().isEmpty() ? List.of("*") : request.fields())
        .forEach(pattern -> fields.putAll(snapshot.mapping().matching(pattern)));
    ObjectNode json = Json.object();
    fields.forEach(
        (name, field) -> {
          boolean isStored = !artificial && !field.termVector().equals("no");
          boolean isWanted = artificial || !request.fields().isEmpty() || isStored;
          if (isWanted
              && field.supports(Capability.ANALYSIS)
              && field.isIndexed()
              && !field.isMetadata()
              && field.nestedPath() == null) {
            String kept =
                isStored && !request.analyzers().containsKey(name)
                    ? field.termVector()
                    : "with_positions_offsets";
            TextIndex.inMemory(() -> vectors.show(name, field, kept, source))
                .ifPresent(shown -> json.set(name, shown));
          }
        });
    return json;
  }

  /** {@code kept} names what the vector has beside its terms, as a mapping does. */
  private Optional<ObjectNode> show(String name, Field field, String kept, JsonNode source)
      throws IOException {
    Terms own = analyse(name, field, source);
    if (own == null || own.size() == 0) {
      return Optional.empty();
    }
    IndexReader shard = TextIndex.searcher(context, field.path()).getIndexReader();
    int docCount = shard.getDocCount(field.path());
    ObjectNode json = Json.object();
    if (request.fieldStatistics() && docCount > 0) {
      json.putObject("field_statistics")
          .put("sum_doc_freq", shard.getSumDocFreq(field.path()))
          .put("doc_count", docCount)
          .put("sum_ttf", shard.getSumTotalTermFreq(field.path()));
    }
    ObjectNode terms = json.putObject("terms");
    TermVectorsRequest.TermSelection filter = request.filter();
    TermsEnum each = own.iterator();
    for (BytesRef bytes = each.next(); bytes != null; bytes = each.next()) {
      context.budget().check();
      Term term = new Term(field.path(), bytes);
      int docs = shard.docFreq(term);
      PostingsEnum tokens = each.postings(null, PostingsEnum.ALL);
      tokens.nextDoc();
      if (filter == null || filter.takes(term.text(), tokens.freq(), docs)) {
        ObjectNode shown = terms.putObject(term.text());
        if (request.termStatistics() && docs > 0) {
          shown.put("doc_freq", docs).put("ttf", shard.totalTermFreq(term));
        }
        showTokens(tokens, kept, shown.put("term_freq", tokens.freq()));
        if (filter != null) {
          shown.put("score", tokens.freq() * new ClassicSimilarity().idf(docs, docCount));
        }
      }
    }
    if (filter != null) {
      terms.retain(
          terms
              .propertyStream()
              .sorted(Comparator.comparingDouble(term -> -term.getValue().path("score").asDouble()))
              .limit(filter.maxTerms())
              .map(Map.Entry::getKey)
              .collect(Collectors.toSet()));
    }
    return Optional.of(json);
  }

  private @Nullable Terms analyse(String name, Field field, JsonNode source) throws IOException {
    Analysis analysis = context.reader().mapping().analysis();
    String asked = request.analyzers().get(name);
    Analyzer analyzer =
        asked == null
            ? field.textSearch().indexAnalyzer()
            : analysis.analyzer(analysis.hasAnalyzer(asked) ? asked : Analysis.DEFAULT);
    MemoryIndex index = new MemoryIndex(true, true);
    for (JsonNode value : SourcePaths.values(source, field.sourcePath())) {
      String text = field.type().normalize(value.asText());
      if (value.isValueNode() && !value.isNull() && text.length() <= field.type().ignoreAbove()) {
        memory.add((long) BYTES_PER_CHAR * text.length());
        try {
          index.addField(
              name, analyzer.tokenStream(name, text), field.textSearch().positionGap(), 1);
        } catch (IllegalArgumentException | BytesRefHash.MaxBytesLengthExceededException e) {
          throw EngineException.illegalArgument("cannot analyse [" + name + "]: " + e.getMessage());
        }
      }
    }
    return MultiTerms.getTerms(index.createSearcher().getIndexReader(), name);
  }

  private void showTokens(PostingsEnum tokens, String kept, ObjectNode term) throws IOException {
    for (int left = tokens.freq(); left > 0; left--) {
      memory.add(BYTES_PER_TOKEN);
      int position = tokens.nextPosition();
      ObjectNode token = Json.object();
      if (request.positions() && kept.contains("positions")) {
        token.put("position", position);
      }
      if (request.offsets() && kept.contains("offsets")) {
        token.put("start_offset", tokens.startOffset()).put("end_offset", tokens.endOffset());
      }
      BytesRef payload = tokens.getPayload();
      if (request.payloads() && kept.contains("payloads") && payload != null) {
        token.put(
            "payload", Base64.getEncoder().encodeToString(BytesRef.deepCopyOf(payload).bytes));
      }
      if (!token.isEmpty()) {
        term.withArrayProperty("tokens").add(token);
      }
    }
  }
}
