package dev.shardlab.hits.highlight;

import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.TextIndex;
import dev.shardlab.query.text.PhrasePrefixQuery;
import java.io.IOException;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.memory.MemoryIndex;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.vectorhighlight.BaseFragmentsBuilder;
import org.apache.lucene.search.vectorhighlight.BoundaryScanner;
import org.apache.lucene.search.vectorhighlight.BreakIteratorBoundaryScanner;
import org.apache.lucene.search.vectorhighlight.FieldFragList;
import org.apache.lucene.search.vectorhighlight.FieldFragList.WeightedFragInfo;
import org.apache.lucene.search.vectorhighlight.FieldPhraseList;
import org.apache.lucene.search.vectorhighlight.FieldQuery;
import org.apache.lucene.search.vectorhighlight.FieldTermStack;
import org.apache.lucene.search.vectorhighlight.ScoreOrderFragmentsBuilder;
import org.apache.lucene.search.vectorhighlight.SimpleBoundaryScanner;
import org.apache.lucene.search.vectorhighlight.SimpleFieldFragList;
import org.apache.lucene.search.vectorhighlight.SimpleFragListBuilder;
import org.apache.lucene.search.vectorhighlight.SingleFragListBuilder;
import org.jspecify.annotations.Nullable;

/** The {@code fvh} highlighter. A hit's term vectors are made from its source when it is shown. */
final class VectorFragments extends FieldHighlighter {
  /** With more terms than this, a phrase of alternatives is highlighted term by term. */
  private static final int MAX_PHRASE_TERMS = 16;

  /** The terms of a pattern that are highlighted, as in Lucene. */
  private static final int MAX_EXPANSIONS = 1024;

  private @Nullable FieldQuery query;

  VectorFragments(Field field, Highlight options, ShardContext context) {
    super(field, options, context);
  }

  @Override
  List<String> highlight(List<String> values, int segment, int doc) throws IOException {
    if (!field.termVector().contains("offsets")) {
      throw EngineException.illegalArgument(
          "the field ["
              + field.path()
              + "] should be indexed with term vector with position offsets to be used with fast vector highlighter");
    }
    if (query == null) {
      query =
          new FieldQuery(
              PlanQueries.of(plan, (clause, path, terms) -> simplified(path, terms)),
              null,
              true,
              options.requireFieldMatch());
    }
    MemoryIndex vectors = new MemoryIndex(true);
    List<Field> matched = options.matchedFields().isEmpty() ? List.of(field) : matchedFields();
    for (Field each : matched) {
      if (each.termVector().contains("positions_offsets")) {
        Analyzer analyzer = TextIndex.spacingValues(each);
        values.forEach(value -> vectors.addField(each.path(), value, analyzer));
      }
    }
    IndexReader reader = vectors.createSearcher().getIndexReader();
    List<FieldPhraseList> phrases = new ArrayList<>();
    for (Field each : matched) {
      phrases.add(
          new FieldPhraseList(
              new FieldTermStack(reader, 0, each.path(), query), query, options.phraseLimit()));
    }
    FieldPhraseList all =
        options.matchedFields().isEmpty()
            ? phrases.get(0)
            : new FieldPhraseList(phrases.toArray(FieldPhraseList[]::new));
    Highlight.Fragments asked = options.fragments();
    List<String> found =
        asked.count() == 0
            ? format(
                new SingleFragListBuilder().createFieldFragList(all, Integer.MAX_VALUE),
                Integer.MAX_VALUE,
                values,
                reader)
            : format(
                (asked.margin() == -1
                        ? new SimpleFragListBuilder()
                        : new SimpleFragListBuilder(asked.margin()))
                    .createFieldFragList(all, asked.size()),
                asked.count(),
                values,
                reader);
    if (!found.isEmpty() || options.noMatchSize() <= 0) {
      return found;
    }
    FieldFragList opening = new SimpleFieldFragList(-1);
    opening.add(0, options.noMatchSize(), List.of());
    return format(opening, 1, values, reader);
  }

