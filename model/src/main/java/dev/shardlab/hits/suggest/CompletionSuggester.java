package dev.shardlab.hits.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.analysis.Regexes;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Completions;
import dev.shardlab.hits.HitFetcher;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.term.RegexpQuery;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Weight;
import org.apache.lucene.search.suggest.document.CompletionQuery;
import org.apache.lucene.search.suggest.document.FuzzyCompletionQuery;
import org.apache.lucene.search.suggest.document.PrefixCompletionQuery;
import org.apache.lucene.search.suggest.document.RegexCompletionQuery;
import org.apache.lucene.search.suggest.document.TopSuggestDocsCollector;
import org.jspecify.annotations.Nullable;

/**
 * {@code completion}: the heaviest inputs that start with a prefix, or with a match of a regex.
 *
 * @param contexts null if there are none
 */
public record CompletionSuggester(
    String prefix,
    @Nullable Fuzzy fuzzy,
    @Nullable Regex regex,
    boolean skipDuplicates,
    @Nullable JsonNode contexts)
    implements Suggester {
  private static final int MAX_PREFIX_LENGTH = 1000;

  public record Fuzzy(
      int edits,
      boolean transpositions,
      int prefixLength,
      int minLength,
      boolean unicodeAware,
      int workLimit) {
    static Fuzzy parse(Options options) {
      String fuzziness = options.string("fuzziness", "1");
      int edits =
          fuzziness.equalsIgnoreCase("auto") ? 1 : Suggestion.count(options, "fuzziness", 1, 0, 2);
      return new Fuzzy(
          edits,
          options.flag("transpositions", true),
          Suggestion.count(options, "prefix_length", 1, 0, Integer.MAX_VALUE),
          Suggestion.count(options, "min_length", 3, 0, Integer.MAX_VALUE),
          options.flag("unicode_aware", false),
          RegexpQuery.workLimit(options));
    }
  }

  public record Regex(int syntax, int workLimit) {}

  static CompletionSuggester parse(Options options, String prefix, boolean isRegex, Engine engine) {
    JsonNode fuzzy = options.node("fuzzy");
    if (fuzzy != null && fuzzy.isBoolean()) {
      fuzzy = fuzzy.asBoolean() ? Json.object() : null;
    }
    Regex regex =
        Options.read(
            "regex",
            Options.X_CONTENT,
            Objects.requireNonNullElse(options.node("regex"), Json.object()),
            own ->
                new Regex(
                    own.integer("flags_value", RegexpQuery.syntax(own.string("flags", ""), engine)),
                    RegexpQuery.workLimit(own)));
    JsonNode contexts = options.node(options.has("context") ? "context" : "contexts");
    if (contexts != null && !contexts.isObject()) {
      throw options.invalid("contexts", "an object");
    } else if (prefix.length() > MAX_PREFIX_LENGTH) {
      throw EngineException.illegalArgument(
          "the prefix or regex of a completion may have at most "
              + MAX_PREFIX_LENGTH
              + " characters");
    }
    return new CompletionSuggester(
        prefix,
        fuzzy == null ? null : Options.read("fuzzy", Options.X_CONTENT, fuzzy, Fuzzy::parse),
        isRegex ? regex : null,
        options.flag("skip_duplicates", false),
        contexts);
  }

  @Override
  public String type() {
    return "completion";
  }

  @Override
  public List<SuggestEntry> suggest(Task task) throws IOException {
    Completions stored = task.field.type().completions();
    if (stored == null) {
      throw EngineException.illegalArgument(
          "Field [" + task.field.path() + "] is not a completion suggest field");
    }
    ShardContext context = task.context;
    CompletionQuery query = query(task.field, stored);
    IndexReader[] segments = new IndexReader[context.reader().segmentCount()];
    Arrays.setAll(segments, segment -> CompletionIndex.of(task.field, stored, context, segment));
    IndexSearcher searcher = new IndexSearcher(new MultiReader(segments, false));
    List<LeafReaderContext> leaves = searcher.getLeafContexts();
    OnePerDocument collector = new OnePerDocument(task.asked.shardSize(), skipDuplicates);
    collector.search(query, searcher);

    HitFetcher fetcher = new HitFetcher(task.shown.forSuggestions(), context, true);
    List<SuggestOption> options =
        Stream.of(collector.get().scoreLookupDocs())
            .limit(task.asked.size())
            .map(
                found -> {
                  int segment = ReaderUtil.subIndex(found.doc, leaves);
                  ObjectNode hit =
                      fetcher
                          .fetch(
                              RankedDoc.scored(
                                  segment, found.doc - leaves.get(segment).docBase, found.score))
                          .json();
                  for (String typed : collector.contextsByDoc.getOrDefault(found.doc, Set.of())) {
                    hit.withObjectProperty("contexts")
                        .withArrayProperty(stored.contexts().get(typed.charAt(0)).name())
                        .add(typed.substring(1));
                  }
                  return new SuggestOption(found.key.toString(), found.score, hit);
                })
            .toList();
    String text = task.asked.text();
    return List.of(new SuggestEntry(text, 0, text.length(), SuggestEntry.NO_CUTOFF, options));
  }

  @Override
  public Stream<SuggestOption> merge(List<SuggestOption> options) {
    Set<String> seen = new HashSet<>();
    return options.stream()
        .sorted(SuggestOption.BY_SCORE.thenComparing(SuggestOption.BY_TEXT))
        .filter(option -> !skipDuplicates || seen.add(option.text()));
  }

  private CompletionQuery query(Field field, Completions stored) {
    Term term = new Term(field.path(), prefix);
    Analyzer analyzer = field.textSearch().searchAnalyzer();
    CompletionQuery query;
    if (regex != null && fuzzy != null) {
      throw EngineException.illegalArgument("can not use 'fuzzy' options with 'regex'");
    } else if (regex != null) {
      Regexes.compile(prefix, regex.syntax(), 0, regex.workLimit()); // Applies our limits.
      query = new RegexCompletionQuery(term, regex.syntax(), regex.workLimit());
    } else if (fuzzy != null) {
      query =
          new FuzzyCompletionQuery(
              analyzer,
              term,
              null,
              fuzzy.edits(),
              fuzzy.transpositions(),
              fuzzy.prefixLength(),
              fuzzy.minLength(),
              fuzzy.unicodeAware(),
              fuzzy.workLimit());
    } else {
      query = new PrefixCompletionQuery(analyzer, term);
    }
    if (!stored.contexts().isEmpty()) {
      return ContextFilters.restrict(
          query, contexts == null ? Json.object() : contexts, stored.contexts());
    } else if (contexts != null) {
      throw EngineException.illegalArgument(
          "suggester [" + field.path() + "] doesn't expect any context");
    }
    return query;
  }

  /** Keeps a document's best input, and the contexts of all its inputs that were reached. */
  private static final class OnePerDocument extends TopSuggestDocsCollector {
    private final Map<Integer, Set<String>> contextsByDoc = new HashMap<>();

    OnePerDocument(int size, boolean skipDuplicates) {
      super(size, skipDuplicates);
    }

    void search(CompletionQuery query, IndexSearcher searcher) throws IOException {
      Weight weight = query.rewrite(searcher).createWeight(searcher, scoreMode(), 1);
      for (LeafReaderContext leaf : searcher.getLeafContexts()) {
        BulkScorer scorer = weight.bulkScorer(leaf);
        if (scorer != null) {
          try {
            scorer.score(
                getLeafCollector(leaf),
                leaf.reader().getLiveDocs(),
                0,
                DocIdSetIterator.NO_MORE_DOCS);
          } catch (CollectionTerminatedException e) {
            // The rest of the segment's inputs weigh too little.
          }
          finish();
        }
      }
    }

    @Override
    public void collect(int doc, CharSequence input, @Nullable CharSequence context, float score)
        throws IOException {
      boolean isNew = !contextsByDoc.containsKey(docBase + doc);
      Set<String> contexts =
          contextsByDoc.computeIfAbsent(docBase + doc, absent -> new TreeSet<>());
      if (context != null) {
        contexts.add(context.toString());
      }
      if (isNew) {
        super.collect(doc, input, context, score);
      }
    }
  }
}
