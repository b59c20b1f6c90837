package dev.shardlab.hits.highlight;

import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.NestedPlan;
import dev.shardlab.query.similar.MoreLikeThisQuery;
import dev.shardlab.query.text.PhrasePrefixQuery;
import java.io.IOException;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.highlight.Encoder;
import org.apache.lucene.search.uhighlight.OffsetsEnum;
import org.apache.lucene.search.uhighlight.Passage;
import org.apache.lucene.search.uhighlight.PassageScorer;
import org.apache.lucene.util.FixedBitSet;

/** The {@code unified} highlighter: the sentences that score best by BM25. */
final class UnifiedFragments extends FieldHighlighter {
  private static final Comparator<Passage> IN_TEXT =
      Comparator.comparingInt(Passage::getStartOffset);
  private static final Comparator<Passage> BY_SCORE =
      Comparator.comparingDouble(passage -> -passage.getScore());

  private record SegmentPlan(Plan plan, int segment) {}

  private final List<MatchOffsets> finders = new ArrayList<>();
  private final Map<SegmentPlan, FixedBitSet> clauseMatches = new HashMap<>();
  private final Set<Plan> overlooked = Collections.newSetFromMap(new IdentityHashMap<>());
  private int segment;
  private int doc;

  UnifiedFragments(Field field, Highlight options, ShardContext context) {
    super(field, options, context);
    if (!context.engine().has(HitsTraits.HIGHLIGHTS_SIMILAR_WORDS)) {
      overlookSimilarWords(Objects.requireNonNullElse(options.query(), context.queries().query()));
    }
  }

  private void overlookSimilarWords(dev.shardlab.query.Query query) {
    if (query instanceof MoreLikeThisQuery) {
      overlooked.add(context.queries().plan(query));
    }
    query.children().forEach(this::overlookSimilarWords);
  }

  @Override
  List<String> highlight(List<String> values, int hitSegment, int hitDoc) throws IOException {
    segment = hitSegment;
    doc = hitDoc;
    String text = String.join(String.valueOf(Fragmenter.SEPARATOR), values);
    checkLength(field.storesOffsets() ? 0 : text.length());
    Fragmenter fragmenter = fragmenter(text);
    List<Passage> passages = text.isEmpty() ? List.of() : passages(text, fragmenter);
    if (passages.isEmpty() && options.noMatchSize() > 0) {
      passages = List.of(passage(fragmenter.opening(options.noMatchSize())));
    }
    int count = options.fragments().count();
    return passages.stream()
        .sorted(BY_SCORE.thenComparing(IN_TEXT.reversed()))
        .limit(count == 0 ? Integer.MAX_VALUE : count)
        .sorted(options.fragments().bestFirst() ? BY_SCORE.thenComparing(IN_TEXT) : IN_TEXT)
        .map(passage -> format(passage, text))
        .filter(shown -> !shown.isBlank())
        .toList();
  }

  private List<Passage> passages(String text, Fragmenter fragmenter) throws IOException {
    boolean centers = context.engine().has(HitsTraits.CENTERS_HIGHLIGHTS);
    List<Passage> passages = new ArrayList<>();
    try (OffsetsEnum matches = matches(text)) {
      Passage last = new Passage();
      while (matches.nextPosition()) {
        context.budget().check();
        int start = matches.startOffset();
        int end = matches.endOffset();
        if (start >= text.length() || end > text.length()) {
          continue;
        }
        if (start >= last.getEndOffset()) {
          Fragmenter.Piece piece =
              fragmenter.before(centers ? Math.max(start + 1, (start + end) / 2) : start + 1);
          last =
              passage(
                  centers
                      ? new Fragmenter.Piece(
                          Math.min(start, Math.max(piece.start(), last.getEndOffset())),
                          Math.max(end, piece.end()))
                      : piece);
          passages.add(last);
        }
        last.addMatch(start, end, matches.getTerm(), matches.freq());
      }
    }
    PassageScorer scorer = new PassageScorer();
    passages.forEach(passage -> passage.setScore(scorer.score(passage, text.length())));
    return passages;
  }