  private List<String> format(
      FieldFragList fragments, int count, List<String> values, IndexReader reader)
      throws IOException {
    Highlight.Markup markup = options.markup();
    boolean bestFirst = options.fragments().bestFirst() && options.fragments().count() > 0;
    BaseFragmentsBuilder builder =
        new BaseFragmentsBuilder(boundaries()) {
          @Override
          public List<WeightedFragInfo> getWeightedFragInfoList(List<WeightedFragInfo> all) {
            return bestFirst ? new ScoreOrderFragmentsBuilder().getWeightedFragInfoList(all) : all;
          }

          @Override
          protected TextField[] getFields(IndexReader unused, int doc, String name) {
            return values.stream()
                .map(value -> new TextField(name, value, TextField.Store.NO))
                .toArray(TextField[]::new);
          }
        };
    builder.setDiscreteMultiValueHighlighting(true);
    String[] shown =
        builder.createFragments(
            reader,
            0,
            field.path(),
            fragments,
            count,
            markup.preTags().toArray(String[]::new),
            markup.postTags().toArray(String[]::new),
            markup.encoder());
    return shown == null ? List.of() : List.of(shown);
  }

  private BoundaryScanner boundaries() {
    Highlight.Fragments asked = options.fragments();
    return switch (Objects.requireNonNullElse(asked.scanner(), Highlight.Scanner.CHARS)) {
      case CHARS ->
          new SimpleBoundaryScanner(
              asked.maxScan(),
              asked
                  .boundaryChars()
                  .chars()
                  .mapToObj(letter -> (char) letter)
                  .collect(Collectors.toSet()));
      case WORD -> new BreakIteratorBoundaryScanner(BreakIterator.getWordInstance(asked.locale()));
      case SENTENCE ->
          new BreakIteratorBoundaryScanner(BreakIterator.getSentenceInstance(asked.locale()));
    };
  }

  /** As terms and phrases, which are all that this highlighter knows. */
  private Query simplified(String path, Query terms) {
    if (terms instanceof PhrasePrefixQuery) {
      Query phrase = TextIndex.inMemory(() -> terms.rewrite(TextIndex.searcher(context, path)));
      return simplified(
          path,
          phrase instanceof BooleanQuery incomplete
              ? incomplete.clauses().get(0).getQuery()
              : phrase);
    }
    if (terms instanceof MultiTermQuery pattern) {
      IndexSearcher searcher = TextIndex.searcher(context, pattern.getField());
      return TextIndex.inMemory(
          () ->
              new MultiTermQuery.TopTermsScoringBooleanQueryRewrite(MAX_EXPANSIONS)
                  .rewrite(searcher.getIndexReader(), pattern));
    }
    if (!(terms instanceof MultiPhraseQuery phrase)) {
      return terms;
    }
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    List<Term> all = Stream.of(phrase.getTermArrays()).flatMap(Stream::of).toList();
    if (all.size() > MAX_PHRASE_TERMS) {
      all.forEach(term -> any.add(new TermQuery(term), Occur.SHOULD));
    } else {
      addPhrases(phrase, List.of(), any);
    }
    return any.build();
  }

  /** Adds each way to complete the terms that have been chosen for the first positions. */
  private static void addPhrases(
      MultiPhraseQuery phrase, List<Term> chosen, BooleanQuery.Builder into) {
    if (chosen.size() < phrase.getTermArrays().length) {
      for (Term next : phrase.getTermArrays()[chosen.size()]) {
        addPhrases(phrase, Stream.concat(chosen.stream(), Stream.of(next)).toList(), into);
      }
      return;
    }
    PhraseQuery.Builder one = new PhraseQuery.Builder().setSlop(phrase.getSlop());
    for (int at = 0; at < chosen.size(); at++) {
      one.add(chosen.get(at), phrase.getPositions()[at]);
    }
    into.add(one.build(), Occur.SHOULD);
  }
}
