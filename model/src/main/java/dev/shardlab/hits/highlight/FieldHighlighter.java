package dev.shardlab.hits.highlight;

import dev.shardlab.analysis.AnalyzedText;
import dev.shardlab.analysis.AnalyzedText.TokenSpan;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.lucene.util.BytesRef;

/** Highlights one field of one shard's hits. */
public final class FieldHighlighter {
  private final Field field;
  private final Highlight options;
  private final QueryTerms queryTerms;
  private final Engine engine;
  private final boolean joinsPhrases;

  public FieldHighlighter(Field field, Highlight options, ShardContext context) {
    this.field = field;
    this.options = options;
    Plan plan =
        context
            .queries()
            .plan(Objects.requireNonNullElse(options.query(), context.queries().query()));
    this.queryTerms =
        new QueryTerms(plan, path -> !options.requireFieldMatch() || path.equals(field.path()));
    this.engine = context.engine();
    this.joinsPhrases =
        options.requireFieldMatch() && context.engine().has(HitsTraits.HIGHLIGHTS_WHOLE_PHRASES);
  }

  /** The fragments for one document's values. */
  public List<String> fragments(List<String> values) {
    List<Passage> passages = new ArrayList<>();
    int length = 0;
    for (String value : values) {
      passages.addAll(passages(value, length));
      length += value.length() + 1;
    }
    if (passages.isEmpty() && options.noMatchSize() > 0) {
      values.stream()
          .filter(value -> !value.isEmpty())
          .limit(1)
          .forEach(
              value -> passages.add(new Fragmenter(value, 0, 0).opening(options.noMatchSize())));
    }
    return best(passages, length - 1).stream()
        .map(passage -> passage.format(options))
        .filter(text -> !text.isEmpty())
        .toList();
  }

  private List<Passage> passages(String value, int base) {
    if (value.isEmpty() || value.length() > field.type().ignoreAbove()) {
      return List.of();
    }
    List<TokenSpan> matches =
        queryTerms.find(
            new AnalyzedText(field.textSearch().indexAnalyzer(), value).tokens(), joinsPhrases);
    if (matches.isEmpty()) {
      return List.of();
    }
    return options.fragments() == 0 || !field.supports(Capability.FULL_TEXT)
        ? List.of(new Passage(value, base, 0, value.length(), matches))
        : new Fragmenter(value, base, options.fragmentSize())
            .around(matches, engine.has(HitsTraits.CENTERS_HIGHLIGHTS));
  }

  private List<Passage> best(List<Passage> passages, int textLength) {
    Map<BytesRef, Long> counts =
        engine.has(HitsTraits.HIGHLIGHTS_IGNORE_RARITY)
            ? Map.of()
            : Passage.counts(passages.stream().flatMap(passage -> passage.matches().stream()));
    Comparator<Passage> inText =
        Comparator.comparingInt(passage -> passage.base() + passage.start());
    Comparator<Passage> byScore =
        Comparator.comparingDouble(passage -> -passage.score(textLength, counts));
    return passages.stream()
        .sorted(byScore)
        .limit(options.fragments() == 0 ? Integer.MAX_VALUE : options.fragments())
        .sorted(options.bestFirst() ? byScore : inText)
        .toList();
  }
}