  private OffsetsEnum matches(String text) throws IOException {
    if (finders.isEmpty()) {
      Set<Field> analysed =
          new LinkedHashSet<>(
              context.engine().has(HitsTraits.UNIFIED_MATCHED_FIELDS)
                  ? matchedFields()
                  : List.of());
      analysed.add(field);
      analysed.forEach(each -> finders.add(finder(each, analysed)));
    }
    List<OffsetsEnum> found = new ArrayList<>();
    for (MatchOffsets finder : finders) {
      found.add(finder.in(text));
    }
    return found.size() == 1 ? found.get(0) : new OffsetsEnum.MultiOffsetsEnum(found);
  }

  private MatchOffsets finder(Field analysed, Set<Field> all) {
    boolean byMatches = context.engine().has(HitsTraits.HIGHLIGHTS_WHOLE_PHRASES);
    Set<String> own =
        (byMatches ? Set.of(analysed) : all).stream().map(Field::path).collect(Collectors.toSet());
    Predicate<String> fields =
        options.requireFieldMatch() ? own::contains : path -> !path.equals(MetaFields.ID);
    boolean wholeMatches =
        byMatches
            && options.requireFieldMatch()
            && PlanQueries.fitsLucene(plan)
            && !PlanQueries.any(plan, NestedPlan.class::isInstance);
    Query query =
        PlanQueries.of(
            plan,
            new PlanQueries.Leaves() {
              @Override
              public Query terms(Plan clause, String path, Query terms) {
                if (!fields.test(path)) {
                  return other(clause);
                }
                if (terms instanceof PhrasePrefixQuery phrase && !wholeMatches) {
                  return byMatches ? phrase.asSpansOrPrefixes() : phrase.asSpans();
                }
                return terms;
              }

              @Override
              public boolean overlooks(Plan clause) {
                return overlooked.contains(clause);
              }

              @Override
              public Query other(Plan clause) {
                return wholeMatches
                    ? new HitClause(() -> hitMatches(clause))
                    : new MatchAllDocsQuery();
              }
            });
    return new MatchOffsets(analysed.path(), analyzer(analysed), query, fields, wholeMatches);
  }

  private boolean hitMatches(Plan clause) {
    return clauseMatches
        .computeIfAbsent(
            new SegmentPlan(clause, segment), key -> context.queries().docs(clause, segment))
        .get(doc);
  }

  private Fragmenter fragmenter(String text) {
    Highlight.Fragments asked = options.fragments();
    Locale locale = asked.locale();
    if (asked.count() == 0 || !field.supports(Capability.FULL_TEXT)) {
      return new Fragmenter(text, null, 0, locale);
    }
    return switch (Objects.requireNonNullElse(asked.scanner(), Highlight.Scanner.SENTENCE)) {
      case SENTENCE ->
          new Fragmenter(text, BreakIterator.getSentenceInstance(locale), asked.size(), locale);
      case WORD -> new Fragmenter(text, BreakIterator.getWordInstance(locale), 0, locale);
      case CHARS -> throw EngineException.illegalArgument("Invalid boundary scanner type: chars");
    };
  }

  private static Passage passage(Fragmenter.Piece piece) {
    Passage passage = new Passage();
    passage.setStartOffset(piece.start());
    passage.setEndOffset(piece.end());
    return passage;
  }

  /** Matches that overlap share one pair of tags. */
  private String format(Passage passage, String text) {
    Highlight.Markup markup = options.markup();
    Encoder encoder = markup.encoder();
    int[] starts = passage.getMatchStarts();
    int[] ends = passage.getMatchEnds();
    StringBuilder shown = new StringBuilder();
    int written = passage.getStartOffset();
    int next = 0;
    while (next < passage.getNumMatches()) {
      int start = Math.max(written, starts[next]);
      int end = ends[next++];
      while (next < passage.getNumMatches() && starts[next] < end) {
        end = Math.max(end, ends[next++]);
      }
      shown
          .append(encoder.encodeText(text.substring(written, start)))
          .append(markup.preTags().get(0));
      written = Math.max(start, Math.min(end, passage.getEndOffset()));
      shown
          .append(encoder.encodeText(text.substring(start, written)))
          .append(markup.postTags().get(0));
    }
    shown.append(
        encoder.encodeText(text.substring(written, Math.max(written, passage.getEndOffset()))));
    return options.fragments().count() == 0
            && context.engine().has(HitsTraits.WHOLE_HIGHLIGHTS_KEEP_SPACES)
        ? shown.toString()
        : shown.toString().trim();
  }
}
